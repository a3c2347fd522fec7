"""A match as it is stored: a header, then entries that each hold one event."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, reduce
from operator import or_
from typing import Any, NamedTuple

import msgspec

from domain.kernel.events import KERNEL_EVENTS, Event
from domain.kernel.game import Game
from domain.match.chain import canonical, canonical_event, next_digest
from domain.match.events import ROOM_EVENTS
from domain.match.header import NO_TERMS, Header
from domain.match.times import Millis, iso


class Entry(NamedTuple):
    seq: int
    """Counts every event from 1. It would betray secret ones, so no viewer gets it in play."""
    at: Millis
    body: bytes
    """The event's JSON as stored, which is what the digest covers."""
    digest: bytes


def encode_header(header: Header) -> bytes:
    # Only the default itself is left out, and not a value that equals it.
    if header.terms == NO_TERMS:
        header = msgspec.structs.replace(header, terms=NO_TERMS)
    return canonical(msgspec.to_builtins(header))


def decode_header(body: bytes) -> Header:
    return msgspec.json.decode(body, type=Header)


def event_types(game: Game[Any]) -> tuple[type[Event], ...]:
    """Every type that a log of this game may hold."""
    return (*ROOM_EVENTS, *KERNEL_EVENTS, *game.event_types)


def event_decoder(game: Game[Any]) -> Callable[[bytes], Event]:
    """Decodes an entry's body. It raises `msgspec.DecodeError`."""
    return _decoder(event_types(game))


def is_of_unknown_type(game: Game[Any], body: bytes) -> bool:
    """Whether an entry's body names a type of event that this release does not have."""
    fields = msgspec.json.decode(body)
    tag = fields.get("type") if isinstance(fields, dict) else None
    known = {each.__struct_config__.tag for each in event_types(game)}
    return isinstance(tag, str) and tag not in known


@cache
def _decoder(types: tuple[type[Event], ...]) -> Callable[[bytes], Event]:
    return msgspec.json.Decoder(reduce(or_, types)).decode


def seal(seed: bytes, seq: int, digest: bytes, at: Millis, events: Iterable[Event]) -> list[Entry]:
    """The entries for `events`, after the entry with this `seq` and `digest`."""
    return list(chained(seed, seq, digest, at, map(canonical_event, events)))


def chained(
    seed: bytes, seq: int, digest: bytes, at: Millis, bodies: Iterable[bytes]
) -> Iterator[Entry]:
    when = iso(at)
    for body in bodies:
        seq += 1
        digest = next_digest(seed, digest, seq, when, body)
        yield Entry(seq, at, body, digest)
