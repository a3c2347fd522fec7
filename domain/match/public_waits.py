"""Whom a spectator sees a table wait for. Nothing here may differ with a secret prompt, a standing
order or a takeover that others have yet to see."""

from collections.abc import Iterator
from typing import Final, Literal, NamedTuple

from msgspec import Struct

from domain.kernel.cards import SPECTATOR, Seat
from domain.kernel.events import Answered, Asked, Awaited, Decided, Forked
from domain.match import clocks
from domain.match.events import GraceBegan, PackReturned, Resumed
from domain.match.feed import see_in_match
from domain.match.head import grace_prompt
from domain.match.match import Match
from domain.match.state import State
from domain.match.timer import Timer
from domain.match.times import MINUTE, Millis

SLOW_LIMIT: Final = 60 * MINUTE
"""From a clock this long, people leave the table between their moves."""
SLOW_PATIENCE: Final = MINUTE
CLOCKLESS_PATIENCE: Final = 10 * MINUTE
"""Without a clock, only the wait itself shows that a table is not played live."""
STILL_THERE: Final = 5 * MINUTE
"""Whoever is asked again this soon after their answer has seen it."""
_FRESH_STARTS: Final = (Forked, GraceBegan, PackReturned, Resumed)


class PublicWait(NamedTuple):
    seat: Seat
    player: str
    prompt: str
    """Only for comparing: its number counts the seat's secret prompts too."""
    timer: Timer | None
    patience: Millis | None
    """How long it lasts before a group hears of it. None for a live clock."""


class Beginnings(NamedTuple):
    wait: Millis
    spell: Millis
    """Of the unbroken run of this seat's waits that it belongs to."""


class GroupNotice(Struct, frozen=True, omit_defaults=True, gc=False):
    kind: Literal["started", "look", "ended"]
    """A `look` has a worker see whom the table then waits for."""
    due_at: Millis
    club: str | None


def public_waits(state: State) -> list[PublicWait]:
    room = state.room
    if room.status != "playing" or room.paused_at is not None or room.missing_pack is not None:
        return []
    if (grace := room.grace) is not None:
        patience = _patience(clocks.limit(room.clock, outside_turn=False))
        return [
            PublicWait(seat, player, grace_prompt(seat, grace.timer), grace.timer, patience)
            for seat in grace.seats
            if not room.at(seat).conceded and (player := room.at(seat).player) is not None
        ]
    waits = []
    for prompt in state.flow.prompts:
        member = room.at(prompt.seat)
        if not prompt.secret and member.seems_present and member.player is not None:
            allowed = clocks.limit(room.clock, outside_turn=state.is_outside_turn(prompt.seat))
            waits.append(
                PublicWait(prompt.seat, member.player, prompt.id, member.timer, _patience(allowed))
            )
    return sorted(waits, key=lambda wait: wait.seat)


def _patience(allowed: Millis | None) -> Millis | None:
    if allowed is None:
        return CLOCKLESS_PATIENCE
    return SLOW_PATIENCE if allowed >= SLOW_LIMIT else None


def beginnings(match: Match, seat: Seat) -> Beginnings:
    """Of a seat's present public wait, read backwards from what a spectator was shown."""
    asked_at: list[Millis] = []
    is_in_a_wait = True
    for at, event in zip(reversed(match.times), reversed(match.events), strict=True):
        if not is_in_a_wait and asked_at[-1] - at > STILL_THERE:
            break
        if isinstance(event, _FRESH_STARTS):
            asked_at.append(at)
            break
        if type(event) is Asked or type(event) is Answered:
            seen = see_in_match(match.game, event, SPECTATOR)
            if type(seen) is Awaited and seen.seat == seat:
                asked_at.append(at)
                is_in_a_wait = False
            elif type(seen) is Decided and seen.seat == seat:
                is_in_a_wait = True
    return Beginnings(asked_at[0], asked_at[-1])


def group_notices_between(before: State, after: State, now: Millis) -> Iterator[GroupNotice]:
    was, room = before.room, after.room
    club = room.terms.club
    if room.status != was.status:
        yield GroupNotice("started" if room.status == "playing" else "ended", now, club)
    waits = {(wait.player, wait.prompt) for wait in public_waits(after) if wait.patience}
    # A later deadline needs no look of its own, and may be logged along with a secret event.
    if waits and (
        room.clock != was.clock
        or waits - {(wait.player, wait.prompt) for wait in public_waits(before)}
    ):
        yield GroupNotice("look", now + SLOW_PATIENCE, club)
