"""Chat. A table has several channels, each of which keeps its latest messages."""

from datetime import datetime
from typing import Final

from msgspec import Struct
from msgspec.structs import asdict

from infra.database import Database

KEPT_MESSAGES: Final = 200
TABLE: Final = 0
SPECTATORS: Final = -1
"""A pair of partners has a number above these two."""

# A number from any sequence would leave a gap that tells others of the message.
_PRIVATE_ID: Final = """(
    select greatest(max(id) + 1, (extract(epoch from clock_timestamp()) * 1e6)::bigint)
    from chat_messages where match_id = %(match)s and channel = %(channel)s)"""


class Saying(Struct, frozen=True):
    text: str
    gesture: str | None = None
    target: int | None = None
    channel: int = TABLE


class StoredMessage(Struct, frozen=True):
    id: int
    player_id: str
    name: str
    saying: Saying
    sent_at: datetime


async def add(
    db: Database,
    match_id: str,
    player_id: str,
    saying: Saying,
    now: datetime,
    key: str | None = None,
) -> tuple[int, Saying, datetime]:
    """Returns the id, content and time of this message, or an earlier one with the same `key`."""
    new_id = "default" if saying.channel == TABLE else _PRIVATE_ID
    row = await db.fetch_one(
        f"""with said as (
               insert into chat_messages
                   (id, match_id, player_id, text, gesture, target, channel, sent_at, request_key)
               overriding system value
               values ({new_id}, %(match)s, %(player)s, %(text)s, %(gesture)s, %(target)s,
                       %(channel)s, %(now)s, %(key)s)
               -- Unlike `do nothing`, this returns the row of a twin that has only just committed.
               on conflict (match_id, player_id, request_key) where request_key is not null
               do update set request_key = excluded.request_key
               returning id, sent_at, text, gesture, target, channel),
           oldest as (
               delete from chat_messages where match_id = %(match)s and id in (
                   select id from chat_messages
                   where match_id = %(match)s and channel = (select channel from said)
                       and id <> (select id from said)
                   order by id desc offset %(kept)s))
           select * from said""",
        {
            "match": match_id,
            "player": player_id,
            **asdict(saying),
            "now": now,
            "key": key,
            "kept": KEPT_MESSAGES - 1,
        },
    )
    assert row is not None
    return row[0], Saying(*row[2:]), row[1]


async def messages_of(db: Database, match_id: str, channels: list[int]) -> list[StoredMessage]:
    """Each channel's together, oldest first."""
    rows = await db.fetch_all(
        """select chat_messages.id, player_id, name, sent_at, text, gesture, target, channel
           from chat_messages join players on players.id = player_id
           where match_id = %s and channel = any (%s)
           order by channel, chat_messages.id""",
        [match_id, channels],
    )
    return [StoredMessage(row[0], row[1], row[2], Saying(*row[4:]), row[3]) for row in rows]


async def author_of(db: Database, match_id: str, message_id: int) -> str | None:
    query = "select player_id from chat_messages where match_id = %s and id = %s"
    row = await db.fetch_one(query, [match_id, message_id])
    return None if row is None else str(row[0])


async def delete(db: Database, match_id: str, message_id: int) -> None:
    await db.execute(
        "delete from chat_messages where match_id = %s and id = %s", [match_id, message_id]
    )
