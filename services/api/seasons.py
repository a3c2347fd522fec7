"""A club's seasons."""

from typing import Final

from litestar import Response, Router, delete, get, post
from litestar.params import FromPath, JSONBody

from services.api.auth import require_caller
from services.api.downloads import CSV, Lang, attachment, language_of
from services.api.limits import AnyRequest
from services.api.request_keys import IdempotencyKey
from services.api.state import context_of
from services.clubs import seasons
from services.clubs.shapes import NewEntrant, NewSeason, SeasonEnd, SeasonId, SeasonView
from services.history.spreadsheets import season_csv


@post("/clubs/{club_id:str}/seasons", summary="Make a season")
async def create_season(
    request: AnyRequest,
    club_id: FromPath[str],
    data: JSONBody[NewSeason],
    key: IdempotencyKey = None,
) -> SeasonId:
    """For an organiser. It opens its own tables, and begins each round when the last ends."""
    caller = await require_caller(request)
    return SeasonId(await seasons.create(context_of(request), caller, club_id, data, key))


@get("/", summary="Get a season")
async def read_season(request: AnyRequest, season_id: FromPath[str]) -> SeasonView:
    """For the club's members. Once its `status` is `finished`, the standings are final."""
    return await seasons.read(context_of(request), await require_caller(request), season_id)


@get("/standings.csv", summary="Export a season's standings", media_type=CSV)
async def export_season(
    request: AnyRequest, season_id: FromPath[str], lang: Lang = None
) -> Response[bytes]:
    """The same standings, for a spreadsheet."""
    season = await seasons.read(context_of(request), await require_caller(request), season_id)
    rows = season_csv(season.standings, language_of(request, lang))
    return Response(rows, media_type=CSV, headers=attachment(f"{season.name}-standings.csv"))


@post("/entrants", summary="Enter a member in a season", status_code=200)
async def add_entrant(
    request: AnyRequest, season_id: FromPath[str], data: JSONBody[NewEntrant]
) -> SeasonView:
    """For an organiser. They play from the next round on, with any points that they had."""
    context, caller = context_of(request), await require_caller(request)
    await seasons.enter(context, caller, season_id, data.name)
    return await seasons.read(context, caller, season_id)


@delete("/entrants/{player_id:str}", summary="Withdraw from a season", status_code=200)
async def withdraw_entrant(
    request: AnyRequest, season_id: FromPath[str], player_id: FromPath[str]
) -> SeasonView:
    """For the entrant, or an organiser. They keep their points, and a match that they are playing
    still counts."""
    context, caller = context_of(request), await require_caller(request)
    await seasons.withdraw(context, caller, season_id, player_id)
    return await seasons.read(context, caller, season_id)


@post("/start", summary="Start a season before its time", status_code=200)
async def start_season(request: AnyRequest, season_id: FromPath[str]) -> SeasonView:
    """For an organiser."""
    context, caller = context_of(request), await require_caller(request)
    await seasons.start(context, caller, season_id)
    return await seasons.read(context, caller, season_id)


@post("/end", summary="End a season early", status_code=200)
async def end_season(
    request: AnyRequest, season_id: FromPath[str], data: JSONBody[SeasonEnd | None] = None
) -> SeasonView:
    """For an organiser. The present round becomes the last."""
    context, caller = context_of(request), await require_caller(request)
    await seasons.end(context, caller, season_id, after_round=data is not None and data.after_round)
    return await seasons.read(context, caller, season_id)


_in_a_season: Final = Router(
    "/seasons/{season_id:str}",
    route_handlers=[
        *(read_season, export_season, add_entrant, withdraw_entrant, start_season, end_season)
    ],
)
router: Final = Router("/api", route_handlers=[create_season, _in_a_season], tags=["Clubs"])
