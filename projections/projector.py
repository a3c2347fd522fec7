"""Turns finished matches into rows: those that are due, or all of them again."""

import asyncio
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass, field
from typing import Final

import psycopg

from domain.audit.report import Failed
from domain.kernel.causes import because
from domain.replay.record import Sealed, open_record
from infra.database import Database
from infra.errors import first_line
from infra.event_store import read_entries, read_match
from projections import ratings, rows
from projections.summary import summarize

BATCH: Final = 25

# Claimed matches come due again by themselves if their worker dies.
_CLAIM: Final = """
    update projection_backlog set due_at = now() + interval '10 seconds'
    where match_id = any(array(
        select match_id from projection_backlog where due_at <= now()
        order by due_at limit %s for update skip locked))
    returning match_id
"""
# A broken match is tried again now and then, since a newer release may be able to read it.
_SET_ASIDE: Final = """
    insert into projection_backlog (match_id, problem, due_at)
    values (%s, %s, now() + interval '1 hour')
    on conflict (match_id) do update set problem = excluded.problem, due_at = excluded.due_at
"""


@dataclass
class Outcome:
    matches: int = 0
    events: int = 0
    broken: dict[str, str] = field(default_factory=dict)
    """The cause, by match."""


async def read_sealed(db: Database, match_id: str) -> tuple[Sealed, str] | None:
    """A stored match and its status. Only a finished one's entries are read."""
    stored = await read_match(db, match_id)
    if stored is None:
        return None
    entries = await read_entries(db, match_id) if stored.status == "finished" else []
    return Sealed(stored.header, stored.seed, entries, stored.seq), stored.status


async def finished_ids(db: Database) -> AsyncIterator[list[str]]:
    """Every finished match, a batch at a time."""
    query = "select id from matches where status = 'finished' and id > %s order by id limit %s"
    after = ""
    while ids := [row[0] for row in await db.fetch_all(query, [after, BATCH])]:
        yield ids
        after = ids[-1]


async def count_finished(db: Database) -> int:
    return int((await db.fetch_all("select count(*) from matches where status = 'finished'"))[0][0])


async def project_next(db: Database, outcome: Outcome) -> bool:
    """Do one batch of what is due, ratings included. False if that was the last."""
    ids = [row[0] for row in await db.fetch_all(_CLAIM, [BATCH])]
    if ids:
        await _project(db, ids, outcome, rate=True)
    ratings_behind = await db.fetch_one("select from ratings_due limit 1") is not None
    return (ratings_behind and await _rate(db)) or len(ids) == BATCH


async def rebuild(db: Database, progress: Callable[[int], object] = lambda _: None) -> Outcome:
    """Replaces the rows in place, a batch to a transaction, so readers never miss a match."""
    outcome = Outcome()
    async for ids in finished_ids(db):
        await _project(db, ids, outcome, rate=False)
        progress(len(ids))
    async with db.transaction() as connection:
        await rows.lock(connection)
        for table in ("history_matches", "history_substitutes", "ratings"):
            strays = f"""delete from {table} where not exists (
                select from matches where id = match_id and status = 'finished')"""
            await connection.execute(strays.encode())
        await ratings.mark_all_due(connection)
    while await _rate(db):
        pass
    return outcome


async def _rate(db: Database) -> bool:
    async with db.transaction() as connection:
        await rows.lock(connection)
        return await ratings.fold_step(connection)


async def _project(db: Database, ids: list[str], outcome: Outcome, *, rate: bool) -> None:
    sound, broken = [], {}
    for match_id in ids:
        found = await read_sealed(db, match_id)
        try:
            # A long log would otherwise hold up the worker's bots and clocks.
            sound.append(await asyncio.to_thread(_projected, match_id, found))
        except Exception as error:
            broken[match_id] = str(error) if isinstance(error, Failed) else f"{error!r:.300}"
    try:
        await _write(db, sound, broken, rate=rate)
    except (psycopg.DataError, psycopg.IntegrityError) as error:
        if len(ids) > 1:
            for match_id in ids:
                await _project(db, [match_id], outcome, rate=rate)
            return
        sound, broken = [], {ids[0]: f"its rows cannot be stored: {first_line(error)}"}
        await _write(db, sound, broken, rate=rate)
    outcome.matches += len(sound)
    outcome.events += sum(match.seq for match in sound)
    outcome.broken |= broken


def _projected(match_id: str, found: tuple[Sealed, str] | None) -> rows.Projected:
    if found is None or found[1] != "finished":
        raise Failed(None, because("match_not_stored"))
    record = open_record(found[0])
    return rows.Projected(summarize(record, match_id), len(record.entries))


async def _write(
    db: Database, sound: list[rows.Projected], broken: dict[str, str], *, rate: bool
) -> None:
    done = [match.summary.id for match in sound]
    async with db.transaction() as connection:
        await rows.lock(connection)
        await rows.replace(connection, [*done, *broken], sound)
        await connection.execute("delete from projection_backlog where match_id = any(%s)", [done])
        for match_id, problem in broken.items():
            await connection.execute(_SET_ASIDE, [match_id, problem.replace("\0", "")])
        if rate:
            await ratings.fold_step(connection)
