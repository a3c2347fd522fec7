"""Reports, and removing what was said."""

from msgspec import Struct

from infra import directory, moderated_chat, reports
from infra.reports import FiledReport
from projections.cursors import cursor_after, place_of
from services.admin.acting import PAGE_SIZE, Admin
from services.admin.players import known
from services.errors import NotFound


class ReportPage(Struct, frozen=True):
    reports: list[FiledReport]
    next: str | None
    """The `cursor` of the next page; null on the last."""


async def report_page(admin: Admin, cursor: str | None, *, resolved: bool) -> ReportPage:
    before = place_of(cursor) if cursor else None
    found = await reports.latest(admin.db, resolved, before, PAGE_SIZE + 1)
    if len(found) <= PAGE_SIZE:
        return ReportPage(found, None)
    last = found[PAGE_SIZE - 1]
    return ReportPage(found[:PAGE_SIZE], cursor_after(last.created_at, last.id))


async def resolve_report(admin: Admin, report_id: str) -> None:
    async with admin.db.transaction() as connection:
        subject = await reports.resolve(connection, report_id, admin.now())
        if subject is None:
            raise NotFound("unknown_report", "there is no open report with this id")
        await admin.log(connection, "resolve_report", subject.player_id, subject.match_id)


async def remove_message(admin: Admin, match_id: str, message_id: int) -> None:
    async with admin.db.transaction() as connection:
        author = await moderated_chat.delete_one(connection, match_id, message_id)
        if author is None:
            raise NotFound("unknown_message", "there is no such message at this table")
        await admin.log(connection, "remove_message", author, match_id)
    admin.chat_changed(match_id)


async def remove_chat(admin: Admin, player_id: str) -> int:
    """Returns how many messages there were. That counts private ones, so no page is told it."""
    async with admin.db.transaction() as connection:
        known(await directory.lock(connection, player_id))
        count, tables = await moderated_chat.delete_all_by(connection, player_id)
        await admin.log(connection, "remove_chat", player_id)
    for match_id in tables:
        admin.chat_changed(match_id)
    return count
