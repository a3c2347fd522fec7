"""Each player's time zone, quiet hours and vacations."""

from datetime import datetime
from typing import Final, NamedTuple

from domain.match.rest import Span
from domain.match.times import millis, moment
from infra.database import Connection, Database

_READ: Final = """
    select timezone, quiet_from, quiet_to,
           array(select array[began, until] from vacations where player_id = players.id order by id)
    from players where id = %s"""


class PlayerRest(NamedTuple):
    timezone: str | None = None
    quiet: tuple[int, int] | None = None
    """From and to, in minutes after midnight."""
    vacations: tuple[Span, ...] = ()
    """Oldest first."""


async def of_player(db: Database, player_id: str) -> PlayerRest:
    async with db.connection() as connection:
        return await _read(connection, player_id)


async def lock(connection: Connection, player_id: str, due_at: datetime) -> PlayerRest:
    """For a change, which a worker carries to the player's tables at `due_at`."""
    await connection.execute(
        "update players set rest_due_at = %s where id = %s", [due_at, player_id]
    )
    return await _read(connection, player_id)


async def _read(connection: Connection, player_id: str) -> PlayerRest:
    row = await (await connection.execute(_READ, [player_id])).fetchone()
    if row is None:
        return PlayerRest()
    timezone, begins, ends, vacations = row
    spans = tuple(Span(millis(began), millis(until)) for began, until in vacations)
    return PlayerRest(timezone, None if begins is None else (begins, ends), spans)


async def set_hours(connection: Connection, player_id: str, rest: PlayerRest) -> None:
    await connection.execute(
        "update players set timezone = %s, quiet_from = %s, quiet_to = %s where id = %s",
        [rest.timezone, *(rest.quiet or (None, None)), player_id],
    )


async def fill_in_zone(db: Database, player_id: str, timezone: str) -> None:
    query = """update players set timezone = %s
               where id = %s and timezone is null and quiet_from is null"""
    await db.execute(query, [timezone, player_id])


async def add_vacation(connection: Connection, player_id: str, vacation: Span) -> None:
    await connection.execute(
        "insert into vacations (player_id, began, until) values (%s, %s, %s)",
        [player_id, *map(moment, vacation)],
    )


async def end_vacation(connection: Connection, player_id: str, now: datetime) -> None:
    await connection.execute(
        "update vacations set until = greatest(began, %(now)s)"
        " where player_id = %(id)s and until > %(now)s",
        {"id": player_id, "now": now},
    )


async def claim_due(db: Database, now: datetime, until: datetime, limit: int) -> list[str]:
    """Other workers leave these players alone up to `until`."""
    query = """update players set rest_due_at = %s where id = any (array(
                   select id from players where rest_due_at <= %s
                   order by rest_due_at limit %s for no key update skip locked))
               returning id"""
    return [player_id for (player_id,) in await db.fetch_all(query, [until, now, limit])]


async def settle(db: Database, player_id: str, claimed_until: datetime) -> None:
    """Unless the player has changed something since the claim."""
    query = "update players set rest_due_at = null where id = %s and rest_due_at = %s"
    await db.execute(query, [player_id, claimed_until])
