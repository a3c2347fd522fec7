"""Telling the operator about a player, a table or a message."""

import unicodedata
from typing import Final

from msgspec import Struct

from infra import chat, players, reports
from infra.players import Player
from infra.reports import Subject
from services import rates
from services.context import Context
from services.errors import Conflict, Invalid, NotFound
from services.history.queries import player_named
from services.matches.watchers import require_watcher
from services.players.chat import read_chat
from services.players.names import has_control_characters

MAX_REASON_CHARS: Final = 500
MAX_OPEN_REPORTS: Final = 20


class NewReport(Struct, frozen=True, forbid_unknown_fields=True):
    reason: str
    player: str | None = None
    """A name. A report of a message is about its author, whoever is named here."""
    match: str | None = None
    message: int | None = None
    """The id of a message that the caller can read in the chat of `match`."""


class Filed(Struct, frozen=True):
    id: str


async def file_report(context: Context, reporter: Player, address: str, report: NewReport) -> Filed:
    reason = " ".join(unicodedata.normalize("NFC", report.reason).split())
    if not 1 <= len(reason) <= MAX_REASON_CHARS or has_control_characters(reason):
        bounds = f"1 to {MAX_REASON_CHARS} characters"
        raise Invalid("bad_report", f"a reason has {bounds}, and no control characters")
    await context.limiter.take(rates.REPORTS, reporter.id)
    await context.limiter.take(rates.REPORTS_OF_AN_ADDRESS, address)
    subject = await _subject(context, reporter, report)
    async with context.db.transaction() as connection:
        await players.lock_account(connection, reporter.id)
        report_id = await reports.add(connection, reporter.id, subject, reason, context.now())
        if await reports.count_open(connection, reporter.id) > MAX_OPEN_REPORTS:
            raise Conflict("too_many_reports", f"{MAX_OPEN_REPORTS} of your reports are still open")
    return Filed(report_id)


async def _subject(context: Context, reporter: Player, report: NewReport) -> Subject:
    match_id, message_id = report.match, report.message
    if match_id is not None:
        await require_watcher(context, match_id, reporter.id, None)
    readable = [] if match_id is None else (await read_chat(context, match_id, reporter)).messages
    if message_id is None:
        player = None if report.player is None else await player_named(context.db, report.player)
        return Subject(player.id if player else None, match_id)
    if match_id is None:
        raise Invalid("bad_report", "a report of a `message` also needs its `match`")
    text = next((each.text for each in readable if each.id == message_id), None)
    if text is None or (author := await chat.author_of(context.db, match_id, message_id)) is None:
        raise NotFound("unknown_message", "there is no such message at this table")
    return Subject(author, match_id, message_id, text)
