"""Who is at a match and on what terms, and its reducer."""

from collections.abc import Iterable
from typing import Any, Final, Literal, TypeAlias, assert_never, get_args

from msgspec import Struct
from msgspec.structs import replace

from domain.kernel.cards import SPECTATOR, Seat, Viewer
from domain.kernel.events import Abandoned, Answered, Event, Finished, Withdrawn
from domain.match import events as room_events
from domain.match.header import Clock, Header
from domain.match.orders import NO_ORDERS, Guess, Orders
from domain.match.times import Millis

Status: TypeAlias = Literal["open", "playing", "finished", "cancelled"]
Randomness: TypeAlias = Literal["awaited", "given", "missed"]

_Heard: TypeAlias = room_events.RoomEvent | Answered | Withdrawn | Abandoned | Finished
_HEARD_TYPES: Final = frozenset(get_args(_Heard))


class Timer(Struct, frozen=True, gc=False):
    since: Millis
    """Outages before this are settled."""
    deadline: Millis


class Member(Struct, frozen=True, gc=False):
    number: int
    name: str
    player: str | None
    bot: str | None
    house: bool = False
    preset: bool = False
    randomness: Randomness | None = None
    share: str | None = None
    ready: bool = False
    choice: int | None = None
    """The member whom this person wants as a partner."""
    pairs_with: str | None = None
    """As in `Joined`, until this person chooses for themselves."""
    conceded: bool = False
    away: bool = False
    """A bot has taken over."""
    missed: int = 0
    """Timeouts in a row."""
    seems_away: bool = False
    missed_in_public: int = 0
    """Public prompts in a row that were left to the clock or to the bot that took over."""
    had_grace: bool = False
    """The bots have waited once in this absence."""
    answered_in_person: bool = False
    """The seat's latest answer was its owner's own."""
    timer: Timer | None = None
    orders: Orders = NO_ORDERS
    guesses: tuple[Guess, ...] = ()

    @property
    def is_playing_person(self) -> bool:
        return self.player is not None and not self.conceded

    @property
    def seems_present(self) -> bool:
        """As far as the other seats may know."""
        return self.is_playing_person and not self.seems_away


class Proposal(Struct, frozen=True, gc=False):
    seat: Seat
    clock: Clock | None
    """Null for a pause."""
    agreed: tuple[Seat, ...]

    @property
    def kind(self) -> Literal["pause", "clock"]:
        return "pause" if self.clock is None else "clock"


class Rejection(Struct, frozen=True, gc=False):
    proposal: Proposal
    by: Seat | None
    """Null if it lapsed."""


class Grace(Struct, frozen=True, gc=False):
    seats: tuple[Seat, ...]
    timer: Timer


class Room(Struct, frozen=True, gc=False):
    clock: Clock
    status: Status = "open"
    members: tuple[Member, ...] = ()
    """In order of arrival while the table is open, then in seat order."""
    arrivals: int = 0
    removed: tuple[str, ...] = ()
    """Players whom the host sent away."""
    shares: tuple[str, ...] = ()
    """Those of people who left too, or sending someone away would be a way to deal again."""
    key: str | None = None
    proposal: Proposal | None = None
    proposals: int = 0
    rejection: Rejection | None = None
    """How the latest proposal ended, if it did not carry."""
    paused_at: Millis | None = None
    grace: Grace | None = None
    missing_pack: str | None = None
    """The pack that the match waits for."""
    result: str | None = None
    winners: tuple[Seat, ...] | None = None
    """See `domain.match.result`."""

    @property
    def rated(self) -> bool:
        return all(member.bot is None for member in self.members)

    @property
    def is_attended(self) -> bool:
        return any(member.is_playing_person and not member.away for member in self.members)

    @property
    def awaits_randomness(self) -> bool:
        return any(member.randomness == "awaited" for member in self.members)

    @property
    def host(self) -> Member | None:
        """The person who has been here longest."""
        people = [member for member in self.members if member.player is not None]
        return min(people, key=lambda member: member.number, default=None)

    def place_of(self, player: str | None) -> int | None:
        """The player's seat, or their place in the queue while the table is open."""
        if player is not None:
            for place, member in enumerate(self.members, 1):
                if member.player == player:
                    return place
        return None

    def viewer(self, player: str | None) -> Viewer:
        if self.status in ("open", "cancelled"):
            return SPECTATOR
        return self.place_of(player) or SPECTATOR

    def at(self, seat: Seat) -> Member:
        return self.members[seat - 1]

    def member(self, number: int) -> Member | None:
        return next((member for member in self.members if member.number == number), None)

    def partner_of(self, member: Member) -> Member | None:
        """By choice, and not by the draw of seats."""

        def accepts(one: Member, other: Member) -> bool:
            return one.choice == other.number or (one.bot is not None and other.bot is None)

        return next((m for m in self.members if accepts(m, member) and accepts(member, m)), None)


