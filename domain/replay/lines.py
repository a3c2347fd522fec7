"""The lines of a file, however it was saved. Nothing is unpacked before it is asked for."""

import codecs
import io
import re
import zlib
from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import IO, Final

from domain.kernel.causes import Cause, because
from domain.kernel.decoding import decoded
from domain.kernel.errors import BadInput

MAX_LINE_BYTES: Final = 2**20
MAX_BLANK_LINES: Final = 200_000
MAX_GZIP_MEMBERS: Final = 200_000
"""An empty one takes time, and unpacks to nothing that another limit would count."""

_CHUNK: Final = 2**14
_OPENING: Final = re.compile(rb"(?:[^\n]{4})*[\0-\x7f]{4}|.{,4}", re.DOTALL)
"""The first line, as far as is at hand. No encoding splits a character after four ASCII bytes."""


def lines_of(data: bytes | IO[bytes], limit: int) -> Iterator[tuple[int, bytes]]:
    """Each line that is not blank, with its number. `limit` is for the file, packed or not."""
    file = io.BytesIO(data) if isinstance(data, bytes | bytearray) else data
    first = file.read(_CHUNK)
    chunks: Iterator[bytes] = chain([first], iter(partial(file.read, _CHUNK), b""))
    chunks = _limited(chunks, limit, because("file_too_large", n=limit // 2**20))
    if first.startswith(b"\x1f\x8b"):
        chunks = _limited(
            _gunzipped(chunks), limit, because("file_unpacks_too_large", n=limit // 2**20)
        )
    number = blanks = 0
    try:
        for line in _split(_as_utf8(chunks)):
            number += 1
            if len(line.rstrip(b"\r\n")) > MAX_LINE_BYTES:
                raise at_line(number, because("line_too_long", n=MAX_LINE_BYTES // 2**20))
            if text := line.strip():
                yield number, text
            elif (blanks := blanks + 1) > MAX_BLANK_LINES:
                raise BadInput(because("too_many_blank_lines", n=MAX_BLANK_LINES))
    except EOFError:
        raise at_line(number + 1, because("gzip_cut_off")) from None
    except zlib.error as error:
        raise at_line(number + 1, because("gzip_damaged", error=str(error))) from None


def at_line(number: int, cause: Cause | str) -> BadInput:
    return BadInput(because("at_line", line=number, cause=cause))


def _gunzipped(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """`gzip.GzipFile` reads names and padding a byte at a time, and any number of members."""
    packed = b""
    for _ in range(MAX_GZIP_MEMBERS):
        member = zlib.decompressobj(wbits=31)
        while not member.eof:
            packed = packed or next(chunks, b"")
            if piece := member.decompress(packed, _CHUNK):
                yield piece
            elif not (packed or member.eof):
                raise EOFError
            packed = member.unconsumed_tail
        unpadded = (chunk.lstrip(b"\0") for chunk in chain([member.unused_data], chunks))
        if not (packed := next(filter(None, unpadded), b"")):
            return
    raise BadInput(because("too_many_gzip_members", n=MAX_GZIP_MEMBERS))


def _limited(chunks: Iterator[bytes], limit: int, beyond: Cause) -> Iterator[bytes]:
    size = 0
    for chunk in chunks:
        if (size := size + len(chunk)) > limit:
            raise BadInput(beyond)
        yield chunk


def _as_utf8(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """A file is too large to decode at once, so its opening speaks for the rest."""
    first = b""
    while len(first) < len(codecs.BOM_UTF32) and (chunk := next(chunks, b"")):
        first += chunk
    opening = decoded(next(_OPENING.finditer(first))[0])
    if opening is None or opening.encoding == "utf_8":
        # Left as it is, so that the reader can name the line that is not UTF-8.
        yield from chain([first.removeprefix(codecs.BOM_UTF8)], chunks)
        return
    try:
        yield from map(str.encode, codecs.iterdecode(chain([first], chunks), opening.encoding))
    except UnicodeError:
        encoding = opening.encoding.upper().replace("_", "-")
        raise BadInput(because("text_damaged", encoding=encoding)) from None


def _split(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """With their ends. A line that is too long is given as soon as that shows."""
    begun = bytearray()
    for chunk in chunks:
        may_end = begun.endswith(b"\r") or b"\n" in chunk or b"\r" in chunk
        begun += chunk
        if may_end or len(begun) > MAX_LINE_BYTES:
            lines = bytes(begun).splitlines(keepends=True)
            # A CR may be half of a CRLF.
            goes_on = not lines[-1].endswith(b"\n") and len(lines[-1]) <= MAX_LINE_BYTES + 1
            begun = bytearray(lines.pop() if goes_on else b"")
            yield from lines
    if begun:
        yield bytes(begun)
