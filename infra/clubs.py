"""The tables of clubs and their members. Whoever changes a club's members locks it first."""

import secrets
from datetime import datetime
from typing import Final, Literal, NamedTuple, TypeAlias

from infra.database import Connection, Database

Standing: TypeAlias = Literal["organiser", "member"]

_STANDING: Final = "select organiser from club_members where club_id = %s and player_id = %s"
_MEMBER_COUNT: Final = "(select count(*) from club_members as others where others.club_id = id)"


class Club(NamedTuple):
    id: str
    name: str
    invite: str
    members: int


class Membership(NamedTuple):
    id: str
    name: str
    members: int
    organiser: bool


class Member(NamedTuple):
    id: str
    name: str
    organiser: bool
    joined_at: datetime
    banned: bool


async def standing(db: Database, club_id: str, player_id: str) -> Standing | None:
    """None for a stranger, and for a club that does not exist."""
    async with db.connection() as connection:
        return await standing_in(connection, club_id, player_id)


async def standing_in(connection: Connection, club_id: str, player_id: str) -> Standing | None:
    row = await (await connection.execute(_STANDING, [club_id, player_id])).fetchone()
    return None if row is None else "organiser" if row[0] else "member"


async def standings_among(
    db: Database, pairs: set[tuple[str, str]]
) -> dict[tuple[str, str], Standing]:
    """Of those pairs of a club and a player in which the player is a member."""
    query = """select club_id, player_id, organiser from club_members
               where (club_id, player_id) in (select * from unnest(%s::text[], %s::text[]))"""
    rows = await db.fetch_all(query, [[club for club, _ in pairs], [who for _, who in pairs]])
    return {(club, who): "organiser" if organiser else "member" for club, who, organiser in rows}


async def of_player(db: Database, player_id: str) -> list[Membership]:
    """In the order of joining."""
    query = f"""select id, name, {_MEMBER_COUNT}, organiser
                from club_members join clubs on id = club_id where player_id = %s order by number"""
    return list(map(Membership._make, await db.fetch_all(query, [player_id])))


async def count_of_player(connection: Connection, player_id: str) -> int:
    query = "select from club_members where player_id = %s"
    return (await connection.execute(query, [player_id])).rowcount


async def find(connection: Connection, club_id: str) -> Club | None:
    query = f"select id, name, invite, {_MEMBER_COUNT} from clubs where id = %s"
    row = await (await connection.execute(query, [club_id])).fetchone()
    return None if row is None else Club(*row)


async def lock(connection: Connection, club_id: str) -> None:
    await connection.execute("select from clubs where id = %s for no key update", [club_id])


async def members(connection: Connection, club_id: str) -> list[Member]:
    """In the order of joining."""
    query = """select id, name, organiser, joined_at, banned_at is not null
               from club_members join players on id = player_id
               where club_id = %s order by number"""
    return list(map(Member._make, await (await connection.execute(query, [club_id])).fetchall()))


async def insert(connection: Connection, club_id: str, name: str, now: datetime) -> None:
    await connection.execute(
        "insert into clubs (id, name, invite, created_at) values (%s, %s, %s, %s)",
        [club_id, name, _new_invite(), now],
    )


async def rename(connection: Connection, club_id: str, name: str) -> None:
    await connection.execute("update clubs set name = %s where id = %s", [name, club_id])


async def replace_invite(connection: Connection, club_id: str) -> None:
    await connection.execute("update clubs set invite = %s where id = %s", [_new_invite(), club_id])


async def add_member(
    connection: Connection, club_id: str, player_id: str, now: datetime, *, organiser: bool
) -> None:
    await connection.execute(
        "insert into club_members (club_id, player_id, organiser, joined_at)"
        " values (%s, %s, %s, %s)",
        [club_id, player_id, organiser, now],
    )


async def set_organiser(
    connection: Connection, club_id: str, player_id: str, *, organiser: bool
) -> None:
    await connection.execute(
        "update club_members set organiser = %s where club_id = %s and player_id = %s",
        [organiser, club_id, player_id],
    )


async def remove_member(connection: Connection, club_id: str, player_id: str) -> None:
    await connection.execute(
        "delete from club_members where club_id = %s and player_id = %s", [club_id, player_id]
    )


async def delete(connection: Connection, club_id: str) -> None:
    """With its seasons. Its matches stay."""
    await connection.execute("delete from clubs where id = %s", [club_id])


def _new_invite() -> str:
    return secrets.token_hex(12)
