"""Takes in a replay from elsewhere, once it has passed its audit."""

import gzip
from typing import Final, NamedTuple

from msgspec import Struct

from domain.audit.audit import verify
from domain.audit.report import Caveat, Report
from domain.replay.reader import Replay, read_replay
from domain.replay.writer import write_replay
from infra import imports, players
from infra.database import Database
from services.errors import Invalid, TooLarge

MAX_UPLOAD_BYTES: Final = 64 * 2**20
"""Of one file, packed or not. The operator's `replay import` takes all that the reader does."""
MAX_BYTES_PER_PLAYER: Final = 64 * 2**20
"""Of uploads, as stored: a few hundred matches."""


class Imported(Struct, frozen=True):
    id: str
    """The replay's final digest."""
    created: bool
    """False if the same match had been imported before."""
    caveats: list[Caveat]


class Checked(NamedTuple):
    digest: str
    packed: bytes
    """The file in its clean form."""
    caveats: list[Caveat]


def checked(replay: Replay, report: Report) -> Checked:
    """`report` is the replay's audit."""
    if not report.ok:
        raise Invalid("replay_not_verified", report.problems[0].located)
    packed = gzip.compress(write_replay(replay.sealed), 6, mtime=0)
    return Checked(report.digest, packed, report.caveats)


async def check_upload(_: Database, file: bytes) -> Checked:
    replay = read_replay(file, MAX_UPLOAD_BYTES)
    return checked(replay, verify(replay))


async def keep(db: Database, replay: Checked, uploader: str | None = None) -> Imported:
    async with db.transaction() as connection:
        if uploader is not None:
            # One player's uploads take turns, so that each counts those before it.
            await players.lock_account(connection, uploader)
        created = await imports.insert(connection, replay.digest, replay.packed, uploader)
        if (
            created
            and uploader is not None
            and await imports.bytes_uploaded(connection, uploader) > MAX_BYTES_PER_PLAYER
        ):
            detail = f"your uploads would pass the limit of {MAX_BYTES_PER_PLAYER // 2**20} MiB"
            raise TooLarge("too_many_imports", detail)
    return Imported(replay.digest, created, replay.caveats)
