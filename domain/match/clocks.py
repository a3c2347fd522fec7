"""How much time a decision gets, and when the next thing falls due."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import Any, Final, NamedTuple

from domain.kernel.events import Event
from domain.kernel.game import Game
from domain.match.events import TimeSetBack
from domain.match.feed import is_told_in_public
from domain.match.header import MAX_LIVE_SECONDS, Clock
from domain.match.state import State
from domain.match.timer import Timer
from domain.match.times import DAY, SECOND, Millis

LIVE_LIMIT: Final = MAX_LIVE_SECONDS * SECOND
"""A clock up to this long is played live, and allows for playback."""
SENTENCE_TIME: Final = 700
MAX_PLAYBACK: Final = 20 * SECOND
LIVE_LOBBY_LIFE: Final = DAY
LOBBY_LIFE: Final = 14 * DAY
RANDOMNESS_WAIT: Final = 30 * SECOND
SHORTEST_GRACE: Final = 300 * SECOND
MAX_IDLE: Final = 30 * DAY
"""How long a pause lasts at most, and how long a match without a clock waits."""
PACK_WAIT: Final = 15 * SECOND
"""How soon a worker looks again at a match that waits for a pack."""
JITTER: Final = 1500
"""The most by which a time may lie ahead of the clock without the clock having been set back."""


class Outage(NamedTuple):
    started: Millis
    ended: Millis


Outages = Sequence[Outage]
"""Oldest first."""


def is_ahead(at: Millis, now: Millis) -> bool:
    return at > now + JITTER


def limit(clock: Clock, *, outside_turn: bool) -> Millis | None:
    seconds = (clock.response_seconds if outside_turn else None) or clock.seconds
    return None if seconds is None else seconds * SECOND


def grace(clock: Clock) -> Millis:
    """How long the bots wait for the last people at a table to return."""
    return max(SHORTEST_GRACE, limit(clock, outside_turn=False) or 0)


def extended(timer: Timer, outages: Outages) -> Timer:
    """The timer after the time is given back during which the service was down."""
    first = bisect_right(outages, timer.since, key=lambda each: each.ended)
    for started, ended in outages[first:]:
        if started >= timer.deadline:
            break
        timer = timer.carried(max(started, timer.since), ended)
    return timer


def idle_timer(state: State, last_at: Millis) -> Timer:
    """Runs out for a share that never comes, a start that was set, a lobby that never fills, an
    endless pause, or people who never come back."""
    room = state.room
    if room.paused_at is not None:
        return Timer(room.paused_at, room.paused_at + MAX_IDLE)
    if room.status == "open":
        if room.awaits_randomness:
            return Timer(last_at, last_at + RANDOMNESS_WAIT)
        if room.terms.starts_at is not None:
            return Timer(room.terms.starts_at, room.terms.starts_at)
        return Timer(last_at, last_at + (LIVE_LOBBY_LIFE if room.clock.is_live else LOBBY_LIFE))
    # Rounded up to a day, so that most answers leave the store's index of deadlines alone.
    return Timer(last_at, (last_at + MAX_IDLE) // DAY * DAY + DAY)


def next_due(state: State, last_at: Millis, outages: Outages) -> Millis | None:
    room = state.room
    if room.status not in ("open", "playing"):
        return None
    if room.missing_pack is not None:
        return last_at + PACK_WAIT
    timers = [idle_timer(state, last_at)]
    if room.grace is not None:
        timers.append(room.grace.timer)
    if room.paused_at is None:
        timers += filter(None, (room.at(prompt.seat).timer for prompt in state.flow.prompts))
    return min(extended(timer, outages).deadline for timer in timers)


def played_back(game: Game[Any], until: Millis, event: Event, at: Millis) -> Millis:
    """When a client will have shown `event`. Only public sentences count: deadlines are seen."""
    if type(event) is TimeSetBack:
        return at
    if not is_told_in_public(game, event):
        return until
    return min(max(until, at) + SENTENCE_TIME, at + MAX_PLAYBACK)
