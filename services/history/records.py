"""Finished matches, played here or imported. Nothing here opens a match that is still running.

What reads a whole log does so without a pause, so a server runs it in the lane.
"""

from typing import NamedTuple

from msgspec.structs import replace

from domain.audit.audit import audit
from domain.audit.evidence import NOTHING_KEPT, Kept
from domain.audit.report import Failed, Report
from domain.match.header import Header
from domain.match.log import decode_header
from domain.replay.reader import Reading, read_replay
from domain.replay.record import Record, Sealed, open_record
from infra import deletions, imports
from infra.database import Database
from projections import ratings
from projections.answers import MatchSummary
from projections.projector import read_sealed
from projections.summary import summarize
from services.errors import Conflict, NotFound


class Found(NamedTuple):
    sealed: Sealed
    imported: bool


async def load_sealed(db: Database, match_id: str) -> Found:
    if (stored := await read_sealed(db, match_id)) is not None:
        sealed, status = stored
        if status == "cancelled":
            raise Conflict("not_finished", "this table closed before its match began")
        if status != "finished":
            raise Conflict("not_finished", "this match is not over yet")
        deleted = await deletions.in_log_of(db, match_id)
        return Found(sealed._replace(deleted=deleted), imported=False)
    return Found(read_replay(await _imported_file(db, match_id)).sealed, imported=True)


async def imported_header(db: Database, match_id: str) -> Header:
    """Of an import that exists. It reads the file's first line alone."""
    return decode_header(Reading(await imports.read_opening(db, match_id.lower())).header)


async def require_import(db: Database, match_id: str) -> None:
    if not await imports.exists(db, match_id.lower()):
        raise _unknown(match_id)


async def _imported_file(db: Database, match_id: str) -> bytes:
    if (file := await imports.read(db, match_id.lower())) is None:
        raise _unknown(match_id)
    return file


def _unknown(match_id: str) -> NotFound:
    return NotFound("unknown_match", f"there is no match with the id {match_id[:80]!r}")


def opened(sealed: Sealed) -> Record:
    try:
        return open_record(sealed).without_names_of(sealed.deleted)
    except Failed as failed:
        raise Conflict("damaged_match", f"this match's log is damaged: {failed}") from None


async def audit_match(
    db: Database, match_id: str, receipts: list[str], kept: Kept = NOTHING_KEPT
) -> Report:
    sealed, imported = await load_sealed(db, match_id)
    return audit(sealed, receipts, None if imported else match_id, kept)


async def match_summary(db: Database, match_id: str) -> MatchSummary:
    """Made from the log, so it is there as soon as the match ends. Ratings follow."""
    sealed, imported = await load_sealed(db, match_id)
    summary = summarize(opened(sealed), match_id, imported=imported)
    figures = await ratings.after(db, match_id) if summary.rated else {}
    seats = []
    for seat in summary.seats:
        rating, change = figures.get(seat.player_id or "", (None, None))
        player_id = None if seat.player_id in sealed.deleted else seat.player_id
        substitutes = tuple(
            replace(each, player_id=None) if each.player_id in sealed.deleted else each
            for each in seat.substitutes
        )
        seat = replace(seat, player_id=player_id, substitutes=substitutes)
        seats.append(replace(seat, rating=rating, rating_change=change))
    return replace(summary, seats=tuple(seats))
