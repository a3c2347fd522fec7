"""What a match in progress remembers beyond a scenario's keys, packed into one string.

It is a stored format: a field may be added with a default, and none may change.
"""

import base64
import zlib
from typing import Any, Final

import msgspec
from msgspec import Raw, Struct

from domain.kernel.causes import because
from domain.kernel.errors import BadInput
from domain.kernel.game import PackRecord

MAX_UNPACKED_BYTES: Final = 1024 * 1024


class Memory(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, kw_only=True):
    game: str
    revision: int
    packs: tuple[PackRecord, ...] = ()
    """Without their catalogs."""
    deck: dict[str, Any] | None = None
    asked: tuple[int, ...]
    randomized: int = 0
    shuffles: dict[int, tuple[int, ...]] = {}
    """Those that the match made between the table and the end of the steps."""
    forks: tuple[tuple[int, tuple[int, ...]], ...] = ()
    """After so many answers, a fork shuffled these places of the draw pile."""
    keys: tuple[int, ...] = ()
    """The cards in the order in which the file names them, which tells twins apart."""
    ids: tuple[int, ...] = ()
    """Each card's present id, by key."""
    issued: int = 0
    table: Raw = Raw(b"null")
    """The game's own part."""

    def packed(self) -> str:
        return base64.urlsafe_b64encode(zlib.compress(msgspec.json.encode(self), 9)).decode()


def unpacked(value: object) -> Memory:
    try:
        stream = zlib.decompressobj()
        content = stream.decompress(base64.urlsafe_b64decode(str(value)), MAX_UNPACKED_BYTES)
        if stream.eof:
            return msgspec.json.decode(content, type=Memory)
    except (ValueError, zlib.error, RecursionError):
        pass
    raise damaged()


def damaged() -> BadInput:
    return BadInput(because("memory_damaged"))
