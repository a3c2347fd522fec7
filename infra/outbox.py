"""Notices that wait to be sent. The event store writes them, together with their events."""

from datetime import datetime

from msgspec import Struct

from infra.database import Database
from infra.notice_channels import NoticeKind


class Pending(Struct, frozen=True):
    id: int
    channel_id: str
    match_id: str
    kind: NoticeKind
    prompt_id: str | None
    deadline: datetime | None
    attempts: int
    """How many have failed."""


async def claim(db: Database, due_by: datetime, until: datetime, limit: int) -> list[Pending]:
    """Hides the rows from other workers, for no longer than `until` in case this one dies."""
    rows = await db.fetch_all(
        """with due as (
               select id from outbox where due_at <= %s
               order by due_at limit %s for update skip locked)
           update outbox set due_at = %s from due where outbox.id = due.id
           returning outbox.id, channel_id, match_id, kind, prompt_id, deadline, attempts""",
        [due_by, limit, until],
    )
    return [Pending(*row) for row in rows]


async def postpone(db: Database, pending: Pending, due_at: datetime) -> None:
    await db.execute(
        "update outbox set due_at = %s, attempts = %s where id = %s",
        [due_at, pending.attempts, pending.id],
    )


async def remove(db: Database, pending: Pending) -> None:
    await db.execute("delete from outbox where id = %s", [pending.id])
