"""Chat as an admin may know it: what was said to a whole table, and whatever was reported."""

from datetime import datetime

from msgspec import Struct

from infra.chat import SPECTATORS, TABLE
from infra.database import Connection, Database


class Said(Struct, frozen=True):
    match: str
    id: int
    text: str
    at: datetime


async def said_at_tables(db: Database, player_id: str, limit: int) -> list[Said]:
    """Newest first."""
    rows = await db.fetch_all(
        """select match_id, id, text, sent_at from chat_messages
           where player_id = %s and channel = %s order by id desc limit %s""",
        [player_id, TABLE, limit],
    )
    return [Said(*row) for row in rows]


async def delete_one(connection: Connection, match_id: str, message_id: int) -> str | None:
    """Returns its author, if there was such a message."""
    cursor = await connection.execute(
        """delete from chat_messages said
           where match_id = %s and id = %s and (channel = %s or exists (
               select from reports where player_id = said.player_id
               and match_id = said.match_id and message_id = said.id))
           returning player_id""",
        [match_id, message_id, TABLE],
    )
    row = await cursor.fetchone()
    return None if row is None else str(row[0])


async def delete_all_by(connection: Connection, player_id: str) -> tuple[int, list[str]]:
    """How many there were, and the tables to tell. Those do not depend on what partners said."""
    cursor = await connection.execute(
        """with gone as (
               delete from chat_messages where player_id = %(player)s returning match_id, channel)
           select (select count(*) from gone), array(
               select match_id from gone where channel in (%(table)s, %(spectators)s)
               union select match_id from match_players where player_id = %(player)s)""",
        {"player": player_id, "table": TABLE, "spectators": SPECTATORS},
    )
    count, tables = (await cursor.fetchall())[0]
    return count, tables
