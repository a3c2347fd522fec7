"""The summary of a match that is stored beside its log, so that lists and sweeps fold nothing."""

from collections.abc import Iterator
from typing import Final, Literal, NamedTuple

from msgspec import Struct

from domain.match import clocks
from domain.match.clocks import Outages
from domain.match.header import Clock
from domain.match.room import Room, Status
from domain.match.state import State
from domain.match.timer import Timer
from domain.match.times import Millis

REMINDER_SHARE: Final = 0.8


class RosterMember(Struct, frozen=True, omit_defaults=True, gc=False):
    name: str
    player: str | None = None
    bot: str | None = None
    conceded: bool = False


class Roster(Struct, frozen=True, gc=False):
    members: list[RosterMember]
    clock: Clock
    paused: bool
    missing_pack: str | None = None


class Waiting(Struct, frozen=True, omit_defaults=True, gc=False):
    player: str
    prompt: str
    timer: Timer | None = None
    public: bool = False
    """Spectators see the prompt and its deadline."""


class Head(NamedTuple):
    status: Status
    roster: Roster
    waiting: list[Waiting]
    needs_bot: bool
    due_at: Millis | None
    attended: bool
    """Some person still plays here, and so waits whenever a bot is to move."""


class Notice(Struct, frozen=True, omit_defaults=True, gc=False):
    player: str
    kind: Literal["started", "waiting", "reminder", "ended"]
    due_at: Millis
    prompt: str | None = None
    deadline: Millis | None = None


def head_of(state: State, last_at: Millis, outages: Outages) -> Head:
    room = state.room
    return Head(
        room.status,
        roster_of(room),
        waiting_in(state),
        bool(state.prompts_for("bot")),
        clocks.next_due(state, last_at, outages),
        room.is_attended,
    )


def roster_of(room: Room) -> Roster:
    members = [RosterMember(m.name, m.player, m.bot, m.conceded) for m in room.members]
    return Roster(members, room.clock, room.paused_at is not None, room.missing_pack)


def waiting_in(state: State) -> list[Waiting]:
    """A match that is paused, or lacks a pack, waits for nobody."""
    room = state.room
    if room.paused_at is not None or room.missing_pack is not None:
        return []
    waiting = [
        Waiting(member.player, prompt.id, member.timer, member.seems_present and not prompt.secret)
        for prompt in state.prompts_for("ask")
        if (member := room.at(prompt.seat)).player is not None
    ]
    if room.grace is not None:
        timer = room.grace.timer
        waiting += [
            Waiting(player, grace_prompt(seat, timer), timer, public=True)
            for seat in room.grace.seats
            if not room.at(seat).conceded
            if (player := room.at(seat).player) is not None
        ]
    return waiting


def grace_prompt(seat: int, timer: Timer) -> str:
    """What stands for a prompt's id while the bots wait for a seat's return."""
    return f"{seat}-grace-{timer.since}"


def reminder_due(state: State, player: str, deadline: Millis) -> Millis:
    seat = state.room.viewer(player)
    allowed = clocks.limit(state.room.clock, outside_turn=state.is_outside_turn(seat)) or 0
    last_stretch, timer = round(allowed * (1 - REMINDER_SHARE)), state.room.at(seat).timer
    if timer is None:
        return deadline - last_stretch
    return timer.rest.after(timer.since, timer.rest.running(timer.since, deadline) - last_stretch)


def notices_between(before: State, after: State, now: Millis) -> Iterator[Notice]:
    room = after.room
    if room.status != before.room.status and room.status in ("playing", "finished"):
        for member in room.members:
            if member.player is not None and not member.conceded:
                yield Notice(member.player, "started" if room.status == "playing" else "ended", now)
    timers_before = {waiting.prompt: waiting.timer for waiting in waiting_in(before)}
    for waiting in waiting_in(after):
        player, prompt, timer = waiting.player, waiting.prompt, waiting.timer
        if prompt not in timers_before:
            yield Notice(player, "waiting", now, prompt, timer.deadline if timer else None)
        if timer is not None and timer != timers_before.get(prompt):
            due_at = reminder_due(after, player, timer.deadline)
            yield Notice(player, "reminder", max(now, due_at), prompt, timer.deadline)
