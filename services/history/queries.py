"""History, statistics and the leaderboard, from the names and words that a caller gives."""

import asyncio
import re
from collections.abc import AsyncIterator, Iterable
from datetime import UTC, date, datetime, time, timedelta
from typing import Final, get_args

from msgspec import Struct
from msgspec.structs import asdict, replace

from domain.games import GAMES, cached_until_install, game_named
from domain.kernel.causes import because
from domain.kernel.errors import BadInput, unknown
from domain.kernel.game import Catalog
from infra.database import Database
from infra.players import Player, find_by_name
from projections.answers import HistoryPage, Result, Statistics
from projections.history import Filters, is_catching_up, page_of
from projections.statistics import statistics
from services.errors import NotFound
from services.history.former_names import names_in_history, names_in_statistics

PATIENCE_SECONDS: Final = 2
"""For a match's rows, counted from its end."""
_LOOK_AGAIN_SECONDS: Final = 0.05
_EXPORT_PAGE: Final = 500
_RESULTS: Final[dict[str, Result]] = {
    **{result: result for result in get_args(Result)},
    "won": "win",
    "lost": "loss",
}


class HistoryQuery(Struct, frozen=True):
    player_id: str
    viewer_id: str | None
    filters: Filters


class StatisticsQuery(Struct, frozen=True):
    game: str
    player: Player | None
    viewer_id: str | None
    seats: int | None
    bots: bool


async def totals(db: Database, query: StatisticsQuery) -> Statistics:
    found = await statistics(db, **asdict(query))
    return replace(found, former_names=await names_in_statistics(db, found))


async def history_page(
    db: Database, query: HistoryQuery, limit: int, cursor: str | None
) -> HistoryPage:
    page = await page_of(db, query.player_id, query.viewer_id, query.filters, limit, cursor)
    return replace(page, former_names=await names_in_history(db, page.matches))


async def player_named(db: Database, name: str) -> Player:
    player = await find_by_name(db, name)
    if player is None:
        raise NotFound("unknown_player", f"there is no player named {name[:60]!r}")
    return player


def game_id(given: str | None) -> str:
    """The first game, unless another is named."""
    return game_named(given).id if given else next(iter(GAMES))


@cached_until_install
def _catalogs() -> list[Catalog]:
    return [game.catalog(None) for game in GAMES.values()]


def role_id(given: str) -> str:
    roles = [role for catalog in _catalogs() for role in catalog.roles]
    found = _id_for(given, "name", roles)
    if found is None:
        raise unknown("role", given, roles)
    return found


def character_id(given: str) -> str:
    """An unknown one is let through, since an operator's deck may have had it."""
    ids = [each.id for catalog in _catalogs() for each in catalog.characters]
    return _id_for(given, "character", ids) or given.strip()


def _id_for(given: str, prefix: str, ids: Iterable[str]) -> str | None:
    """By its id, or by its name in either language."""
    wanted = given.strip().casefold()
    catalogs = [catalog.texts for catalog in _catalogs()]
    for each in ids:
        texts = [texts[key] for texts in catalogs if (key := f"{prefix}.{each}") in texts]
        names = [each, *(text.zh for text in texts), *(text.en for text in texts)]
        if wanted in map(str.casefold, names):
            return each
    return None


def result_named(given: str) -> Result:
    result = _RESULTS.get(given.strip().lower())
    if result is None:
        raise BadInput(because("bad_result", results=", ".join(get_args(Result))))
    return result


def instant(name: str, given: str, *, after: bool = False) -> datetime:
    """A date or a time, in UTC unless it says otherwise. With `after`, the first moment past it."""
    # An unescaped + in a query string arrives as a space.
    text = re.sub(r"(:\d\d(?:\.\d+)?) (\d\d:?\d\d)$", r"\1+\2", given.strip().upper())
    try:
        if len(text) <= len("2027-01-02"):
            start, length = datetime.combine(date.fromisoformat(text), time()), timedelta(days=1)
        else:
            start, length = datetime.fromisoformat(text), timedelta(microseconds=1)
        start = start.replace(tzinfo=start.tzinfo or UTC).astimezone(UTC)
        return start + length if after else start
    except (ValueError, OverflowError):
        raise BadInput(because("bad_date", name=name)) from None


async def wait_for_latest(db: Database, query: HistoryQuery) -> None:
    """So that whoever has just seen a match end finds it in the history."""
    for _ in range(round(PATIENCE_SECONDS / _LOOK_AGAIN_SECONDS)):
        if not await is_catching_up(db, query.player_id, query.viewer_id, PATIENCE_SECONDS):
            return
        await asyncio.sleep(_LOOK_AGAIN_SECONDS)


async def all_pages(db: Database, query: HistoryQuery) -> AsyncIterator[HistoryPage]:
    cursor = None
    while True:
        page = await history_page(db, query, _EXPORT_PAGE, cursor)
        yield page
        if (cursor := page.next) is None:
            return
