"""Finished matches, played here or imported. Nothing here opens a match that is still running."""

import asyncio
from typing import NamedTuple

from msgspec.structs import replace

from domain.audit.audit import audit
from domain.audit.report import Failed, Report
from domain.replay.reader import read_replay
from domain.replay.record import Record, Sealed, open_record
from infra import imports
from infra.database import Database
from projections import ratings
from projections.answers import MatchSummary
from projections.projector import read_sealed
from projections.summary import summarize
from services.context import Context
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
        return Found(sealed, imported=False)
    if (file := await imports.read(db, match_id.lower())) is not None:
        return Found((await asyncio.to_thread(read_replay, file)).sealed, imported=True)
    raise NotFound("unknown_match", f"there is no match with the id {match_id[:80]!r}")


async def load_record(context: Context, match_id: str) -> Record:
    return await _opened((await load_sealed(context.db, match_id)).sealed)


async def _opened(sealed: Sealed) -> Record:
    try:
        return await asyncio.to_thread(open_record, sealed)
    except Failed as failed:
        raise Conflict("damaged_match", f"this match's log is damaged: {failed}") from None


async def audit_match(db: Database, match_id: str, receipts: list[str]) -> Report:
    sealed, imported = await load_sealed(db, match_id)
    return await asyncio.to_thread(audit, sealed, receipts, None if imported else match_id)


async def match_summary(db: Database, match_id: str) -> MatchSummary:
    """Made from the log, so it is there as soon as the match ends. Ratings follow."""
    sealed, imported = await load_sealed(db, match_id)
    record = await _opened(sealed)
    summary = await asyncio.to_thread(summarize, record, match_id, imported=imported)
    if not summary.rated:
        return summary
    figures = await ratings.after(db, match_id)
    seats = []
    for seat, member in zip(summary.seats, record.room.members, strict=True):
        rating, change = figures.get(member.player or "", (None, None))
        seats.append(replace(seat, rating=rating, rating_change=change))
    return replace(summary, seats=tuple(seats))
