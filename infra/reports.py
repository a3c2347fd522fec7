"""What players have reported to the operator."""

import secrets
from datetime import datetime

from msgspec import Struct
from msgspec.structs import asdict

from infra.database import Connection, Database


class Subject(Struct, frozen=True):
    player_id: str | None = None
    match_id: str | None = None
    message_id: int | None = None
    message: str | None = None


async def add(
    connection: Connection, reporter: str, subject: Subject, reason: str, now: datetime
) -> str:
    """Returns its id. A second report of one message replaces the reporter's first reason."""
    cursor = await connection.execute(
        """insert into reports
               (id, reporter, player_id, match_id, message_id, message, reason, created_at)
           values (%(id)s, %(reporter)s, %(player_id)s, %(match_id)s, %(message_id)s, %(message)s,
                   %(reason)s, %(now)s)
           on conflict (reporter, match_id, message_id) do update set reason = excluded.reason
           returning id""",
        {"id": secrets.token_hex(8), "reporter": reporter, "reason": reason, "now": now}
        | asdict(subject),
    )
    return str((await cursor.fetchall())[0][0])


async def count_open(connection: Connection, reporter: str) -> int:
    query = "select count(*) from reports where reporter = %s and resolved_at is null"
    return int((await (await connection.execute(query, [reporter])).fetchall())[0][0])


class FiledReport(Struct, frozen=True):
    id: str
    created_at: datetime
    resolved_at: datetime | None
    reporter: str | None
    reason: str
    player_id: str | None
    player: str | None
    match: str | None
    message_id: int | None
    message: str | None
    """As it was when it was reported."""
    message_stands: bool
    """It is still in the chat."""


async def latest(
    db: Database, resolved: bool, before: tuple[datetime, str] | None, limit: int
) -> list[FiledReport]:
    """Newest first."""
    rows = await db.fetch_all(
        """select r.id, r.created_at, resolved_at, (select name from players where id = reporter),
                  reason, player_id, (select name from players where id = player_id),
                  match_id, message_id, message,
                  exists (select from chat_messages where match_id = r.match_id and id = message_id)
           from reports r
           where (resolved_at is null) = %s and (created_at, id) < (%s::timestamptz, %s)
           order by created_at desc, id desc limit %s""",
        [not resolved, *(before or ("infinity", "")), limit],
    )
    return [FiledReport(*row) for row in rows]


async def resolve(connection: Connection, report_id: str, now: datetime) -> Subject | None:
    """None unless it was open."""
    cursor = await connection.execute(
        """update reports set resolved_at = %s where id = %s and resolved_at is null
           returning player_id, match_id""",
        [now, report_id],
    )
    row = await cursor.fetchone()
    return None if row is None else Subject(*row)
