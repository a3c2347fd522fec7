"""For how long each player counts as having each of their tables open in a browser.

Unlike `presence` this is kept in Postgres, since a match can hang on it just after a restart.
"""

from domain.match.timer import Timer
from infra.database import Database


async def note(db: Database, match_id: str, player_id: str, timer: Timer) -> None:
    query = """update match_players set open_at = %s, open_until = %s
               where match_id = %s and player_id = %s"""
    await db.execute(query, [timer.since, timer.deadline, match_id, player_id])


async def timers_at(db: Database, match_id: str) -> dict[str, Timer]:
    query = """select player_id, open_at, open_until from match_players
               where match_id = %s and open_at is not null"""
    rows = await db.fetch_all(query, [match_id])
    return {player: Timer(at, until) for player, at, until in rows}
