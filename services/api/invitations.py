"""Players whom a table invites by name."""

from typing import Final

from litestar import Router, delete, get
from litestar.params import FromPath

from services.api.auth import optional_caller, require_caller
from services.api.limits import AnyRequest
from services.api.state import context_of
from services.api.watchers import Invite
from services.matches import invitations, listing
from services.matches.invitations import GuestList
from services.matches.shapes import MatchList


@get("/me/invitations", summary="List the tables that I am invited to")
async def list_invitations(request: AnyRequest) -> MatchList:
    """Those that are open, and that the caller has neither joined nor declined. Newest first."""
    return MatchList(await listing.invited_to(context_of(request), await require_caller(request)))


@delete("/me/invitations/{match_id:str}", summary="Decline an invitation")
async def decline(request: AnyRequest, match_id: FromPath[str]) -> None:
    """The table is told. The caller may still join it."""
    await invitations.decline(context_of(request), await require_caller(request), match_id)


@get("/matches/{match_id:str}/invitations", summary="See who is invited to a table")
async def read_guest_list(
    request: AnyRequest, match_id: FromPath[str], invite: Invite = None
) -> GuestList:
    """The names are for those who are at the table or may join it, until it starts."""
    caller = await optional_caller(request)
    return await invitations.guest_list(context_of(request), match_id, caller, invite)


router: Final = Router(
    "/api", route_handlers=[list_invitations, decline, read_guest_list], tags=["Tables"]
)