def fold_room(header: Header, log: Iterable[tuple[Millis, Event]]) -> Room:
    room = Room(header.clock)
    for at, event in log:
        room = evolve_room(room, event, at)
    return room


def evolve_room(room: Room, event: Event, at: Millis) -> Room:
    """Takes every event of the log, since answers stop timers and count timeouts."""
    if type(event) not in _HEARD_TYPES:
        return room
    own: _Heard = event  # type: ignore[assignment]
    if type(own) is Answered:
        return _answered(room, own)
    if type(own) is room_events.Timed:
        return _timed(room, own, at)
    if type(own) is Withdrawn:
        return _changed(room, own.seat, timer=None)
    if type(own) is room_events.OrdersSet:
        return _changed(room, own.seat, orders=own.orders)
    if type(own) is room_events.Guessed:
        return _changed(room, own.seat, guesses=own.guesses)
    if type(own) is room_events.Joined:
        return _joined(room, own)
    if type(own) is room_events.PartnerChosen:
        return _changed(room, _place(room, own.member), choice=own.partner, pairs_with=None)
    if type(own) is room_events.RandomnessAdded:
        return _randomness_added(room, own)
    if type(own) is room_events.RandomnessMissed:
        return _changed(room, _place(room, own.member), randomness="missed")
    if type(own) is room_events.KeyLogged:
        return replace(room, key=own.key)
    if type(own) is room_events.Left:
        return _left(room, own)
    if type(own) is room_events.Renamed:
        return _changed(room, _place(room, own.member), name=own.name)
    if type(own) is room_events.Readied:
        return _changed(room, _place(room, own.member), ready=own.ready)
    if type(own) is room_events.Cancelled:
        return replace(room, status="cancelled", result=own.cause, winners=(), missing_pack=None)
    if type(own) is room_events.Started:
        return _started(room, own)
    if type(own) is room_events.Conceded:
        return _changed(room, own.seat, conceded=True)
    if type(own) is room_events.TakenOver:
        return _changed(room, own.seat, away=True)
    if type(own) is room_events.Returned:
        return _changed(room, own.seat, away=False, missed=0, had_grace=False)
    if type(own) is room_events.SeemedAway:
        return _changed(room, own.seat, seems_away=own.away, missed_in_public=0)
    if type(own) is room_events.GraceBegan:
        return _grace_began(room, own, at)
    if type(own) is room_events.GraceEnded:
        return replace(room, grace=None)
    if type(own) is room_events.Proposed:
        return _proposed(room, own)
    if type(own) is room_events.Voted:
        return _voted(room, own)
    if type(own) is room_events.ProposalLapsed:
        return _rejected(room, None)
    if type(own) is room_events.Paused:
        return replace(room, proposal=None, paused_at=at)
    if type(own) is room_events.Resumed:
        return _resumed(room, at)
    if type(own) is room_events.ClockChanged:
        return replace(_untimed(room), proposal=None, clock=own.clock)
    if type(own) is room_events.TimeGivenBack:
        return _given_back(room, own)
    if type(own) is room_events.TimeSetBack:
        return _set_back(room, at)
    if type(own) is room_events.PackMissed:
        return replace(_untimed(room), missing_pack=own.pack)
    if type(own) is room_events.PackReturned:
        return _pack_returned(room, at)
    if type(own) is Abandoned:
        return _untimed(room)
    if type(own) is Finished:
        return _finished(room, own)
    assert_never(own)


def _changed(room: Room, seat: Seat, **changes: Any) -> Room:
    members = list(room.members)
    members[seat - 1] = replace(members[seat - 1], **changes)
    return replace(room, members=tuple(members))


def _place(room: Room, number: int) -> int:
    return [member.number for member in room.members].index(number) + 1


def _untimed(room: Room) -> Room:
    return replace(room, members=tuple(replace(member, timer=None) for member in room.members))


def _joined(room: Room, event: room_events.Joined) -> Room:
    member = Member(event.member, event.name, event.player, event.bot, event.house, event.preset)
    if event.sends_randomness:
        member = replace(member, randomness="awaited")
    if event.player is not None:
        member = replace(member, pairs_with=event.pairs_with)
        if (place := _expecting(room, event.player)) is not None:
            room = _changed(room, place, choice=event.member)
        if (place := place or room.place_of(event.pairs_with)) is not None:
            member = replace(member, choice=room.at(place).number)
    return replace(room, members=(*room.members, member), arrivals=event.member)


