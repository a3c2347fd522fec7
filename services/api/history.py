"""Players' histories, statistics and the leaderboard, as JSON and as CSV."""

from typing import Annotated, Final

from litestar import Response, Router, get
from litestar.di import NamedDependency, Provide
from litestar.params import FromPath, FromQuery, QueryParameter, SkipValidation
from litestar.response import Stream

from projections import history, ratings, statistics
from projections.answers import HistoryPage, Leaderboard, Statistics
from services import rates
from services.api.auth import optional_caller
from services.api.downloads import CSV, Lang, attachment, language_of
from services.api.limits import AnyRequest, client_address
from services.api.state import context_of
from services.history import queries, spreadsheets
from services.history.queries import HistoryQuery

_Game = Annotated[str | None, QueryParameter(description="A game's id. The first game by default.")]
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


async def _statistics(
    request: AnyRequest,
    game: _Game = None,
    player: Annotated[str | None, QueryParameter(description="Count this player alone.")] = None,
    seats: Annotated[int | None, QueryParameter(ge=1, le=100)] = None,
    bots: Annotated[bool, QueryParameter(description="Count the seats that bots held.")] = True,
) -> Statistics:
    context, caller = context_of(request), await optional_caller(request)
    await context.limiter.take(rates.HEAVY_READS, client_address(request))
    return await statistics.statistics(
        context.db,
        queries.game_id(game),
        player=await queries.player_named(context.db, player) if player else None,
        viewer_id=None if caller is None else caller.id,
        seats=seats,
        bots=bots,
    )


async def _leaderboard(
    request: AnyRequest,
    game: _Game = None,
    limit: Annotated[int, QueryParameter(ge=1, le=1000)] = 100,
) -> Leaderboard:
    context = context_of(request)
    await context.limiter.take(rates.HEAVY_READS, client_address(request))
    return await ratings.leaderboard(context.db, queries.game_id(game), limit)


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
    return await history.page_of(db, asked.player_id, asked.viewer_id, asked.filters, limit, cursor)


@get("/players/{name:str}/matches.csv", summary="Export a player's history", media_type=CSV)
async def export_history(
    request: AnyRequest,
    name: FromPath[str],
    asked: NamedDependency[SkipValidation[HistoryQuery]],
    lang: Lang = None,
) -> Stream:
    """Every match that the filters let through, for a spreadsheet."""
    context = context_of(request)
    await context.limiter.take(rates.HEAVY_READS, client_address(request))
    pages = queries.all_pages(context.db, asked)
    rows = spreadsheets.history_csv(pages, language_of(request, lang))
    return Stream(rows, media_type=CSV, headers=attachment(f"{name}-matches.csv"))


@get("/stats", summary="Get statistics by role and general")
async def get_statistics(totals: NamedDependency[SkipValidation[Statistics]]) -> Statistics:
    """Over finished matches. For one player, only over those that are listed to the caller."""
    return totals


@get("/stats.csv", summary="Export statistics", media_type=CSV)
async def export_statistics(
    request: AnyRequest, totals: NamedDependency[SkipValidation[Statistics]], lang: Lang = None
) -> Response[bytes]:
    """The same figures, for a spreadsheet."""
    rows = spreadsheets.statistics_csv(totals, language_of(request, lang))
    return Response(rows, media_type=CSV, headers=attachment(f"{totals.game}-stats.csv"))


@get("/leaderboard", summary="Get the leaderboard")
async def get_leaderboard(board: NamedDependency[SkipValidation[Leaderboard]]) -> Leaderboard:
    """Ratings from the matches in which no seat began as a bot."""
    return board


@get("/leaderboard.csv", summary="Export the leaderboard", media_type=CSV)
async def export_leaderboard(
    request: AnyRequest, board: NamedDependency[SkipValidation[Leaderboard]], lang: Lang = None
) -> Response[bytes]:
    """The same standings, for a spreadsheet."""
    rows = spreadsheets.leaderboard_csv(board, language_of(request, lang))
    return Response(rows, media_type=CSV, headers=attachment(f"{board.game}-leaderboard.csv"))


router: Final = Router(
    "/api",
    route_handlers=[
        *(list_history, export_history, get_statistics, export_statistics),
        *(get_leaderboard, export_leaderboard),
    ],
    dependencies={
        "asked": Provide(_history_query),
        "totals": Provide(_statistics),
        "board": Provide(_leaderboard),
    },
    tags=["History"],
)
