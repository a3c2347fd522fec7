"""Reads a replay file within fixed limits. It checks each line before it unpacks the next."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime
from typing import IO, Annotated, Final, NamedTuple, TypeVar

import msgspec
from msgspec import Meta, Raw, Struct

from domain.audit.report import Failed
from domain.kernel.causes import because, misfit
from domain.kernel.errors import BadInput
from domain.kernel.events import Event
from domain.kernel.randomness import commitment
from domain.match.chain import canonical, canonical_event, first_digest, next_digest
from domain.match.log import Entry, event_decoder
from domain.match.times import iso, millis, moment
from domain.replay.lines import at_line, lines_of
from domain.replay.record import Sealed, decode
from domain.replay.writer import FORMAT, VERSION, FirstLine

ParsedT = TypeVar("ParsedT")

MAX_BYTES: Final = 512 * 2**20
"""Of the file, and of what a gzip file unpacks to."""
MAX_UNKNOWN_BYTES: Final = 32 * 2**20
"""Of fields that this release does not know, which it carries along."""
MAX_VALUES: Final = 200_000
"""In one line, and in all of a file's unknown fields. Each takes far longer than a byte of text."""
MAX_EVENTS: Final = 4_000_000
MAX_NESTING: Final = 32
REPORTED_BYTES: Final = 2 * 2**20
REPORTED_LINE_BYTES: Final = 2**14
"""A file that is known to fail is read on, for a full report, only while it is of ordinary size."""

_FEW: Final = 8
_HEX: Final = re.compile(r"[0-9a-fA-F]{64}")
_STRING: Final = re.compile(rb'"(?:[^"\\]++|\\.)*+"?')
_AS_SQUARE: Final = bytes.maketrans(b"{}", b"[]")
_NOT_BRACKETS: Final = bytes(byte for byte in range(256) if byte not in b"[]{}")


class Replay(NamedTuple):
    first_line: FirstLine
    sealed: Sealed
    lines: list[int]
    """Where in the file the header stands, and then each entry."""
    is_whole: bool = True
    """False if the rest was left unread, after a line that fails the audit."""


class _Kind(Struct):
    format: Raw = Raw(b"null")
    version: Raw = Raw(b"null")


class _Envelope(Struct):
    seq: Annotated[int, Meta(ge=-(2**31), lt=2**31)]
    at: Annotated[datetime, Meta(tz=True)]
    type: Raw
    digest: str


class Reading:
    """A file's header, and its entries as they are asked for. Raises `BadInput`."""

    def __init__(self, data: bytes | IO[bytes], limit: int = MAX_BYTES) -> None:
        self._lines = lines_of(data, limit)
        self.numbers: list[int] = []
        self.is_sound = True
        """So far. Once it is false, the audit is sure to fail at or before the latest line."""
        self.is_whole = False
        number, line = next(self._lines, (1, b""))
        if not line:
            raise at_line(1, because("file_empty"))
        self.first_line, self.header, self.seed = self._parsed(number, line, _opening)
        self._size, self._unknown_bytes, self._unknown_values = len(line), 0, 0
        self._digest = first_digest(self.seed, self.header)
        self._decode = _decoder_for(self.header, self.seed)
        self.is_sound = self._decode is not None

    def __iter__(self) -> Iterator[Entry]:
        try:
            for number, line in self._lines:
                self._size += len(line)
                is_ordinary = self._size <= REPORTED_BYTES and len(line) <= REPORTED_LINE_BYTES
                if not (self.is_sound or is_ordinary):
                    return
                entry = self._parsed(number, line, _entry)
                self.is_sound = self.is_sound and self._follows(entry)
                yield entry
        except BadInput:
            # Otherwise an earlier line is the first bad one.
            if self.is_sound:
                raise
        else:
            self.is_whole = True

    def _parsed(self, number: int, line: bytes, parse: Callable[[bytes], ParsedT]) -> ParsedT:
        try:
            self._check_syntax(line)
            parsed = parse(line)
        except BadInput as error:
            raise at_line(number, error.cause) from None
        except msgspec.DecodeError as error:
            raise at_line(number, misfit(str(error)[:300])) from None
        self.numbers.append(number)
        return parsed

    def _check_syntax(self, line: bytes) -> None:
        """It builds none of the line's values."""
        if _is_too_deep(line):
            raise BadInput(because("nested_too_deep", n=MAX_NESTING))
        if len(line) > MAX_VALUES and _values_in(line) > MAX_VALUES:
            raise BadInput(because("too_many_values", n=MAX_VALUES))
        try:
            msgspec.json.decode(line.decode(), type=Raw)
        except UnicodeDecodeError:
            raise BadInput(because("not_utf8")) from None
        except msgspec.DecodeError as error:
            if line.startswith(b"{") and _is_left_open(line) and self._is_at_end():
                raise BadInput(because("line_cut_off")) from None
            if self.numbers:
                raise BadInput(because("line_not_json", error=str(error))) from None
            raise BadInput(because("not_json_lines", error=str(error))) from None
        if not line.startswith(b"{"):
            raise BadInput(because("line_not_object"))

    def _is_at_end(self) -> bool:
        with suppress(BadInput):
            return next(self._lines, None) is None
        return False

    def _follows(self, entry: Entry) -> bool:
        seq = len(self.numbers) - 1
        self._digest = next_digest(self.seed, self._digest, seq, iso(entry.at), entry.body)
        if (entry.seq, entry.digest) != (seq, self._digest) or seq > self.first_line.events:
            return False
        assert self._decode is not None, "a file whose header cannot be read is not sound"
        try:
            event = self._decode(entry.body)
        except msgspec.DecodeError:
            return False
        if (known := canonical_event(event)) != entry.body:
            self._count_unknown(entry.body, known)
        return True

    def _count_unknown(self, body: bytes, known: bytes) -> None:
        self._unknown_bytes += len(body) - len(known)
        # A later release may well add a few fields to every event.
        self._unknown_values += max(0, _values_in(body) - _values_in(known) - _FEW)
        if self._unknown_bytes > MAX_UNKNOWN_BYTES or self._unknown_values > MAX_VALUES:
            size = MAX_UNKNOWN_BYTES // 2**20
            cause = because("too_many_unknown_fields", n=size, values=MAX_VALUES)
            raise at_line(self.numbers[-1], cause)