def _expecting(room: Room, player: str) -> int | None:
    for place, member in enumerate(room.members, 1):
        if member.choice is None and member.pairs_with in (player, room_events.ANYONE):
            return place
    return None


def _randomness_added(room: Room, event: room_events.RandomnessAdded) -> Room:
    room = _changed(room, _place(room, event.member), randomness="given", share=event.share)
    return replace(room, shares=(*room.shares, event.share))


def _left(room: Room, event: room_events.Left) -> Room:
    gone = room.at(_place(room, event.member))
    members = tuple(
        replace(member, choice=None) if member.choice == gone.number else member
        for member in room.members
        if member is not gone
    )
    removed = (*room.removed, gone.player) if event.removed and gone.player else room.removed
    return replace(room, members=members, removed=removed)


def _started(room: Room, event: room_events.Started) -> Room:
    members = tuple(room.at(_place(room, number)) for number in event.seating)
    return replace(room, status="playing", members=members)


def _answered(room: Room, event: Answered) -> Room:
    member = room.at(event.seat)
    if member.player is None:
        return room
    missed, in_public = member.missed, member.missed_in_public
    if event.by == "player":
        missed, in_public = 0, in_public if event.secret else 0
    elif event.by != "order":
        missed, in_public = missed + (event.by == "clock"), in_public + (not event.secret)
    return _changed(
        room,
        event.seat,
        timer=None,
        missed=missed,
        missed_in_public=in_public,
        answered_in_person=event.by == "player",
    )


def _grace_began(room: Room, event: room_events.GraceBegan, at: Millis) -> Room:
    for seat in set(event.seats):
        room = _changed(room, seat, had_grace=True)
    return replace(_untimed(room), grace=Grace(event.seats, Timer(at, at + event.ms)))


def _proposed(room: Room, event: room_events.Proposed) -> Room:
    proposal = Proposal(event.seat, event.clock, (event.seat,))
    return replace(room, proposal=proposal, proposals=room.proposals + 1, rejection=None)


def _rejected(room: Room, by: Seat | None) -> Room:
    if room.proposal is None:
        return room
    return replace(room, proposal=None, rejection=Rejection(room.proposal, by))


def _voted(room: Room, event: room_events.Voted) -> Room:
    if room.proposal is None or not event.agree:
        return _rejected(room, event.seat)
    agreed = (*room.proposal.agreed, event.seat)
    return replace(room, proposal=replace(room.proposal, agreed=agreed))


def _resumed(room: Room, at: Millis) -> Room:
    stopped_for = 0 if room.paused_at is None else at - room.paused_at
    for seat, member in enumerate(room.members, 1):
        if member.timer is not None:
            room = _changed(room, seat, timer=Timer(at, member.timer.deadline + stopped_for))
    return replace(room, paused_at=None)


def _timed(room: Room, event: room_events.Timed, at: Millis) -> Room:
    # Time stands still during a pause.
    since = at if room.paused_at is None else room.paused_at
    return _changed(room, event.seat, timer=Timer(since, since + event.ms))


def _given_back(room: Room, event: room_events.TimeGivenBack) -> Room:
    timer = room.at(event.seat).timer
    if timer is None:
        return room
    return _changed(room, event.seat, timer=Timer(event.until, timer.deadline + event.ms))


def _set_back(room: Room, at: Millis) -> Room:
    for seat, member in enumerate(room.members, 1):
        if member.timer is not None:
            since, deadline = member.timer.since, member.timer.deadline
            ahead = max(0, (since if room.paused_at is None else room.paused_at) - at)
            room = _changed(room, seat, timer=Timer(since - ahead, deadline - ahead))
    if room.grace is not None and room.grace.timer.since > at:
        room = _grace_afresh(room, at)
    return room if room.paused_at is None else replace(room, paused_at=min(room.paused_at, at))


def _grace_afresh(room: Room, at: Millis) -> Room:
    if room.grace is None:
        return room
    timer = room.grace.timer
    afresh = Timer(at, at + timer.deadline - timer.since)
    return replace(room, grace=replace(room.grace, timer=afresh))


def _pack_returned(room: Room, at: Millis) -> Room:
    paused_at = None if room.paused_at is None else at
    return replace(_grace_afresh(room, at), missing_pack=None, paused_at=paused_at)


def _finished(room: Room, event: Finished) -> Room:
    for seat in event.winners:
        # Whoever left after they had won gave up nothing.
        room = _changed(room, seat, conceded=False)
    return replace(
        _untimed(room),
        status="finished",
        result=event.result,
        winners=event.winners,
        proposal=None,
        rejection=None,
        paused_at=None,
        grace=None,
    )
