"""The replay of a game that was played in memory, with no room and no clock."""

import hmac
from collections.abc import Sequence
from typing import Any, Final

from domain.kernel.events import Event
from domain.kernel.game import Game, Setup
from domain.kernel.randomness import commitment, permutation
from domain.match.chain import first_digest
from domain.match.events import Joined, Started
from domain.match.header import Header
from domain.match.log import encode_header, seal
from domain.match.seating import SEATING_COUNTER
from domain.match.times import Millis, iso
from domain.replay.record import Sealed
from domain.replay.writer import write_replay

_NO_TIME: Final[Millis] = 0


def replay_of(
    game: Game[Any], setup: Setup, seed: bytes, events: Sequence[Event], kinds: Sequence[str]
) -> bytes:
    """A file that verifies, and is the same on each run. `kinds` has each seat's kind of bot."""
    seating = [index + 1 for index in permutation(seed, SEATING_COUNTER, setup.seats)]
    guests = setup.seats - setup.house_bots
    arrivals = [
        Joined(member, f"{kinds[seat - 1]} {seat}", bot=kinds[seat - 1], house=member > guests)
        for member, seat in sorted((member, seat) for seat, member in enumerate(seating, 1))
    ]
    match_id = hmac.digest(seed, b"id:" + game.id.encode(), "sha256")[:12].hex()
    header = encode_header(
        Header(id=match_id, setup=setup, commitment=commitment(seed), created_at=iso(_NO_TIME))
    )
    log = [*arrivals, Started(tuple(seating)), *events]
    entries = seal(seed, 0, first_digest(seed, header), _NO_TIME, log)
    return write_replay(Sealed(header, seed, entries, len(entries)))
