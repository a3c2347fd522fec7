"""Writes a replay file. The same match always gives the same bytes."""

from contextlib import suppress
from typing import Any, Final, Literal, TypeAlias

import msgspec
from msgspec import Struct

from domain.audit.report import Failed
from domain.kernel.cards import Seat
from domain.kernel.errors import BadInput
from domain.match.chain import canonical
from domain.match.header import NO_TERMS
from domain.match.log import Entry
from domain.match.times import iso
from domain.replay.record import Sealed, decode

Version: TypeAlias = Literal[1, 2, 3, 4, 5, 6, 7, 8]

FORMAT: Final = "shiguan-replay"
VERSION: Final = 8
"""The newest. A file claims the oldest that has all that is in it, so that an old match keeps
its bytes, and an old release refuses a new match by its version."""
_NEW_IN: Final[dict[Version, set[str]]] = {
    2: {"key_logged", "randomness_added", "randomness_missed", "time_set_back"},
    3: {"grace_began", "grace_ended", "proposal_lapsed", "renamed"},
    4: {"contested", "pack_missed", "pack_returned"},
    5: {"cards_seen", "form_taken", "forms_drawn"},
    6: {
        *("bid", "stake_set", "generals_offered", "general_picked", "partner_chosen"),
        *("generals_laid", "general_drafted", "lined_up"),
    },
    7: {"hours_set", "vacation_set", "seat_offered", "substituted", "dissolved"},
    8: {"forked"},
}
_WITH_PACK_RECORDS: Final = 4
_WITH_TERMS: Final = 7

_encode: Final = msgspec.json.Encoder().encode


class Player(Struct, frozen=True, forbid_unknown_fields=True):
    seat: Seat
    name: str
    bot: str | None = None


class FirstLine(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The header of a replay. The chain starts from `match`; the rest must agree with the log."""

    format: Literal["shiguan-replay"]
    version: Version
    game: str
    options: dict[str, Any]
    players: list[Player]
    seed: str
    commitment: str
    events: int
    digest: str
    match: dict[str, Any]


def first_line(sealed: Sealed) -> FirstLine:
    """A damaged match is still written out, with blanks for what cannot be read."""
    game, options, commitment = "", {}, ""
    version: Version = 1
    players: list[Player] = []
    with suppress(Failed):
        record, _ = decode(sealed)
        game, options = record.setup.game, record.setup.options
        commitment = record.header.commitment
        tags = {event.__struct_config__.tag for event in record.events}
        claims = [number for number, new in _NEW_IN.items() if new & tags]
        if record.setup.packs:
            claims.append(_WITH_PACK_RECORDS)
        if record.header.terms != NO_TERMS:
            claims.append(_WITH_TERMS)
        version = max([version, *claims])
        players = [Player(seat.seat, seat.name, seat.bot) for seat in record.seats]
    return FirstLine(
        format=FORMAT,
        version=version,
        game=game,
        options=options,
        players=players,
        seed=sealed.seed.hex(),
        commitment=commitment,
        events=sealed.length,
        digest=sealed.entries[-1].digest.hex() if sealed.entries else "",
        match=msgspec.json.decode(sealed.header),
    )


def write_replay(sealed: Sealed) -> bytes:
    return b"\n".join([_encode(first_line(sealed)), *map(_line, sealed.entries), b""])


def _line(entry: Entry) -> bytes:
    """In canonical form. What only damage could have stored is written as it stands."""
    try:
        body = canonical(msgspec.json.decode(entry.body))
    except (BadInput, msgspec.DecodeError, RecursionError):
        body = b" ".join(entry.body.splitlines())
    try:
        at = iso(entry.at).encode()
    except OverflowError:
        at = b"%d" % entry.at
    fields = body[1:-1] if body.startswith(b'{"') else b'"type":null,"stored":' + body
    digest = entry.digest.hex().encode()
    return b'{"seq":%d,"at":"%b",%b,"digest":"%b"}' % (entry.seq, at, fields, digest)
