"""Names change hands, so a link to a player's page also says who is meant: `?id=`."""

from urllib.parse import quote

from litestar.response import Redirect

from domain.match.deleted import DELETED_NAME
from infra.players import find_name
from services.api.limits import AnyRequest
from services.api.state import context_of
from services.errors import NotFound


async def follow_rename(request: AnyRequest) -> Redirect | None:
    """The way to that player's page, if the address has a name that is no longer theirs."""
    named, player_id = request.path_params.get("name"), request.query_params.get("id")
    if not (named and player_id):
        return None
    name = await find_name(context_of(request).db, player_id)
    if name is None or name == DELETED_NAME:
        raise NotFound("unknown_player", "there is no player with this id")
    if name == named:
        return None
    return Redirect(f"/players/{quote(name, safe='')}", query_params=request.query_params)
