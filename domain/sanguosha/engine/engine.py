"""What every part of the engine is handed as `game`: the board, and what is under way on it."""

from collections.abc import Awaitable, Callable, Container
from contextlib import suppress
from typing import Any, Final, TypeVar

from msgspec import Struct

from domain.kernel.cards import Seat
from domain.kernel.events import Event
from domain.kernel.flow import Flow
from domain.kernel.script import Script, Trace
from domain.sanguosha.engine.board import Board
from domain.sanguosha.engine.book import Book
from domain.sanguosha.engine.happenings import Happening, Hit, Moment, Threat
from domain.sanguosha.engine.mode import Mode
from domain.sanguosha.engine.profiles import PROFILES
from domain.sanguosha.engine.timings import GAME_START, MOMENTS, Timing
from domain.sanguosha.state.events import SkillFired
from domain.sanguosha.state.reducer import REDUCERS
from domain.sanguosha.state.table import Holdings, Table

ResultT = TypeVar("ResultT")

CARDS_DRAWN: Final = 2


class Work(Struct, gc=False):
    """The card or skill whose effect is running, which verbs log and prompts name."""

    id: str
    owner: Seat | None = None
    """None for a card."""
    threat: Threat = None
    """What it was called on to answer."""


class Engine(Script[Table], Board):
    previews_since = 2

    def __init__(
        self,
        mode: Mode["Engine"],
        book: Book,
        fold: Callable[[Table, Event], Table],
        table: Table,
        flow: Flow,
        seed: bytes,
        trace: Trace | None,
    ) -> None:
        Script.__init__(self, fold, table, flow, seed, trace)
        self.book = book
        self.piercing = []
        self.mode = mode
        self.profile = PROFILES[table.options.timing]
        self.asks_everyone = table.options.asking == "everyone"
        # These matter only while something is resolving, so no checkpoint needs them.
        self.dying: list[Seat] = []
        self.departing: list[Seat] = []
        """The dead whose own skills are answering their death."""
        self.vacated: list[Seat] = []
        """The dead whose next generals wait to enter, in the order that the deaths were settled."""
        self.watched: Container[Timing[Any]] = MOMENTS
        """The moments worth passing: those at which something can happen, or all for a trace."""
        self.draws = 0
        """How many cards the draw phase under way draws. At 0 it has no body."""
        self.passing: tuple[Timing[Moment], Moment] | None = None
        """The last moment that any skill answered."""
        self.reached: Timing[Moment] | None = None
        """For a trace: the last moment of this step of the turn."""
        self.ended: tuple[Happening, str] | None = None
        """For a trace: the last happening that a skill put an end to, and that skill."""
        self.work = Work("")
        self._indexed: Holdings | None = None
        """Those for which `in_force` stays true. None while a switch can turn at any event."""
        # Nothing can be abandoned yet, so a pack's mistake waits for the first event.
        with suppress(Exception):
            self._refresh()

    def _refresh(self) -> None:
        self.in_force = in_force = self.book.in_force(self.table)
        self.listeners = in_force.listeners
        """With those that are switched off, which may be on again when their turn comes."""
        self._indexed = None if in_force.switches else self.table.holdings
        if in_force.switches:
            self.in_force = self._switched()
        if self.trace is None:
            self.watched = watched = set(self.in_force.listeners)
            for movable, moment in self.profile.moment_of.items():
                if movable in watched or (movable is GAME_START and not self.table.started):
                    watched.add(moment)

    def emit(self, event: Event) -> None:
        # The hottest path of all, so it does the base class's work itself.
        self.table = table = REDUCERS[type(event)](self.table, event)
        self.emitted.append(event)
        if table.holdings is not self._indexed:
            self._refresh()
        if self.trace is not None:
            self.trace.append(event)

    async def perform(
        self, work: Work, effect: Callable[..., Awaitable[ResultT]], *arguments: Any
    ) -> ResultT:
        """Runs a card's or a skill's effect."""
        outer, self.work = self.work, work
        result = await effect(self, *arguments)
        self.work = outer
        return result

    @property
    def revision(self) -> int:
        return self.flow.revision

    @property
    def forewarns(self) -> bool:
        """From revision 2, prompts preview their follow-ups and reckon the damage at stake."""
        return self.flow.revision >= 2

    def can_act(self, seat: Seat) -> bool:
        """The dead can, but only in a skill of theirs that answers their death."""
        alive = self.table.players[seat - 1].alive
        return alive or (seat in self.departing and seat == self.work.owner)

    def is_dying(self, seat: Seat) -> bool:
        """From the drop in HP until the rescue is over."""
        return seat in self.dying or (self[seat].alive and self[seat].hp <= 0)

    def stop_piercing(self, hit: Hit) -> None:
        if hit in self.piercing:
            self.piercing.remove(hit)

    def announce(self, seat: Seat, skill: str, targets: tuple[Seat, ...] = ()) -> None:
        self.emit(SkillFired(seat, skill, targets))
