"""The lane's jobs for spreadsheets: each runs its query and writes the whole file."""

from domain.kernel.texts import Language
from infra.database import Database
from projections import clubs, ratings
from services.history import queries, spreadsheets
from services.history.queries import HistoryQuery, StatisticsQuery


async def history_file(db: Database, query: HistoryQuery, language: Language) -> bytes:
    return await spreadsheets.history_csv(queries.all_pages(db, query), language)


async def statistics_file(db: Database, query: StatisticsQuery, language: Language) -> bytes:
    return spreadsheets.statistics_csv(await queries.totals(db, query), language)


async def leaderboard_file(db: Database, game: str, limit: int, language: Language) -> bytes:
    return spreadsheets.leaderboard_csv(await ratings.leaderboard(db, game, limit), language)


async def club_file(db: Database, club_id: str, language: Language) -> bytes:
    return spreadsheets.club_csv(await clubs.standings(db, club_id), language)
