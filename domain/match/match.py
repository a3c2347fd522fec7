"""A match as far as it is committed. It is only a cache: the same entries always rebuild it."""

from array import array
from collections.abc import Sequence
from typing import Final

import msgspec
from msgspec.structs import replace

from domain.games import game_named
from domain.kernel.cards import Seat, Viewer
from domain.kernel.errors import NewerRules
from domain.kernel.events import Answered, Event, Finished
from domain.kernel.play import fold
from domain.kernel.prompts import Answer, Prompt
from domain.match.allowances import Spending
from domain.match.chain import first_digest
from domain.match.clocks import played_back
from domain.match.deleted import people_in
from domain.match.events import RandomnessAdded, is_room_event
from domain.match.feed import Feed
from domain.match.header import Terms
from domain.match.log import Entry, decode_header, event_decoder, is_of_unknown_type
from domain.match.result import judged
from domain.match.room import Room
from domain.match.room_reducer import evolve_room
from domain.match.runner import Runner
from domain.match.state import State
from domain.match.times import Millis

_PLAYBACK_LOOK_BACK: Final = 300


class Match:
    """Everything here is safe to show from: what is not yet committed lives in a `Draft`."""

    def __init__(self, header: bytes, seed: bytes) -> None:
        self.header = decode_header(header)
        self.seed = seed
        self.imported = False
        self.game = game_named(self.header.setup.game)
        self.lacking = self.game.lacks(self.header.setup)
        """A pack that this process would need to run the rules."""
        self.digest = first_digest(seed, header)
        self.events: list[Event] = []
        self.times = array("q")
        self.runner = Runner(self.game, self.header.setup, seed)
        table, flow = fold(self.game, self.header.setup, ())
        self.state = State(self.game, Room.empty(self.header), table, flow)
        self.logged_bytes = len(header)
        self.spending = Spending(self.header.terms.organiser)
        self._receipts: dict[str, tuple[Answered, bytes]] = {}
        self.share_receipts: dict[int, str] = {}
        """The chain's value at each member's randomness."""
        self.people: dict[int, str] = {}
        """The player behind each member's number."""
        self.deleted: set[int] = set()
        """The members to show without their names. Whoever loads the match says which."""
        self._feeds: dict[Viewer, Feed] = {}
        self._shown_to_all = bytearray()
        self._playback = (self.header.inherited, 0)
        self._unasked: tuple[Prompt, ...] = ()
        """Those that a fork has inherited. Until its start, `state` has them closed."""

    @property
    def id(self) -> str:
        return self.header.id

    @property
    def seq(self) -> int:
        return len(self.events)

    @property
    def played(self) -> Sequence[Event]:
        """The events without the room's."""
        return self.runner.played

    @property
    def room(self) -> Room:
        return self.state.room

    @property
    def is_over(self) -> bool:
        return self.room.status in ("finished", "cancelled")

    def mark_imported(self, digest: str) -> None:
        """The id and the players that a file claims may be this server's: all here only watch."""
        self.imported, self.people = True, {}
        terms = Terms(name=self.header.terms.name, unrated=True)
        self.header = replace(self.header, id=digest, public=False, terms=terms)
        strangers = tuple(
            replace(m, player=None, formerly=tuple(replace(f, player=None) for f in m.formerly))
            for m in self.room.members
        )
        self.state = self.state._replace(room=replace(self.room, members=strangers, terms=terms))

    def feed(self, viewer: Viewer) -> Feed:
        if viewer not in self._feeds:
            self._feeds[viewer] = Feed(
                self.game,
                viewer,
                self.events,
                self.times,
                self._shown_to_all,
                self.deleted,
                self.header.inherited,
            )
        return self._feeds[viewer]

    def receipt(self, seat: Seat, answer: Answer) -> str | None:
        """The chain's value where this seat's owner gave this very answer."""
        answered, digest = self._receipts.get(answer.prompt, (None, b""))
        if answered is None or (answered.seat, answered.answer) != (seat, answer):
            return None
        return digest.hex()

    def absorb(self, entries: Sequence[Entry]) -> None:
        """Catch up with stored entries, by the reducers alone. Known ones are skipped."""
        entries = [entry for entry in entries if entry.seq > self.seq]
        if not entries:
            return
        if (entries[0].seq, entries[-1].seq) != (self.seq + 1, self.seq + len(entries)):
            raise ValueError(f"the log of match {self.id} has a gap")
        events = self._decode(entries)
        if type(end := events[-1]) is Finished:
            events[-1] = judged(self.game, self.header.setup, self.events + events, end)
        _, room, table, flow = self.state
        if room.status == "open":
            flow = replace(flow, prompts=self._unasked)
        for entry, event in zip(entries, events, strict=True):
            room = evolve_room(room, event, entry.at)
        played = [event for event in events if not is_room_event(event)]
        table, flow = self.runner.absorb(played, (table, flow))
        if room.status in ("open", "cancelled"):
            self._unasked, flow = flow.prompts, replace(flow, prompts=())
        self._extend(entries, events, State(self.game, room, table, flow))

    def commit(
        self,
        entries: Sequence[Entry],
        events: Sequence[Event],
        drafted: Sequence[Event],
        state: State,
    ) -> None:
        """Take in a draft that was just stored, unless a reader has caught up with it first."""
        if entries[0].seq != self.seq + 1:
            self.absorb(entries)
            return
        self.runner.commit(drafted)
        self._extend(entries, events, state)

    def played_back_at(self) -> Millis:
        """When a client will have shown everything so far."""
        counted, until = self._playback
        for position in range(max(counted, self.seq - _PLAYBACK_LOOK_BACK), self.seq):
            until = played_back(self.game, until, self.events[position], self.times[position])
        self._playback = (self.seq, until)
        return until

    def _decode(self, entries: Sequence[Entry]) -> list[Event]:
        decode = event_decoder(self.game)
        try:
            return [decode(entry.body) for entry in entries]
        except msgspec.ValidationError as error:
            if any(is_of_unknown_type(self.game, entry.body) for entry in entries):
                raise NewerRules("this match holds an event from a newer release") from error
            raise

    def _extend(self, entries: Sequence[Entry], events: Sequence[Event], state: State) -> None:
        inherited = self.header.inherited
        for entry, event in zip(entries, events, strict=True):
            self.times.append(entry.at)
            self.logged_bytes += len(entry.body)
            if is_room_event(event):
                self.spending.note(event, len(entry.body))
                if type(event) is RandomnessAdded:
                    self.share_receipts[event.member] = entry.digest.hex()
                self.people |= people_in([event])
            elif type(event) is Answered and event.by == "player" and entry.seq > inherited:
                self._receipts[event.answer.prompt] = (event, entry.digest)
        self.events += events
        self.digest = entries[-1].digest
        self.state = state
