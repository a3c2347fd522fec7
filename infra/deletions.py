"""Deleted accounts. Each keeps a row without a name, since logs and results hold its id."""

from collections.abc import Collection
from datetime import datetime
from typing import Final

from domain.match.deleted import DELETED_NAME
from infra.database import Connection, Database

ERASED: Final = (
    ("sessions", "player_id"),
    ("sign_in_links", "player_id"),
    ("notice_channels", "player_id"),
    ("chat_messages", "player_id"),
    ("uploads", "player_id"),
    ("vacations", "player_id"),
    ("kept_orders", "player_id"),
    ("mutes", "player_id"),
    ("mutes", "muted_id"),
    ("invitations", "player_id"),
    ("invitations", "sender"),
    ("reports", "player_id"),
)
"""The tables and columns whose rows go with the player that they name."""

_BLANK_ACCOUNT: Final = """
    update players
    set name = %(marker)s, name_key = null, password_hash = null, admin = false, banned_at = null,
        timezone = null, quiet_from = null, quiet_to = null, rest_due_at = null
    where id = %(player)s"""
# A replay that someone else has uploaded too stays, and counts against them.
_HAND_ON_IMPORTS: Final = """
    with handed_on as (
        update imports set uploader = others.player_id
        from (select distinct on (import_id) import_id, player_id from uploads
              where player_id <> %(player)s
              and import_id in (select id from imports where uploader = %(player)s)
              order by import_id, uploaded_at) as others
        where id = import_id returning id)
    delete from imports where uploader = %(player)s and id not in (select id from handed_on)"""
_UNSENT_NOTICES: Final = """
    delete from outbox
    where channel_id in (select id from notice_channels where player_id = %(player)s)"""
_HELD_BACK_NOTICES: Final = """
    update outbox set resting = null,
        due_at = (select deleted_at from players where id = %(player)s)
    where resting @> array[%(player)s]"""
_UNFINISHED: Final = """
    select id from matches
    where status in ('open', 'playing') and (organiser = %(player)s or exists (
        select from json_array_elements(roster -> 'members') as member
        where member ->> 'player' = %(player)s))"""
_IN_A_LOG: Final = """
    select id from players where deleted_at is not null and id = any (array(
        select substring(body::text from '"player":"([^"]+)"') from events
        where match_id = %s and body::text like '%%"player":"%%'))"""


async def mark(connection: Connection, player_id: str, now: datetime) -> None:
    query = "update players set deleted_at = %s, erasing = true where id = %s"
    await connection.execute(query, [now, player_id])


async def erase(connection: Connection, player_id: str) -> None:
    """Harmless twice."""
    rows = (f"delete from {table} where {column} = %(player)s" for table, column in ERASED)
    for statement in (_BLANK_ACCOUNT, _HAND_ON_IMPORTS, _UNSENT_NOTICES, _HELD_BACK_NOTICES, *rows):
        await connection.execute(statement, {"player": player_id, "marker": DELETED_NAME})


async def unfinished_matches(db: Database, player_id: str) -> list[str]:
    """Unlike the player's own list, it has those that they conceded."""
    return [row[0] for row in await db.fetch_all(_UNFINISHED, {"player": player_id})]


async def unsettled(db: Database, before: datetime, now: datetime, limit: int) -> list[str]:
    """In no order, so that one that keeps failing holds up no other. One that lies ahead of `now`
    was made before the clock was set back."""
    query = """select id from players where erasing and (deleted_at < %s or deleted_at > %s)
               order by random() limit %s"""
    return [row[0] for row in await db.fetch_all(query, [before, now, limit])]


async def settle(db: Database, player_id: str) -> None:
    await db.execute("update players set erasing = false where id = %s", [player_id])


async def among(db: Database, player_ids: Collection[str]) -> set[str]:
    query = "select id from players where id = any (%s) and deleted_at is not null"
    return {row[0] for row in await db.fetch_all(query, [list(player_ids)])}


async def in_log_of(db: Database, match_id: str) -> frozenset[str]:
    return frozenset(row[0] for row in await db.fetch_all(_IN_A_LOG, [match_id]))