def read_replay(data: bytes | IO[bytes], limit: int = MAX_BYTES) -> Replay:
    """Raises `BadInput`, with the line and the cause. A file that was altered is for `verify`."""
    reading = Reading(data, limit)
    sealed = Sealed(reading.header, reading.seed, list(reading), reading.first_line.events)
    return Replay(reading.first_line, sealed, reading.numbers, reading.is_whole)


def _values_in(text: bytes) -> int:
    """About as many: every value but the outermost follows one of these."""
    return sum(map(_STRING.sub(b"", text).count, (b",", b"[", b"{")))


def _is_too_deep(line: bytes) -> bool:
    if line.count(b"[") + line.count(b"{") <= MAX_NESTING:
        return False
    brackets = _STRING.sub(b"", line).translate(_AS_SQUARE, _NOT_BRACKETS)
    for _ in range(MAX_NESTING):
        brackets = brackets.replace(b"[]", b"")
    return b"[]" in brackets or brackets.count(b"[") > MAX_NESTING


def _is_left_open(line: bytes) -> bool:
    brackets = _STRING.sub(b"", line).translate(_AS_SQUARE, _NOT_BRACKETS)
    return brackets.count(b"[") > brackets.count(b"]")


def _opening(line: bytes) -> tuple[FirstLine, bytes, bytes]:
    """The first line, and the header and seed in it."""
    kind = msgspec.json.decode(line, type=_Kind)
    if _scalar(kind.format) != FORMAT:
        raise BadInput(because("format_missing", format=FORMAT))
    version = _scalar(kind.version)
    if type(version) is int and version > VERSION:
        raise BadInput(because("newer_format", theirs=version, ours=VERSION))
    first = msgspec.json.decode(line, type=FirstLine)
    if not 0 <= first.events <= MAX_EVENTS:
        raise BadInput(because("too_many_events", n=MAX_EVENTS))
    return first, canonical(first.match), _bytes("seed", first.seed)


def _scalar(raw: Raw) -> object:
    with suppress(msgspec.ValidationError):
        return msgspec.json.decode(raw, type=str | int)
    return None


def _decoder_for(header: bytes, seed: bytes) -> Callable[[bytes], Event] | None:
    """None if the header and the seed fail the audit by themselves."""
    try:
        record, _ = decode(Sealed(header, seed, [], 0))
    except Failed:
        return None
    return event_decoder(record.game) if commitment(seed) == record.header.commitment else None


def _entry(line: bytes) -> Entry:
    envelope = msgspec.json.decode(line, type=_Envelope)
    try:
        at = millis(envelope.at)
        exact = moment(at) == envelope.at
    except OverflowError:
        exact = False
    if not exact:
        raise BadInput(because("bad_event_time"))
    digest, fields = _bytes("digest", envelope.digest), msgspec.json.decode(line)
    del fields["seq"], fields["at"], fields["digest"]
    return Entry(envelope.seq, at, canonical(fields), digest)


def _bytes(name: str, text: str) -> bytes:
    if not _HEX.fullmatch(text):
        raise BadInput(because("field_not_hex", name=name))
    return bytes.fromhex(text)
