"""Reads a replay file, however it was saved, within fixed limits. It verifies nothing."""

import codecs
import gzip
import io
import re
import zlib
from collections.abc import Iterator
from datetime import datetime
from itertools import accumulate
from typing import Annotated, Any, Final, NamedTuple

import msgspec
from msgspec import Meta, Struct

from domain.kernel.errors import BadInput
from domain.match.chain import canonical
from domain.match.log import Entry
from domain.match.times import millis, moment
from domain.replay.record import Sealed
from domain.replay.writer import FORMAT, VERSION, FirstLine

MAX_BYTES: Final = 32 * 2**20
"""Of the file, and of what a gzip file unpacks to."""
MAX_LINE_BYTES: Final = 2**20
MAX_LINES: Final = 200_000
MAX_NESTING: Final = 32

_HEX: Final = re.compile(r"[0-9a-fA-F]{64}")
_STRING: Final = re.compile(rb'"(?:[^"\\]++|\\.)*+"?')
_NOT_BRACKETS: Final = bytes(byte for byte in range(256) if byte not in b"[]{}")
_WIDE_ENCODINGS: Final = (
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
)


class Replay(NamedTuple):
    first_line: FirstLine
    sealed: Sealed
    lines: list[int]
    """Where in the file the header stands, and then each entry."""


class _Envelope(Struct):
    seq: Annotated[int, Meta(ge=-(2**31), lt=2**31)]
    at: Annotated[datetime, Meta(tz=True)]
    type: Any
    digest: str


def read_replay(data: bytes) -> Replay:
    """Raises `BadInput`, with the line and the cause."""
    first, header, seed = None, b"", b""
    entries, numbers = [], []
    for number, line, is_last in _lines(_unpacked(data)):
        try:
            fields = _fields(line, is_last=is_last, is_first=first is None)
            if first is None:
                first = _first_line(fields)
                header, seed = canonical(first.match), _bytes("seed", first.seed)
            else:
                entries.append(_entry(fields))
        except (BadInput, msgspec.ValidationError) as error:
            raise BadInput(f"line {number}: {str(error)[:300]}") from None
        numbers.append(number)
    if first is None:
        raise BadInput("line 1: the file is empty")
    return Replay(first, Sealed(header, seed, entries, first.events), numbers)


def _unpacked(data: bytes) -> bytes:
    _check_size(data, "is")
    if data.startswith(b"\x1f\x8b"):
        data = _gunzipped(data)
    for marks, encoding in _WIDE_ENCODINGS:
        if data.startswith(marks):
            try:
                return data.decode(encoding).encode()
            except UnicodeError:
                raise BadInput(f"the file is damaged or cut-off {encoding.upper()}") from None
    return data.removeprefix(codecs.BOM_UTF8)


def _gunzipped(data: bytes) -> bytes:
    unpacked = bytearray()
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as file:
            while chunk := file.read1(2**16):
                unpacked += chunk
                _check_size(unpacked, "unpacks to")
    except (EOFError, OSError, zlib.error) as error:
        line = unpacked.count(b"\n") + 1
        cause = "cut off" if isinstance(error, EOFError) else f"damaged ({error})"
        raise BadInput(f"line {line}: the gzip file is {cause}") from None
    return bytes(unpacked)


def _check_size(data: bytes | bytearray, verb: str) -> None:
    if len(data) > MAX_BYTES:
        raise BadInput(f"the file {verb} more than the limit of {MAX_BYTES // 2**20} MiB")


def _lines(data: bytes) -> Iterator[tuple[int, bytes, bool]]:
    """Each line that is not blank: its number, its text and whether it is the last."""
    if max(data.count(b"\n"), data.count(b"\r")) > MAX_LINES:
        raise BadInput(f"the file has more than the limit of {MAX_LINES:,} lines")
    lines = data.rstrip().splitlines()
    for number, line in enumerate(lines, 1):
        if line := line.strip():
            yield number, line, number == len(lines)


def _fields(line: bytes, *, is_last: bool, is_first: bool) -> dict[str, Any]:
    if len(line) > MAX_LINE_BYTES:
        raise BadInput(f"longer than the limit of {MAX_LINE_BYTES // 2**20} MiB")
    if _is_too_deep(line):
        raise BadInput(f"nested deeper than the limit of {MAX_NESTING} levels")
    try:
        fields = msgspec.json.decode(line.decode())
    except UnicodeDecodeError:
        raise BadInput("not valid UTF-8; save the file as UTF-8") from None
    except msgspec.DecodeError as error:
        if is_last and line.startswith(b"{") and "truncated" in str(error):
            raise BadInput("the file is cut off in the middle of this line") from None
        kind = "not a Shiguan replay, which has" if is_first else "expected"
        raise BadInput(f"{kind} one JSON object on each line: {error}") from None
    if not isinstance(fields, dict):
        raise BadInput("expected a JSON object")
    return fields


def _is_too_deep(line: bytes) -> bool:
    if line.count(b"[") + line.count(b"{") <= MAX_NESTING:
        return False
    brackets = _STRING.sub(b"", line).translate(None, _NOT_BRACKETS)
    depths = accumulate(1 if bracket in b"[{" else -1 for bracket in brackets)
    return any(depth > MAX_NESTING for depth in depths)


def _first_line(fields: dict[str, Any]) -> FirstLine:
    if fields.get("format") != FORMAT:
        raise BadInput(f'not a Shiguan replay: the header lacks "format": "{FORMAT}"')
    version = fields.get("version")
    if type(version) is int and version > VERSION:
        raise BadInput(
            f"the file has format version {version}, newer than the version {VERSION} "
            "that this release reads: upgrade Shiguan"
        )
    first = msgspec.convert(fields, FirstLine)
    if not 0 <= first.events <= MAX_LINES:
        raise BadInput(f"events must be from 0 to the limit of {MAX_LINES:,}")
    return first


def _entry(fields: dict[str, Any]) -> Entry:
    envelope = msgspec.convert(fields, _Envelope)
    try:
        at = millis(envelope.at)
        exact = moment(at) == envelope.at
    except OverflowError:
        exact = False
    if not exact:
        raise BadInput("at must be a time in whole milliseconds, such as 2027-01-02T10:00:00.000Z")
    del fields["seq"], fields["at"], fields["digest"]
    return Entry(envelope.seq, at, canonical(fields), _bytes("digest", envelope.digest))


def _bytes(name: str, text: str) -> bytes:
    if not _HEX.fullmatch(text):
        raise BadInput(f"{name} must be 64 hexadecimal digits")
    return bytes.fromhex(text)
