"""What the admin page reads and does."""

from typing import Annotated, Final

from litestar import Response, Router, delete, get, post
from litestar.params import FromPath, FromQuery, QueryParameter
from msgspec import Struct

from services import rates
from services.admin import acting, health, matches, moderation, players
from services.admin.acting import ActPage, Admin
from services.admin.health import ServerHealth
from services.admin.matches import StuckMatches
from services.admin.moderation import ReportPage
from services.admin.players import PlayerFile, PlayerPage
from services.api.auth import require_session
from services.api.heavy import json_from_lane
from services.api.limits import AnyRequest
from services.api.state import context_of

_NEXT: Final = "The last page's `next`."
_Cursor = Annotated[str | None, QueryParameter(description=_NEXT, max_length=200)]


class NewPassword(Struct, frozen=True):
    password: str
    """It is shown this once."""


async def _admin(request: AnyRequest) -> Admin:
    context, session = context_of(request), await require_session(request)
    await context.limiter.take(rates.ADMIN_REQUESTS, session.player.id)
    return await acting.admin_with(context, session.token)


@get("/health", summary="See how the server is doing")
async def server_health(request: AnyRequest) -> ServerHealth:
    await _admin(request)
    return await health.server_health(context_of(request))


@get("/players", summary="Search the players")
async def search_players(
    request: AnyRequest,
    q: Annotated[str, QueryParameter(description="A part of the name.", max_length=64)] = "",
    banned: Annotated[bool, QueryParameter(description="Only those who are banned.")] = False,
    cursor: _Cursor = None,
) -> Response[PlayerPage]:
    """Newest first."""
    await _admin(request)
    return await json_from_lane(request, players.player_page, q, banned, cursor)


@get("/players/{player_id:str}", summary="See a player, and what they said at tables")
async def player_file(request: AnyRequest, player_id: FromPath[str]) -> PlayerFile:
    return await players.player_file(await _admin(request), player_id)


@post("/players/{player_id:str}/ban", summary="Ban a player", status_code=204)
async def ban_player(request: AnyRequest, player_id: FromPath[str]) -> None:
    """Not an admin."""
    await players.set_banned(await _admin(request), player_id, banned=True)
    context_of(request).sessions.clear()


@delete("/players/{player_id:str}/ban", summary="Lift a ban")
async def unban_player(request: AnyRequest, player_id: FromPath[str]) -> None:
    await players.set_banned(await _admin(request), player_id, banned=False)
    context_of(request).sessions.clear()


@post("/players/{player_id:str}/password", summary="Reset a player's password", status_code=200)
async def reset_password(request: AnyRequest, player_id: FromPath[str]) -> NewPassword:
    """Not an admin's. The player is signed out everywhere."""
    password = await players.reset_password(await _admin(request), player_id)
    context_of(request).sessions.clear()
    return NewPassword(password)


@delete("/players/{player_id:str}/chat", summary="Remove all that a player has said")
async def remove_chat(request: AnyRequest, player_id: FromPath[str]) -> None:
    await moderation.remove_chat(await _admin(request), player_id)


@delete("/matches/{match_id:str}/chat/{message_id:int}", summary="Remove a chat message")
async def remove_message(
    request: AnyRequest, match_id: FromPath[str], message_id: FromPath[int]
) -> None:
    """One that was said to the whole table, or reported."""
    await moderation.remove_message(await _admin(request), match_id, message_id)


@get("/reports", summary="List reports")
async def list_reports(
    request: AnyRequest, resolved: FromQuery[bool] = False, cursor: _Cursor = None
) -> ReportPage:
    """Newest first."""
    return await moderation.report_page(await _admin(request), cursor, resolved=resolved)


@post("/reports/{report_id:str}/resolve", summary="Resolve a report", status_code=204)
async def resolve_report(request: AnyRequest, report_id: FromPath[str]) -> None:
    await moderation.resolve_report(await _admin(request), report_id)


@get("/matches", summary="List stuck matches")
async def list_stuck(request: AnyRequest) -> Response[StuckMatches]:
    """The oldest hundred."""
    await _admin(request)
    context = context_of(request)
    return await json_from_lane(request, matches.list_stuck, context.now(), context.uptime.outages)


@post("/matches/{match_id:str}/wake", summary="Have a worker look at a match", status_code=204)
async def wake_match(request: AnyRequest, match_id: FromPath[str]) -> None:
    """Nothing happens that is not due."""
    await matches.wake(await _admin(request), match_id)


@post("/matches/{match_id:str}/end", summary="End a stuck match unrated", status_code=204)
async def end_match(request: AnyRequest, match_id: FromPath[str]) -> None:
    await matches.end(context_of(request), await _admin(request), match_id)


@get("/acts", summary="Read the log of admins' acts")
async def list_acts(
    request: AnyRequest,
    cursor: Annotated[int | None, QueryParameter(description=_NEXT, ge=1, le=2**53)] = None,
) -> ActPage:
    """Newest first."""
    return await acting.act_page(await _admin(request), cursor)


router: Final = Router(
    "/api/admin",
    route_handlers=[
        *(server_health, search_players, player_file, ban_player, unban_player, reset_password),
        *(remove_chat, remove_message, list_reports, resolve_report),
        *(list_stuck, wake_match, end_match, list_acts),
    ],
    tags=["Admin"],
)
