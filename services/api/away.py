"""Leaving a seat to a bot or to another person."""

from typing import Final

from litestar import Response, Router, delete, get, post
from litestar.params import FromPath, JSONBody

from domain.match import actions
from domain.match.substitutes import seat_offered
from domain.match.views import View
from services.api.acting import act
from services.api.auth import require_caller
from services.api.limits import AnyRequest
from services.api.state import context_of
from services.api.watchers import Invite
from services.matches import substitutes
from services.matches.shapes import OfferedSeat, SeatInvitation, SeatWish


@post("/autopilot", summary="Let a bot play my seat", status_code=200)
async def start_autopilot(request: AnyRequest, match_id: FromPath[str]) -> Response[View]:
    """Until `POST /return`. The caller's standing orders still come first."""
    return await act(request, match_id, actions.start_autopilot)


@post("/substitutes", summary="Invite a substitute", status_code=200)
async def invite_substitute(
    request: AnyRequest, match_id: FromPath[str], data: JSONBody[SeatWish]
) -> SeatInvitation:
    """For the seat's owner, or for the host once a bot is seen to play it. `POST /join` with the
    invitation takes the seat, unless the caller has held another. Asking again repeats it."""
    caller = await require_caller(request)
    return await substitutes.invite(context_of(request), caller, match_id, data.seat)


@get("/substitutes", summary="See which seat an invitation offers")
async def offered_seat(
    request: AnyRequest, match_id: FromPath[str], invite: Invite = None
) -> OfferedSeat:
    match = await context_of(request).matches.load(match_id)
    return OfferedSeat(seat_offered(match, invite))


@delete("/substitutes/{seat:int}", summary="Withdraw my invitation for a substitute")
async def revoke_invitation(
    request: AnyRequest, match_id: FromPath[str], seat: FromPath[int]
) -> None:
    await substitutes.revoke(context_of(request), await require_caller(request), match_id, seat)


router: Final = Router(
    "/api/matches/{match_id:str}",
    route_handlers=[start_autopilot, invite_substitute, offered_seat, revoke_invitation],
    tags=["Slow play"],
)
