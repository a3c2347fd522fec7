"""What is made of a finished match's log. A lane's process keeps the latest of it in memory."""

import gzip
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Concatenate, Final, TypeAlias

import msgspec

from domain.kernel.cards import OMNISCIENT, Viewer
from domain.kernel.texts import Language
from domain.match.deleted import in_language
from domain.replay.film import beliefs_of, film_of, odds_of
from domain.replay.record import Sealed
from domain.replay.transcript import transcript
from domain.replay.why import explain
from infra import deletions
from infra.database import Database
from services.errors import Invalid
from services.history.records import load_sealed, opened

Make: TypeAlias = Callable[Concatenate[Sealed, ...], bytes]

MAX_KEPT_BYTES: Final = 48 * 2**20
_BYTES_OF_A_KEY: Final = 1000

# Whatever writes a row gives it a new `xmin`, even with the triggers that guard the log off.
_VERSION: Final = """
    select xmin::text, (select count(*) || ' ' || sum(xmin::text::bigint) from events
                        where match_id = %(id)s)
    from matches where id = %(id)s and status = 'finished'
    union all select xmin::text, null from imports where id = lower(%(id)s)"""


class _Kept:
    def __init__(self) -> None:
        self._files: OrderedDict[Hashable, bytes] = OrderedDict()
        self._bytes = 0

    def get(self, key: Hashable) -> bytes | None:
        if key in self._files:
            self._files.move_to_end(key)
        return self._files.get(key)

    def add(self, key: Hashable, file: bytes) -> None:
        if len(file) <= MAX_KEPT_BYTES // 2:
            self._files[key] = file
            self._bytes += len(file) + _BYTES_OF_A_KEY
        while self._bytes > MAX_KEPT_BYTES:
            self._bytes -= len(self._files.popitem(last=False)[1]) + _BYTES_OF_A_KEY


_kept: Final = _Kept()


async def file_of(
    db: Database, match_id: str, packed: bool, make: Make, *arguments: Hashable
) -> bytes:
    """`make(sealed, *arguments)`. It is made again if the stored match was changed since, or
    a player in it deleted."""
    version = await db.fetch_all(_VERSION, {"id": match_id})
    key = (match_id, *version, await deletions.in_log_of(db, match_id), make, arguments)
    if (file := _kept.get(key)) is None:
        made = make((await load_sealed(db, match_id)).sealed, *arguments)
        file = gzip.compress(made, compresslevel=4, mtime=0)
        if version:
            _kept.add(key, file)
    return file if packed else gzip.decompress(file)


def transcript_file(sealed: Sealed, language: Language, viewer: Viewer) -> bytes:
    return in_language(transcript(opened(sealed), language, viewer), language).encode()


def explanation_file(sealed: Sealed, seq: int, language: Language, viewer: Viewer) -> bytes:
    return msgspec.json.encode(explain(opened(sealed), seq, language, viewer))


def film_file(sealed: Sealed, viewer: Viewer) -> bytes:
    record = opened(sealed)
    if not OMNISCIENT <= viewer <= record.setup.seats:
        raise Invalid("unknown_seat", f"this match has {record.setup.seats} seats")
    return msgspec.json.encode(film_of(record, [viewer]))


def beliefs_file(sealed: Sealed) -> bytes:
    return msgspec.json.encode(beliefs_of(opened(sealed)))


def odds_file(sealed: Sealed) -> bytes:
    return msgspec.json.encode(odds_of(opened(sealed)))
