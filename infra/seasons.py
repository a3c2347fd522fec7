"""Seasons, their entrants and their plans. Whoever changes a season locks it first."""

import secrets
from collections.abc import Sequence
from datetime import datetime
from typing import Final, Literal, NamedTuple, TypeAlias

import msgspec

from domain.kernel.causes import Cause
from domain.seasons.format import Format
from domain.seasons.scheduler import Round
from infra.database import Connection, Database
from infra.players import Player

Ending: TypeAlias = Literal["played", "too_few", "ended"]
Gone: TypeAlias = Literal["withdrew", "left", "banned"]
Status: TypeAlias = Literal["scheduled", "running", "finished"]

_STATUS: Final = """
    case when finished_at is not null then 'finished' when round = 0 then 'scheduled'
    else 'running' end"""
# A season rests while one of its tables is in play and none is left to open.
_DUE: Final = """
    select id from seasons where finished_at is null and due_at <= %s and (problem is not null or (
        select coalesce(bool_or(status is null) or bool_and(status = 'finished'), true)
        from season_tables left join matches on matches.id = match_id
        where season_id = seasons.id and season_tables.round = seasons.round and counts))
    order by due_at"""
_TABLES: Final = """
    select t.match_id, round, number, player_ids, counts, status,
           exists (select from history_matches h where h.match_id = t.match_id),
           (select problem from projection_backlog b where b.match_id = t.match_id)
    from season_tables t left join matches on id = t.match_id
    where season_id = %s order by round, number"""


class Season(NamedTuple):
    id: str
    club_id: str
    name: str
    rounds: int
    starts_at: datetime
    format: Format
    problem: Cause | None = None
    status: Status = "scheduled"
    round: int = 0
    finished_at: datetime | None = None
    ending: Ending | None = None


class Outline(NamedTuple):
    id: str
    name: str
    status: Status
    round: int
    rounds: int
    starts_at: datetime
    game: str
    seats: int


class Entrant(NamedTuple):
    player: Player
    gone: Gone | None
    byes: list[int]


class Table(NamedTuple):
    match_id: str
    round: int
    number: int
    player_ids: list[str]
    counts: bool
    status: str | None
    """The match's. None until it has been opened."""
    projected: bool
    damage: str | None
    """Why its result cannot be read."""


async def insert(
    connection: Connection, season: Season, now: datetime, *, for_everyone: bool
) -> None:
    await connection.execute(
        """insert into seasons
               (id, club_id, name, format, rounds, for_everyone, created_at, starts_at, due_at)
           values (%s, %s, %s, %s, %s, %s, %s, %s, %s)""",
        [
            *(season.id, season.club_id, season.name, msgspec.json.encode(season.format).decode()),
            *(season.rounds, for_everyone, now, season.starts_at, season.starts_at),
        ],
    )


async def find(connection: Connection, season_id: str) -> Season | None:
    query = f"""select id, club_id, name, rounds, starts_at, format::text, problem, {_STATUS},
                       round, finished_at, ending
                from seasons where id = %s"""
    row = await (await connection.execute(query, [season_id])).fetchone()
    if row is None:
        return None
    return Season(*row)._replace(
        format=msgspec.json.decode(row[5], type=Format),
        problem=row[6] and msgspec.convert(row[6], Cause),
    )


async def lock(connection: Connection, season_id: str) -> None:
    await connection.execute("select from seasons where id = %s for no key update", [season_id])


async def of_club(connection: Connection, club_id: str) -> list[Outline]:
    """The running, the scheduled and the finished, each newest first."""
    query = f"""select id, name, {_STATUS}, round, rounds, starts_at,
                       format -> 'setup' ->> 'game', (format -> 'setup' ->> 'seats')::integer
                from seasons where club_id = %s
                order by finished_at is not null, round = 0, created_at desc, id"""
    return list(map(Outline._make, await (await connection.execute(query, [club_id])).fetchall()))


async def due(db: Database, now: datetime) -> list[str]:
    return [row[0] for row in await db.fetch_all(_DUE, [now])]


async def entrants(connection: Connection, season_id: str) -> list[Entrant]:
    query = """select id, name, password_hash is null, gone, byes
               from season_entrants join players on id = player_id
               where season_id = %s order by name_key"""
    rows = await (await connection.execute(query, [season_id])).fetchall()
    return [Entrant(Player(id, name, guest), gone, byes) for id, name, guest, gone, byes in rows]


