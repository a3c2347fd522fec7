"""Where each player, table or club wants notices sent."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, Final, Literal, TypeAlias, get_args

import msgspec
from msgspec import Struct

from domain.kernel.causes import Cause
from domain.kernel.texts import Language
from infra.database import Connection, Database

NoticeKind: TypeAlias = Literal["started", "waiting", "reminder", "ended"]
NOTICE_KINDS: Final[tuple[NoticeKind, ...]] = get_args(NoticeKind)
_OF_MOVES: Final = ("waiting", "reminder")
COLUMNS: Final = """id, player_id, url, secret, language, kinds, origin,
                     last_sent_at, last_error, last_cause,
                     browser_key, match_id, club_id, timezone"""


class Channel(Struct, frozen=True):
    id: str
    player_id: str | None
    """None for a group's, which has a `match_id` or a `club_id`."""
    url: str
    secret: str | None
    language: Language
    kinds: list[NoticeKind]
    origin: str
    last_sent_at: datetime | None = None
    last_error: str | None = None
    last_cause: Cause | None = None
    browser_key: str | None = None
    match_id: str | None = None
    club_id: str | None = None
    timezone: str | None = None

    @property
    def is_push(self) -> bool:
        return self.browser_key is not None


def wants(channel: Channel, kind: NoticeKind | Literal["nudge"]) -> bool:
    """A nudge goes wherever moves are told of."""
    return any(each in channel.kinds for each in (_OF_MOVES if kind == "nudge" else (kind,)))


async def insert(connection: Connection, channel: Channel, now: datetime) -> None:
    await connection.execute(
        """insert into notice_channels
               (id, player_id, url, secret, language, kinds, origin, gained, gained_at)
           values (%s, %s, %s, %s, %s, %s, %s, %s, %s)""",
        [
            channel.id,
            channel.player_id,
            channel.url,
            channel.secret,
            channel.language,
            channel.kinds,
            channel.origin,
            channel.kinds,
            now,
        ],
    )


async def channels_of(connection: Connection, player_id: str) -> list[Channel]:
    query = f"select {COLUMNS} from notice_channels where player_id = %s order by created_at"
    return [channel_from(row) async for row in await connection.execute(query, [player_id])]


async def find(db: Database, channel_id: str) -> Channel | None:
    """A banned player has no channels."""
    query = f"""select {COLUMNS} from notice_channels where id = %s and not exists (
                    select from players where players.id = player_id and banned_at is not null)"""
    row = await db.fetch_one(query, [channel_id])
    return channel_from(row) if row is not None else None


async def save_choices(
    db: Database,
    channel_id: str,
    language: Language | None,
    kinds: list[NoticeKind] | None,
    now: datetime,
) -> Channel | None:
    """What is None stays as it is. Returns the channel as it then stands."""
    query = f"""update notice_channels
                set language = coalesce(%(language)s, language), kinds = coalesce(%(kinds)s, kinds),
                    gained = array(select unnest(%(kinds)s::text[]) except select unnest(kinds)
                                   union select unnest(gained)),
                    gained_at = case when not %(kinds)s <@ kinds then %(now)s else gained_at end
                where id = %(id)s returning {COLUMNS}"""
    given = {"id": channel_id, "language": language, "kinds": kinds, "now": now}
    row = await db.fetch_one(query, given)
    return channel_from(row) if row is not None else None


async def record_attempt(db: Database, channel_id: str, now: datetime, cause: Cause | None) -> None:
    error = None if cause is None else str(cause)
    stored = None if cause is None else msgspec.json.encode(cause).decode()
    await db.execute(
        """update notice_channels
           set last_error = %s, last_cause = %s::jsonb, last_sent_at = coalesce(%s, last_sent_at)
           where id = %s""",
        [error, stored, now if cause is None else None, channel_id],
    )


async def delete(db: Database, channel_id: str) -> None:
    await db.execute("delete from notice_channels where id = %s", [channel_id])


def channel_from(row: Sequence[Any]) -> Channel:
    return msgspec.convert(dict(zip(Channel.__struct_fields__, row, strict=True)), Channel)
