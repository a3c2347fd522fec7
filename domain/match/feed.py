"""What each viewer is shown of the log. `seq` counts only that, so it betrays no secret event."""

from array import array
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, Any, Final, TypeAlias, assert_never, get_args

import msgspec

from domain.kernel.cards import OMNISCIENT, SPECTATOR, Viewer
from domain.kernel.events import KERNEL_TYPES, Event
from domain.kernel.game import Game
from domain.kernel.secrets import see
from domain.kernel.texts import Phrase
from domain.match import events as room
from domain.match.deleted import event_without
from domain.match.times import Millis, iso

_Public: TypeAlias = (
    room.Left
    | room.PartnerChosen
    | room.Renamed
    | room.RandomnessMissed
    | room.Readied
    | room.Cancelled
    | room.Started
    | room.Conceded
    | room.Dissolved
    | room.GraceBegan
    | room.Proposed
    | room.Voted
    | room.ProposalLapsed
    | room.Paused
    | room.Resumed
    | room.ClockChanged
    | room.PackMissed
    | room.PackReturned
)
_PUBLIC: Final = frozenset(get_args(_Public))
_encode: Final = msgspec.json.Encoder().encode


def see_in_match(game: Game[Any], event: Event, viewer: Viewer) -> Event | None:
    """`secrets.see`, for the room's events too. Before the start, all viewers see the same."""
    if not room.is_room_event(event):
        return see(game, event, viewer)
    if type(event) in _PUBLIC:
        return event
    own: room.RoomEvent = event  # type: ignore[assignment]
    if (
        type(own) is room.Timed
        or type(own) is room.TimeGivenBack
        or type(own) is room.TimeSetBack
        or type(own) is room.KeyLogged
        or type(own) is room.GraceEnded
        or type(own) is room.HoursSet
        or type(own) is room.VacationSet
        or type(own) is room.SeatOffered
    ):
        return None
    if (
        type(own) is room.OrdersSet
        or type(own) is room.Guessed
        or type(own) is room.TakenOver
        or type(own) is room.Returned
    ):
        return own if viewer in (own.seat, OMNISCIENT) else None
    if type(own) is room.SeemedAway:
        if viewer in (own.seat, OMNISCIENT):
            return None
        return room.TakenOver(own.seat, own.chosen) if own.away else room.Returned(own.seat)
    if type(own) is room.Joined:
        return room.Joined(own.member, own.name, bot=own.bot, house=own.house, seat=own.seat)
    if type(own) is room.Substituted:
        return room.Substituted(own.seat, own.member, own.name)
    if type(own) is room.RandomnessAdded:
        return room.RandomnessAdded(own.member)
    if TYPE_CHECKING and not isinstance(own, _Public):
        assert_never(own)
    return None


def sentence(game: Game[Any], visible: Event) -> Phrase | None:
    return None if room.is_room_event(visible) else game.narrate(visible)


def is_told_in_public(game: Game[Any], event: Event) -> bool:
    if type(event) in KERNEL_TYPES or room.is_room_event(event):
        return False
    visible = game.see(event, SPECTATOR)
    return visible is not None and game.narrate(visible) is not None


def _is_shown_to_all(game: Game[Any], event: Event) -> bool:
    """A seat is shown at least what a spectator is, in some form."""
    return not room.is_room_event(event) and see(game, event, SPECTATOR) is not None


class Feed:
    """One viewer's index into a log that only grows."""

    def __init__(
        self,
        game: Game[Any],
        viewer: Viewer,
        events: Sequence[Event],
        times: Sequence[Millis],
        shown_to_all: bytearray,
        deleted: Collection[int],
        inherited: int = 0,
    ) -> None:
        """`shown_to_all` is a flag for each event, which all of a match's feeds fill and share.

        The first `inherited` events are shown only after the start, when a viewer has a seat.
        """
        self._inherited = self._held_back = inherited
        self._shown_to_all = shown_to_all
        self._deleted = deleted
        self._game = game
        self._viewer = viewer
        self._events = events
        self._times = times
        self._positions = array("I")
        self._indexed = 0

    def positions(self) -> Sequence[int]:
        """Where in the log each visible event lies."""
        game, events = self._game, self._events
        if self._indexed < len(events):
            to_all = self._shown_to_all
            to_all += bytes([_is_shown_to_all(game, event) for event in events[len(to_all) :]])
            news = self._visible_in(range(max(self._indexed, self._inherited), len(events)))
            for index, position in enumerate(news if self._held_back else (), 1):
                if type(events[position]) is room.Started:
                    news[index:index], self._held_back = self._visible_in(range(self._held_back)), 0
                    break
            self._positions.extend(news)
            self._indexed = len(events)
        return self._positions

    def _visible_in(self, positions: range) -> list[int]:
        game, viewer, events, to_all = self._game, self._viewer, self._events, self._shown_to_all
        return [
            position
            for position in positions
            if to_all[position] or see_in_match(game, events[position], viewer) is not None
        ]

    @property
    def seq(self) -> int:
        return len(self.positions())

    def visible(self, position: int) -> Event:
        event = see_in_match(self._game, self._events[position], self._viewer)
        assert event is not None, "not one of this feed's positions"
        return event_without(event, self._deleted) if self._deleted else event

    def page(self, after: int, limit: int) -> list[bytes]:
        """The JSON of the events numbered `after + 1` onwards."""
        page = []
        for seq, position in enumerate(self.positions()[after : after + limit], after + 1):
            event = self.visible(position)
            phrase = sentence(self._game, event)
            say = b',"say":' + _encode(phrase) if phrase is not None else b""
            at = iso(self._times[position]).encode()
            page.append(b'{"seq":%d,"at":"%b",%b%b}' % (seq, at, _encode(event)[1:-1], say))
        return page
