"""The room's reducer."""

from collections.abc import Iterable
from typing import Any, Final, TypeAlias, assert_never, get_args

from msgspec.structs import replace

from domain.kernel.cards import Seat
from domain.kernel.events import Abandoned, Answered, Event, Finished, Withdrawn
from domain.match import events as room_events
from domain.match.header import Header
from domain.match.members import Member, Offer
from domain.match.rest import NO_REST, Leave, Rest
from domain.match.room import Grace, Proposal, Rejection, Room
from domain.match.timer import Timer
from domain.match.times import Millis

_Heard: TypeAlias = room_events.RoomEvent | Answered | Withdrawn | Abandoned | Finished
_HEARD_TYPES: Final = frozenset(get_args(_Heard))


def fold_room(header: Header, log: Iterable[tuple[Millis, Event]]) -> Room:
    room = Room.empty(header)
    for at, event in log:
        room = evolve_room(room, event, at)
    return room


def evolve_room(room: Room, event: Event, at: Millis) -> Room:
    """Takes every event of the log, since answers stop timers and count timeouts."""
    if type(event) not in _HEARD_TYPES:
        return room
    if not room.members and type(event) in (Answered, Withdrawn):
        # A fork has inherited it, from before anybody sat down here.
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
        return _started(room, own, at)
    if type(own) is room_events.Conceded:
        return _changed(room, own.seat, conceded=True)
    if type(own) is room_events.TakenOver:
        # The bots owe no wait to someone who asked them to play.
        waived = own.chosen or room.at(own.seat).had_grace
        return _changed(room, own.seat, away=True, autopilot=own.chosen, had_grace=waived)
    if type(own) is room_events.Returned:
        return _changed(room, own.seat, away=False, autopilot=False, missed=0, had_grace=False)
    if type(own) is room_events.SeemedAway:
        return _seemed_away(room, own)
    if type(own) is room_events.SeatOffered:
        return _seat_offered(room, own)
    if type(own) is room_events.Substituted:
        return _substituted(room, own)
    if type(own) is room_events.HoursSet:
        return _hours_set(room, own, at)
    if type(own) is room_events.VacationSet:
        return _vacation_set(room, _place(room, own.member), own.until, at)
    if type(own) is room_events.Dissolved:
        return replace(room, dissolved=own.by)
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
    if event.seat is not None:
        member = replace(member, seat=event.seat)
    if event.sends_randomness:
        member = replace(member, randomness="awaited")
    if event.player is not None:
        member = replace(member, pairs_with=event.pairs_with, leave=Leave(room.terms.vacation_days))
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


def _started(room: Room, event: room_events.Started, at: Millis) -> Room:
    members = tuple(room.at(_place(room, number)) for number in event.seating)
    room = replace(room, status="playing", members=members)
    for seat, member in enumerate(members, 1):
        if member.leave.vacation_until:
            room = _vacation_set(room, seat, member.leave.vacation_until, at)
    return room


def _seemed_away(room: Room, event: room_events.SeemedAway) -> Room:
    offers, is_back = room.at(event.seat).offers, event.chosen or not event.away
    return _changed(
        room,
        event.seat,
        seems_away=event.away,
        seems_on_autopilot=event.chosen,
        missed_in_public=0,
        offers=tuple(offer for offer in offers if offer.by == "owner" or not is_back),
    )


def _seat_offered(room: Room, event: room_events.SeatOffered) -> Room:
    offers = tuple(offer for offer in room.at(event.seat).offers if offer.by != event.by)
    if not event.withdrawn:
        room = replace(room, offers=room.offers + 1)
        offers += (Offer(event.by, room.offers),)
    return _changed(room, event.seat, offers=offers)


def _substituted(room: Room, event: room_events.Substituted) -> Room:
    old = room.at(event.seat)
    members = list(room.members)
    members[event.seat - 1] = Member(
        event.member,
        event.name,
        event.player,
        None,
        randomness=old.randomness,
        # The days are the seat's, or friends could pass it round to hold the table up.
        leave=Leave(old.leave.days_left),
        formerly=old.holders,
    )
    return replace(room, members=tuple(members), arrivals=event.member)


def _hours_set(room: Room, event: room_events.HoursSet, at: Millis) -> Room:
    place = _place(room, event.member)
    leave = room.at(place).leave.with_hours(event.hours, at, in_play=room.status != "open")
    return _changed(room, place, leave=leave)


