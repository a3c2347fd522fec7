"""A finished match: as it was sealed, which may hold anything, and decoded."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Final, NamedTuple

import msgspec
from msgspec import Struct

from domain.audit.report import Failed
from domain.games import game_named
from domain.kernel.cards import Seat
from domain.kernel.causes import because, misfit
from domain.kernel.errors import BadInput
from domain.kernel.events import Event, Finished
from domain.kernel.game import Game, Setup
from domain.kernel.play import shuffles_in
from domain.kernel.randomness import deal_seed
from domain.kernel.script import Shuffles
from domain.match.allowances import MAX_LOBBY_EVENTS
from domain.match.deleted import event_without, people_in
from domain.match.events import Dissolved, Dissolver, RandomnessAdded, Started, is_room_event
from domain.match.header import Header
from domain.match.log import Entry, decode_header, event_decoder
from domain.match.members import Holder
from domain.match.result import judged
from domain.match.room import Room
from domain.match.room_reducer import evolve_room
from domain.match.times import Millis

MAX_SHARES: Final = MAX_LOBBY_EVENTS // 2
"""Each takes a join and a leave as well, so no server logs as many. Their fold is quadratic."""


class Sealed(NamedTuple):
    """From the store or from a file, with nothing checked."""

    header: bytes
    seed: bytes
    entries: list[Entry]
    length: int
    """How many entries the match's head, or the file's first line, says there are."""
    deleted: frozenset[str] = frozenset()
    """The players in it who have since deleted their accounts. No file says so."""


class Seated(Struct, frozen=True):
    seat: Seat
    name: str
    bot: str | None
    """The kind of bot, if one held the seat from the start."""
    conceded: bool
    formerly: tuple[Holder, ...] = ()


@dataclass(frozen=True)
class Record:
    header: Header
    seed: bytes
    entries: list[Entry]
    events: list[Event]
    """One for each entry, the room's included. The event with `seq` is `events[seq - 1]`."""
    game: Game[Any]

    @property
    def setup(self) -> Setup:
        return self.header.setup

    @property
    def digest(self) -> str:
        return self.entries[-1].digest.hex()

    @cached_property
    def deal_seed(self) -> bytes:
        shares = [event.share for event in self.events if type(event) is RandomnessAdded]
        return deal_seed(self.seed, shares)

    @cached_property
    def inherited_shuffles(self) -> Shuffles:
        """By the header alone, since any log can hold a `forked`."""
        return shuffles_in(self.events[: self.header.inherited])

    @cached_property
    def played(self) -> list[tuple[int, Event]]:
        """The kernel's and the game's events, each with its `seq`."""
        return [pair for pair in enumerate(self.events, 1) if not is_room_event(pair[1])]

    @cached_property
    def room(self) -> Room:
        room = Room.empty(self.header)
        for entry, event in zip(self.entries, self.events, strict=False):
            try:
                room = evolve_room(room, event, entry.at)
            except (LookupError, ValueError):
                raise Failed(entry.seq, because("names_stranger")) from None
        return room

    @cached_property
    def seats(self) -> tuple[Seated, ...]:
        return tuple(
            Seated(seat, member.name, member.bot, member.conceded, member.formerly)
            for seat, member in enumerate(self.room.members, 1)
        )

    def without_names_of(self, players: frozenset[str]) -> "Record":
        """To show, and never to check or write: its events are no longer its entries."""
        if not players:
            return self
        members = {number for number, each in people_in(self.events).items() if each in players}
        return replace(self, events=[event_without(event, members) for event in self.events])

    @property
    def dissolved(self) -> Dissolver | None:
        match self.events[-2:]:
            case [Dissolved(by), Finished()]:
                return by
        return None

    @property
    def started_at(self) -> Millis:
        pairs = zip(self.entries, self.events, strict=True)
        return next(entry.at for entry, event in pairs if type(event) is Started)

    @property
    def end(self) -> Finished:
        last = self.events[-1]
        assert isinstance(last, Finished), "`open_record` accepts only finished matches"
        return last


def decode(sealed: Sealed) -> tuple[Record, Failed | None]:
    """The record up to the first event that cannot be read, and why it stops there, if it does.

    Raises `Failed` if not even the header can be read.
    """
    try:
        header = decode_header(sealed.header)
        game = game_named(header.setup.game)
    except (msgspec.DecodeError, BadInput) as error:
        cause = error.cause if isinstance(error, BadInput) else misfit(str(error))
        raise Failed(None, because("header_unreadable", cause=cause)) from None
    if not game.min_seats <= header.setup.seats <= game.max_seats:
        raise Failed(None, because("impossible_seats", n=header.setup.seats))
    decode_event, events, failed, shares = event_decoder(game), [], None, 0
    for seq, entry in enumerate(sealed.entries, 1):
        try:
            events.append(decode_event(entry.body))
        except (msgspec.DecodeError, RecursionError) as error:
            failed = Failed(seq, because("event_unreadable", cause=misfit(str(error))))
            break
        shares += type(events[-1]) is RandomnessAdded
        if shares > MAX_SHARES:
            failed = Failed(seq, because("too_many_shares"))
            events.pop()
            break
    return Record(header, sealed.seed, sealed.entries[: len(events)], events, game), failed


def open_record(sealed: Sealed) -> Record:
    """A whole, finished match, whose last event is its result. Raises `Failed`.

    It is not audited: no digest or rule is checked.
    """
    check_numbering(sealed)
    record, failed = decode(sealed)
    if failed is not None:
        raise failed
    if record.room.status != "finished" or type(record.events[-1]) is not Finished:
        raise Failed(len(record.events), because("log_without_end"))
    if len(record.seats) != record.setup.seats or Started not in map(type, record.events):
        raise Failed(None, because("seats_not_filled"))
    end = judged(record.game, record.setup, record.events, record.end)
    return replace(record, events=[*record.events[:-1], end]) if end != record.end else record


def check_numbering(sealed: Sealed) -> None:
    for seq, entry in enumerate(sealed.entries, 1):
        if entry.seq != seq:
            raise Failed(seq, because("event_out_of_order", seq=entry.seq))
    found, promised = len(sealed.entries), sealed.length
    if found < promised:
        raise Failed(found + 1, because("log_cut_off", found=found, promised=promised))
    if found > promised:
        raise Failed(promised + 1, because("events_added", n=promised))
