"""Clubs: their members, tables, results and standings."""

from typing import Annotated, Final

from litestar import Response, Router, delete, get, patch, post
from litestar.params import FromPath, JSONBody, QueryParameter

from projections import clubs
from projections.clubs import ClubResults, ClubStandings
from services import rates
from services.api.auth import require_caller
from services.api.downloads import CSV, Lang, attachment, language_of
from services.api.heavy import admit, in_lane, json_from_lane
from services.api.limits import AnyRequest, client_address
from services.api.request_keys import IdempotencyKey
from services.api.state import context_of
from services.clubs import membership
from services.clubs.access import admit_reader
from services.clubs.shapes import (
    ClubInvitation,
    ClubInvite,
    ClubList,
    ClubName,
    ClubPreview,
    ClubRole,
    ClubView,
)
from services.history import exports
from services.matches import listing
from services.matches.shapes import MatchList


@post("/clubs", summary="Found a club")
async def create_club(
    request: AnyRequest, data: JSONBody[ClubName], key: IdempotencyKey = None
) -> ClubInvitation:
    """The caller is its first organiser."""
    caller = await require_caller(request)
    return await membership.create(context_of(request), caller, data.name, key)


@get("/me/clubs", summary="List my clubs")
async def list_my_clubs(request: AnyRequest) -> ClubList:
    """In the order of joining."""
    return ClubList(await membership.mine(context_of(request), await require_caller(request)))


@get("/", summary="Get a club")
async def read_club(request: AnyRequest, club_id: FromPath[str]) -> ClubView:
    """For its members. To anyone else, this and all that lies below it is 404."""
    return await membership.read(context_of(request), await require_caller(request), club_id)


@patch("/", summary="Rename a club")
async def rename_club(
    request: AnyRequest, club_id: FromPath[str], data: JSONBody[ClubName]
) -> ClubView:
    """For an organiser."""
    caller = await require_caller(request)
    return await membership.rename(context_of(request), caller, club_id, data.name)


@post("/preview", summary="See what an invitation leads to", status_code=200)
async def preview_club(
    request: AnyRequest, club_id: FromPath[str], data: JSONBody[ClubInvite]
) -> ClubPreview:
    """It needs no account."""
    context = context_of(request)
    await context.limiter.take(rates.CLUB_READS, client_address(request))
    return await membership.preview(context, club_id, data.invite)


@post("/join", summary="Join a club", status_code=200)
async def join_club(
    request: AnyRequest, club_id: FromPath[str], data: JSONBody[ClubInvite]
) -> ClubView:
    """Joining again changes nothing."""
    caller = await require_caller(request)
    return await membership.join(context_of(request), caller, club_id, data.invite)


@post("/invite", summary="Replace a club's invitation", status_code=200)
async def replace_club_invite(request: AnyRequest, club_id: FromPath[str]) -> ClubInvitation:
    """For an organiser. The old one stops working."""
    caller = await require_caller(request)
    return await membership.replace_invite(context_of(request), caller, club_id)


@post("/leave", summary="Leave a club", status_code=204)
async def leave_club(request: AnyRequest, club_id: FromPath[str]) -> None:
    """If its last organiser leaves, the member of longest standing becomes one. If its last
    member does, it is deleted with its seasons."""
    await membership.leave(context_of(request), await require_caller(request), club_id)


@patch("/members/{player_id:str}", summary="Name an organiser, or stand one down")
async def set_club_role(
    request: AnyRequest, club_id: FromPath[str], player_id: FromPath[str], data: JSONBody[ClubRole]
) -> ClubView:
    """For an organiser. The last one cannot stand down."""
    context, caller = context_of(request), await require_caller(request)
    return await membership.set_organiser(
        context, caller, club_id, player_id, organiser=data.organiser
    )


@delete("/members/{player_id:str}", summary="Remove a member of a club")
async def remove_club_member(
    request: AnyRequest, club_id: FromPath[str], player_id: FromPath[str]
) -> None:
    """For an organiser. It also replaces the invitation, which they have seen."""
    await membership.remove(context_of(request), await require_caller(request), club_id, player_id)


@get("/tables", summary="List a club's unfinished tables")
async def list_club_tables(request: AnyRequest, club_id: FromPath[str]) -> MatchList:
    """Those of its seasons too."""
    context, caller = context_of(request), await require_caller(request)
    await admit_reader(context, caller, club_id)
    return MatchList(await listing.club_tables(context, caller, club_id))


@get("/results", summary="List a club's finished matches")
async def list_club_results(
    request: AnyRequest,
    club_id: FromPath[str],
    limit: Annotated[int, QueryParameter(ge=1, le=100)] = 20,
    cursor: Annotated[str | None, QueryParameter(description="The last page's `next`.")] = None,
) -> Response[ClubResults]:
    """Newest first."""
    await _admit(request, club_id)
    return await json_from_lane(request, clubs.results, club_id, limit, cursor)


@get("/standings", summary="Get a club's standings")
async def read_club_standings(
    request: AnyRequest, club_id: FromPath[str]
) -> Response[ClubStandings]:
    """For each game, over all the club's matches that had a result."""
    await _admit(request, club_id)
    return await json_from_lane(request, clubs.standings, club_id)


@get("/standings.csv", summary="Export a club's standings", media_type=CSV)
async def export_club_standings(
    request: AnyRequest, club_id: FromPath[str], lang: Lang = None
) -> Response[bytes]:
    """The same standings, for a spreadsheet."""
    club = await membership.read(context_of(request), await require_caller(request), club_id)
    await admit(request)
    rows = await in_lane(request, exports.club_file, club_id, language_of(request, lang))
    return Response(rows, media_type=CSV, headers=attachment(f"{club.name}-standings.csv"))


async def _admit(request: AnyRequest, club_id: str) -> None:
    await admit_reader(context_of(request), await require_caller(request), club_id)
    await admit(request)


_in_a_club: Final = Router(
    "/clubs/{club_id:str}",
    route_handlers=[
        *(read_club, rename_club, preview_club, join_club, replace_club_invite, leave_club),
        *(set_club_role, remove_club_member, list_club_tables, list_club_results),
        *(read_club_standings, export_club_standings),
    ],
)
router: Final = Router(
    "/api", route_handlers=[create_club, list_my_clubs, _in_a_club], tags=["Clubs"]
)