async def enter(connection: Connection, season_id: str, player_ids: Sequence[str]) -> None:
    """Whoever had gone is back, with the points that they had."""
    await connection.execute(
        """insert into season_entrants (season_id, player_id) select %s, unnest(%s::text[])
           on conflict (season_id, player_id) do update set gone = null""",
        [season_id, list(player_ids)],
    )


async def enter_newcomer(connection: Connection, club_id: str, player_id: str) -> None:
    query = """select id from seasons where club_id = %s and for_everyone and round = 0
               and finished_at is null order by id for no key update"""
    for (season_id,) in await (await connection.execute(query, [club_id])).fetchall():
        await enter(connection, season_id, [player_id])


async def withdraw(connection: Connection, season_id: str, player_id: str, why: Gone) -> None:
    """One who never had a round is not kept in the standings."""
    given = {"season": season_id, "player": player_id, "why": why}
    await connection.execute(
        """delete from season_entrants
           where season_id = %(season)s and player_id = %(player)s
           and (select round from seasons where id = %(season)s) = 0""",
        given,
    )
    await connection.execute(
        """update season_entrants set gone = %(why)s
           where season_id = %(season)s and player_id = %(player)s and gone is null""",
        given,
    )


async def withdraw_leaver(connection: Connection, club_id: str, player_id: str) -> None:
    query = """select id from seasons where club_id = %s and finished_at is null
               order by id for no key update"""
    for (season_id,) in await (await connection.execute(query, [club_id])).fetchall():
        await withdraw(connection, season_id, player_id, "left")


async def withdraw_banned(connection: Connection, season_id: str) -> None:
    await connection.execute(
        """update season_entrants set gone = 'banned' from players
           where season_id = %s and id = player_id and gone is null and banned_at is not null""",
        [season_id],
    )


async def tables(connection: Connection, season_id: str) -> list[Table]:
    rows = await (await connection.execute(_TABLES, [season_id])).fetchall()
    return list(map(Table._make, rows))


async def add_round(connection: Connection, season_id: str, number: int, plan: Round) -> None:
    async with connection.cursor() as cursor:
        await cursor.executemany(
            "insert into season_tables (match_id, season_id, round, number, player_ids)"
            " values (%s, %s, %s, %s, %s)",
            [
                (secrets.token_hex(12), season_id, number, index, people)
                for index, people in enumerate(plan.tables, 1)
            ],
        )
    await connection.execute(
        "update season_entrants set byes = byes || %s::integer"
        " where season_id = %s and player_id = any (%s)",
        [number, season_id, plan.byes],
    )
    await connection.execute("update seasons set round = %s where id = %s", [number, season_id])


async def set_aside_deserted(connection: Connection, season_id: str) -> None:
    """Of the tables that wait to be opened, sets aside those whose people have all gone."""
    await connection.execute(
        """update season_tables t set counts = false
           where season_id = %s and counts and not exists (select from matches where id = match_id)
           and not exists (select from season_entrants e where e.season_id = t.season_id
                           and player_id = any (player_ids) and gone is null)""",
        [season_id],
    )


async def bring_forward(connection: Connection, season_id: str, now: datetime) -> None:
    query = "update seasons set starts_at = %s, due_at = %s where id = %s"
    await connection.execute(query, [now, now, season_id])


async def set_aside(connection: Connection, match_ids: list[str]) -> None:
    """These tables are no longer opened, awaited or scored."""
    query = "update season_tables set counts = false where match_id = any (%s)"
    await connection.execute(query, [match_ids])


async def cut_short(connection: Connection, season_id: str, rounds: int, now: datetime) -> None:
    await connection.execute(
        "update seasons set rounds = %s, ending = 'ended', due_at = %s where id = %s",
        [rounds, now, season_id],
    )


async def finish(connection: Connection, season_id: str, ending: Ending, now: datetime) -> None:
    await connection.execute(
        "update seasons set finished_at = %s, ending = coalesce(ending, %s), problem = null"
        " where id = %s",
        [now, ending, season_id],
    )


async def note_problem(db: Database, season_id: str, cause: Cause, retry_at: datetime) -> None:
    await db.execute(
        "update seasons set problem = %s, due_at = %s where id = %s and finished_at is null",
        [msgspec.json.encode(cause).decode(), retry_at, season_id],
    )


async def clear_problem(db: Database, season_id: str) -> None:
    query = "update seasons set problem = null where id = %s and problem is not null"
    await db.execute(query, [season_id])
