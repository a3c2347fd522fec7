"""What the lab's editor may offer."""

from typing import Final

import msgspec
from litestar import Response, Router, get
from litestar.openapi import ResponseSpec
from litestar.params import FromPath

from domain.games import GAMES, cached_until_install
from domain.scenarios.form import Form, form_of
from services.api.catalog import UNCHANGED, require_game, revalidated
from services.api.limits import AnyRequest


@get(
    "/{game_id:str}",
    summary="Get what a scenario's table may hold",
    responses={200: ResponseSpec(Form, False, "The form."), 304: UNCHANGED},
)
async def scenario_form(request: AnyRequest, game_id: FromPath[str]) -> Response[bytes]:
    """The seat keys with their defaults and limits, and every card with the places that it fits.
    Their words are in the game's catalog."""
    require_game(game_id)
    return revalidated(request, _encoded_form(game_id))


@cached_until_install
def _encoded_form(game_id: str) -> bytes:
    return msgspec.json.encode(form_of(GAMES[game_id]))


router: Final = Router("/api/scenarios/form", route_handlers=[scenario_form], tags=["Games"])
