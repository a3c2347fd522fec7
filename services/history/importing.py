"""Takes in a replay from elsewhere, once it has passed its audit."""

import asyncio
import gzip
from typing import Final

from msgspec import Struct

from domain.audit.audit import verify
from domain.audit.report import Caveat, Report
from domain.replay.reader import Replay, read_replay
from domain.replay.writer import write_replay
from infra import imports, players
from infra.database import Database
from services.errors import Invalid, TooLarge

MAX_BYTES_PER_PLAYER: Final = 64 * 2**20
"""Of uploads, as stored: a few hundred matches."""


class Imported(Struct, frozen=True):
    id: str
    """The replay's final digest."""
    created: bool
    """False if the same match had been imported before."""
    caveats: list[Caveat]


async def keep(
    db: Database, replay: Replay, report: Report, uploader: str | None = None
) -> Imported:
    """`report` is the replay's audit. The file is kept in its clean form."""
    if not report.ok:
        raise Invalid("replay_not_verified", str(report.problems[0]))
    packed = await asyncio.to_thread(lambda: gzip.compress(write_replay(replay.sealed), 6, mtime=0))
    async with db.transaction() as connection:
        if uploader is not None:
            # One player's uploads take turns, so that each counts those before it.
            await players.lock_account(connection, uploader)
        created = await imports.insert(connection, report.digest, packed, uploader)
        if (
            created
            and uploader is not None
            and await imports.bytes_uploaded(connection, uploader) > MAX_BYTES_PER_PLAYER
        ):
            detail = f"your uploads would pass the limit of {MAX_BYTES_PER_PLAYER // 2**20} MiB"
            raise TooLarge("too_many_imports", detail)
    return Imported(report.digest, created, report.caveats)


async def upload(db: Database, file: bytes, uploader: str) -> Imported:
    replay = await asyncio.to_thread(read_replay, file)
    return await keep(db, replay, await asyncio.to_thread(verify, replay), uploader)