def _vacation_set(room: Room, place: int, until: Millis, at: Millis) -> Room:
    member = room.at(place)
    if room.status == "open":
        return _changed(room, place, leave=replace(member.leave, vacation_until=until))
    leave, timer = member.leave.with_vacation(until, at), member.timer
    since = at if room.paused_at is None else room.paused_at
    if timer is not None and timer.deadline > since and not room.clock.is_live:
        rest = replace(timer.rest, vacation=leave.granted.vacation)
        timer = Timer.of(since, timer.left_at(since), rest)
    return _changed(room, place, leave=leave, timer=timer)


def _answered(room: Room, event: Answered) -> Room:
    member = room.at(event.seat)
    if member.player is None:
        return room
    missed, in_public = member.missed, member.missed_in_public
    if event.by == "player":
        missed, in_public = 0, in_public if event.secret else 0
    elif event.by != "order":
        missed, in_public = missed + (event.by == "clock"), in_public + (not event.secret)
    in_person = event.by == "player"
    was = member.timer, member.missed, member.missed_in_public, member.answered_in_person
    if was == (None, missed, in_public, in_person):
        return room
    return _changed(
        room,
        event.seat,
        timer=None,
        missed=missed,
        missed_in_public=in_public,
        answered_in_person=in_person,
    )


def _grace_began(room: Room, event: room_events.GraceBegan, at: Millis) -> Room:
    for seat in set(event.seats):
        room = _changed(room, seat, had_grace=True)
    timers = (Timer.of(at, event.ms, _rest_of(room, seat)) for seat in set(event.seats))
    timer = max(timers, key=lambda each: each.deadline, default=Timer(at, at + event.ms))
    return replace(_untimed(room), grace=Grace(event.seats, timer))


def _proposed(room: Room, event: room_events.Proposed) -> Room:
    proposal = Proposal(event.seat, event.clock, (event.seat,), event.end)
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
    stopped_at = at if room.paused_at is None else room.paused_at
    for seat, member in enumerate(room.members, 1):
        if member.timer is not None:
            room = _changed(room, seat, timer=member.timer.carried(stopped_at, at))
    return replace(room, paused_at=None)


def _timed(room: Room, event: room_events.Timed, at: Millis) -> Room:
    # Time stands still during a pause.
    since = at if room.paused_at is None else room.paused_at
    return _changed(room, event.seat, timer=Timer.of(since, event.ms, _rest_of(room, event.seat)))


def _rest_of(room: Room, seat: Seat) -> Rest:
    return NO_REST if room.clock.is_live else room.at(seat).leave.granted


def _given_back(room: Room, event: room_events.TimeGivenBack) -> Room:
    timer = room.at(event.seat).timer
    if timer is None:
        return room
    return _changed(
        room, event.seat, timer=Timer(event.until, timer.deadline + event.ms, timer.rest)
    )


def _set_back(room: Room, at: Millis) -> Room:
    for seat, member in enumerate(room.members, 1):
        if (timer := member.timer) is not None:
            began = timer.since if room.paused_at is None else room.paused_at
            if began > at:
                moved = replace(timer.carried(began, at), since=timer.since - began + at)
                room = _changed(room, seat, timer=moved)
    if room.grace is not None and room.grace.timer.since > at:
        room = _grace_afresh(room, at)
    return room if room.paused_at is None else replace(room, paused_at=min(room.paused_at, at))


def _grace_afresh(room: Room, at: Millis) -> Room:
    if room.grace is None:
        return room
    afresh = room.grace.timer.carried(room.grace.timer.since, at)
    return replace(room, grace=replace(room.grace, timer=afresh))


def _pack_returned(room: Room, at: Millis) -> Room:
    paused_at = None if room.paused_at is None else at
    return replace(_grace_afresh(room, at), missing_pack=None, paused_at=paused_at)


def _finished(room: Room, event: Finished) -> Room:
    for seat in event.winners:
        # Whoever left after they had won gave up nothing.
        room = _changed(room, seat, conceded=False)
    room = replace(room, members=tuple(replace(member, offers=()) for member in room.members))
    return replace(
        _untimed(room),
        status="finished",
        result=event.result,
        winners=event.winners,
        proposal=None,
        rejection=None,
        paused_at=None,
        grace=None,
        missing_pack=None,
    )
