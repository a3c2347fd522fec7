"""What a fork takes over from a finished match."""

from bisect import bisect_right
from typing import Final, NamedTuple

from domain.kernel.causes import because
from domain.kernel.errors import BadInput, Explained
from domain.kernel.events import Answered, Checkpoint, Event, Forked
from domain.kernel.game import Setup
from domain.kernel.packs import MissingPack
from domain.kernel.play import Play
from domain.match.chain import canonical_event
from domain.match.header import Fork
from domain.replay.record import Record

MAX_EVENTS: Final = 50_000
MAX_BYTES: Final = 8 * 2**20


class CannotFork(Explained):
    """These rules cannot play on from there."""


class Inheritance(NamedTuple):
    setup: Setup
    fork: Fork
    bodies: list[bytes]
    """The rules' events up to where prompts stand open, as the fork stores them."""


def inheritance(record: Record, parent: str, at: int, *, shuffled: bool) -> Inheritance:
    """`parent` is the id that `record` goes by. Raises `BadInput`, `MissingPack`, `CannotFork`."""
    if not 1 <= at <= len(record.events):
        raise BadInput(because("fork_out_of_range", n=len(record.events)))
    if (lacking := record.game.lacks(record.setup)) is not None:
        raise MissingPack(lacking)
    events = [event for _, event in record.played[: _cut(record, at)]]
    bodies = list(map(canonical_event, events[: MAX_EVENTS + 1]))
    if len(bodies) > MAX_EVENTS or sum(map(len, bodies)) > MAX_BYTES:
        raise BadInput(because("fork_too_long", n=MAX_EVENTS, size=MAX_BYTES // 2**20))
    _require_playable(record, events)
    fork = Fork(parent, record.digest, at, len(events), shuffled)
    return Inheritance(record.setup, fork, bodies)


def waits_in(record: Record) -> list[int]:
    """For each point at which prompts stand open, how many of the rules' events lead to it."""
    played = record.played
    waits = [index for index, (_, event) in enumerate(played) if type(event) in (Answered, Forked)]
    if record.dissolved is not None:
        waits.append(len(played) - 1)
    return waits


def _cut(record: Record, at: int) -> int:
    """How many of the rules' events lead to the first wait after `at`, or else to the last."""
    played, waits = record.played, waits_in(record)
    if not waits:
        raise CannotFork(because("fork_without_decision"))
    first_after = bisect_right(waits, at, key=lambda index: played[index][0])
    return waits[min(first_after, len(waits) - 1)]


def _require_playable(record: Record, events: list[Event]) -> None:
    game = record.game
    revision = next((x.revision for x in reversed(events) if type(x) is Checkpoint), 0)
    if not game.oldest_revision <= revision <= game.revision:
        raise CannotFork(because("fork_under_other_rules", n=revision))
    try:
        play = Play(game, record.setup, record.seed, [*events, Forked()], strict=True)
    except Exception:
        # Rules that once failed here, or a damaged log, can raise anything.
        play = None
    if play is None or not play.flow.prompts or play.take_events():
        raise CannotFork(because("fork_not_reached"))
