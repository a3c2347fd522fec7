"""What players have reported to the operator."""

import secrets
from datetime import datetime

from msgspec import Struct
from msgspec.structs import asdict

from infra.database import Connection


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
