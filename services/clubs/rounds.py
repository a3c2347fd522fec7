"""Moving seasons on: planning a round, opening its tables, and finishing.

A round is planned in one transaction, with its matches' ids. Opening a match that exists does
nothing, so any process may take any step again.
"""

import asyncio
from datetime import timedelta
from itertools import groupby
from typing import Final

import structlog

from domain.kernel.causes import Cause, because
from domain.kernel.errors import Explained
from domain.match.header import Terms
from domain.seasons.scheduler import plan_round
from infra import seasons
from infra.database import Connection
from infra.errors import Unavailable
from infra.seasons import Season, Table
from services.context import Context
from services.matches.tables import open_seated

RETRY: Final = timedelta(seconds=30)

log = structlog.get_logger()


async def advance_due(context: Context) -> None:
    """The workers' chore. While every season waits for a match it is one query."""
    for season_id in await seasons.due(context.db, context.now()):
        await advance(context, season_id)


async def advance(context: Context, season_id: str) -> None:
    """A failure is noted on the season, which is tried again later."""
    try:
        async with context.db.transaction() as connection:
            await seasons.lock(connection, season_id)
            season = await seasons.find(connection, season_id)
            if season is None or season.finished_at is not None:
                return
            await _plan_or_finish(context, connection, season)
        await _open_planned(context, season)
    except Unavailable:
        raise
    except Exception as error:
        log.exception("season_stuck", season=season_id)
        known = error.cause if isinstance(error, Explained) else None
        cause = known if isinstance(known, Cause) else because("season_failed")
        await seasons.note_problem(context.db, season_id, cause, context.now() + RETRY)
    else:
        if season.problem is not None:
            await seasons.clear_problem(context.db, season_id)


async def _plan_or_finish(context: Context, connection: Connection, season: Season) -> None:
    if season.round == 0 and season.ending is None and season.starts_at > context.now():
        return
    await seasons.withdraw_banned(connection, season.id)
    await seasons.set_aside_deserted(connection, season.id)
    tables = await seasons.tables(connection, season.id)
    counted = [table for table in tables if table.counts]
    if any(table.status != "finished" for table in counted):
        return
    entrants = await seasons.entrants(connection, season.id)
    staying = [entrant.player.id for entrant in entrants if entrant.gone is None]
    format, all_played = season.format, season.round >= season.rounds
    if not all_played and len(staying) >= format.fewest_people(len(entrants)):
        rounds = groupby(counted, key=lambda table: table.round)
        past = [[table.player_ids for table in tables] for _, tables in rounds]
        plan = await asyncio.to_thread(
            plan_round, staying, format.setup.seats, format.remainder, past, season.id
        )
        await seasons.add_round(connection, season.id, season.round + 1, plan)
    elif _have_results(counted):
        ending: seasons.Ending = "played" if all_played else "too_few"
        await seasons.finish(connection, season.id, ending, context.now())


def _have_results(tables: list[Table]) -> bool:
    """A match's rows follow its end by a moment, and final standings must have them all."""
    for table in tables:
        if table.damage is not None and not table.projected:
            raise Explained(because("season_result_unread", match=table.match_id))
    return all(table.projected for table in tables)


async def _open_planned(context: Context, season: Season) -> None:
    async with context.db.connection() as connection:
        tables = await seasons.tables(connection, season.id)
        entrants = await seasons.entrants(connection, season.id)
    staying = {entrant.player.id: entrant.player for entrant in entrants if entrant.gone is None}
    format = season.format
    for table in tables:
        people = [staying[player_id] for player_id in table.player_ids if player_id in staying]
        if table.counts and table.status is None and people:
            await open_seated(
                context,
                match_id=table.match_id,
                creator=people[0],
                people=people,
                setup=format.setup,
                clock=format.clock,
                terms=Terms(
                    name=f"{season.name} · {table.round}-{table.number}",
                    club=season.club_id,
                    season=season.id,
                    unrated=not format.rated,
                    watchers=format.watchers,
                    vacation_days=format.vacation_days,
                ),
            )
