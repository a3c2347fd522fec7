"""Players' histories, statistics and the leaderboard, as JSON and as CSV."""

from typing import Annotated, Final

from litestar import Response, Router, get
from litestar.di import NamedDependency, Provide
from litestar.params import FromPath, FromQuery, QueryParameter, SkipValidation

from projections import history, ratings
from projections.answers import HistoryPage, Leaderboard, Statistics
from services.api.auth import optional_caller
from services.api.downloads import CSV, Lang, attachment, language_of
from services.api.heavy import admit, in_lane, json_from_lane
from services.api.limits import AnyRequest
from services.api.state import context_of
from services.history import exports, queries
from services.history.queries import HistoryQuery, StatisticsQuery

_Game = Annotated[str | None, QueryParameter(description="A game's id. The first game by default.")]
_Standings = Annotated[int, QueryParameter(ge=1, le=1000)]
_WHEN: Final = "A date or an ISO 8601 time, in UTC unless it has an offset. It is inclusive."


async def _history_query(
    request: AnyRequest,
    name: FromPath[str],
    game: FromQuery[str | None] = None,
    role: FromQuery[str | None] = None,
    general: FromQuery[str | None] = None,
    result: Annotated[str | None, QueryParameter(description="win, loss, draw or aborted")] = None,
    other: Annotated[str | None, QueryParameter(name="with", description="Another player.")] = None,
    since: Annotated[str | None, QueryParameter(description=_WHEN)] = None,
    until: Annotated[str | None, QueryParameter(description=_WHEN)] = None,
) -> HistoryQuery:
    db, caller = context_of(request).db, await optional_caller(request)
    filters = history.Filters(
        game=queries.game_id(game) if game else None,
        role=queries.role_id(role) if role else None,
        character=queries.character_id(general) if general else None,
        result=queries.result_named(result) if result else None,
        other_id=(await queries.player_named(db, other)).id if other else None,
        since=queries.instant("since", since) if since else None,
        before=queries.instant("until", until, after=True) if until else None,
    )
    player = await queries.player_named(db, name)
    return HistoryQuery(player.id, None if caller is None else caller.id, filters)


async def _statistics_query(
    request: AnyRequest,
    game: _Game = None,
    player: Annotated[str | None, QueryParameter(description="Count this player alone.")] = None,
    seats: Annotated[int | None, QueryParameter(ge=1, le=100)] = None,
    bots: Annotated[bool, QueryParameter(description="Count the seats that bots held.")] = True,
) -> StatisticsQuery:
    db, caller = context_of(request).db, await optional_caller(request)
    chosen = await queries.player_named(db, player) if player else None
    # Only one player's figures depend on who asks, so requests for the others are all alike.
    viewer_id = caller.id if caller and chosen else None
    return StatisticsQuery(queries.game_id(game), chosen, viewer_id, seats, bots)


@get("/players/{name:str}/matches", summary="List a player's finished matches")
async def list_history(
    request: AnyRequest,
    asked: NamedDependency[SkipValidation[HistoryQuery]],
    limit: Annotated[int, QueryParameter(ge=1, le=200)] = 20,
    cursor: Annotated[str | None, QueryParameter(description="The last page's `next`.")] = None,
    after: Annotated[str | None, QueryParameter(description="The same as `cursor`.")] = None,
) -> HistoryPage:
    """Newest first. A match that is not public is listed only to those who played in it."""
    db, cursor = context_of(request).db, cursor or after
    if not cursor:
        await queries.wait_for_latest(db, asked)
    return await queries.history_page(db, asked, limit, cursor)


@get("/players/{name:str}/matches.csv", summary="Export a player's history", media_type=CSV)
async def export_history(
    request: AnyRequest,
    name: FromPath[str],
    asked: NamedDependency[SkipValidation[HistoryQuery]],
    lang: Lang = None,
) -> Response[bytes]:
    """Every match that the filters let through, for a spreadsheet."""
    await admit(request)
    await queries.wait_for_latest(context_of(request).db, asked)
    rows = await in_lane(request, exports.history_file, asked, language_of(request, lang))
    return Response(rows, media_type=CSV, headers=attachment(f"{name}-matches.csv"))


@get("/stats", summary="Get statistics by role and general")
async def get_statistics(
    request: AnyRequest, counted: NamedDependency[SkipValidation[StatisticsQuery]]
) -> Response[Statistics]:
    """Over finished matches. For one player, only over those that are listed to the caller."""
    await admit(request)
    return await json_from_lane(request, queries.totals, counted)


@get("/stats.csv", summary="Export statistics", media_type=CSV)
async def export_statistics(
    request: AnyRequest,
    counted: NamedDependency[SkipValidation[StatisticsQuery]],
    lang: Lang = None,
) -> Response[bytes]:
    """The same figures, for a spreadsheet."""
    await admit(request)
    rows = await in_lane(request, exports.statistics_file, counted, language_of(request, lang))
    return Response(rows, media_type=CSV, headers=attachment(f"{counted.game}-stats.csv"))


@get("/leaderboard", summary="Get the leaderboard")
async def get_leaderboard(
    request: AnyRequest, game: _Game = None, limit: _Standings = 100
) -> Response[Leaderboard]:
    """Ratings from the matches in which no seat began as a bot."""
    await admit(request)
    return await json_from_lane(request, ratings.leaderboard, queries.game_id(game), limit)


@get("/leaderboard.csv", summary="Export the leaderboard", media_type=CSV)
async def export_leaderboard(
    request: AnyRequest, game: _Game = None, limit: _Standings = 100, lang: Lang = None
) -> Response[bytes]:
    """The same standings, for a spreadsheet."""
    await admit(request)
    game, language = queries.game_id(game), language_of(request, lang)
    rows = await in_lane(request, exports.leaderboard_file, game, limit, language)
    return Response(rows, media_type=CSV, headers=attachment(f"{game}-leaderboard.csv"))


router: Final = Router(
    "/api",
    route_handlers=[
        *(list_history, export_history, get_statistics, export_statistics),
        *(get_leaderboard, export_leaderboard),
    ],
    dependencies={
        "asked": Provide(_history_query),
        "counted": Provide(_statistics_query),
    },
    tags=["History"],
)
