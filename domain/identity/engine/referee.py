"""What every rule is handed as `game`: the table, its variants, and who acts in what order."""

from collections.abc import Container
from typing import Any

from msgspec.structs import replace

from domain.identity.engine.happenings import Hit
from domain.identity.engine.roster import roster_of
from domain.identity.engine.timings import GAME_START, MOMENTS, Timing
from domain.identity.events import SkillFired
from domain.identity.reducer import REDUCERS
from domain.identity.table import Player, Table
from domain.identity.variants import HOUSES, PROFILES
from domain.kernel.cards import Card, Seat
from domain.kernel.events import Event
from domain.kernel.prompts import Prompt
from domain.kernel.script import Script


class Referee(Script[Table]):
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        options = self.table.options
        self.house = HOUSES[options.rules]
        self.profile = PROFILES[options.timing]
        self.asks_everyone = options.asking == "everyone"
        # Both lists are empty whenever nothing is resolving, so no checkpoint needs them.
        self.dying: list[Seat] = []
        self.piercing: list[Hit] = []
        """The hits for whose sake their target's armour is ignored."""
        self._take_roll()

    def _take_roll(self) -> None:
        self.roster = roster_of(self.table)
        self.watched: Container[Timing[Any]] = MOMENTS
        """The moments worth passing: those at which something can happen, or all for a trace."""
        if self.trace is None:
            self.watched = watched = set(self.roster.listeners)
            for movable, moment in self.profile.hangs.items():
                if movable in watched or (movable is GAME_START and not self.table.started):
                    watched.add(moment)

    def emit(self, event: Event) -> None:
        # The hottest path of all, so it does the base class's work itself.
        before = self.table
        self.table = table = REDUCERS[type(event)](before, event)
        self.emitted.append(event)
        if table.holdings is not before.holdings:
            self._take_roll()
        if self.trace is not None:
            self.trace.append(event)

    @property
    def forewarns(self) -> bool:
        """From revision 2, prompts preview their follow-ups and reckon the damage at stake."""
        return self.flow.revision >= 2

    def _open(self, prompt: Prompt, behind: tuple[Card, ...]) -> None:
        if not self.forewarns:
            prompt = replace(prompt, options=tuple([replace(x, then=()) for x in prompt.options]))
        super()._open(prompt, behind)

    def __getitem__(self, seat: Seat) -> Player:
        return self.table.players[seat - 1]

    @property
    def current(self) -> Seat:
        return self.table.turn.current

    def living(self, first: Seat | None = None) -> tuple[Seat, ...]:
        """In action order: from the current player, or from `first`."""
        living, first = self.roster.living, first or self.table.turn.current
        for at, seat in enumerate(living):
            if seat >= first:
                return living[at:] + living[:at]
        return living

    def others(self, me: Seat) -> list[Seat]:
        return [seat for seat in self.living() if seat != me]

    def is_alive(self, seat: Seat | None) -> bool:
        return seat is not None and self.table.players[seat - 1].alive

    def place_in_order(self, seat: Seat) -> int:
        return (seat - self.table.turn.current) % len(self.table.players)

    def armor_works(self, seat: Seat) -> bool:
        return not any(hit.target == seat for hit in self.piercing)

    def stop_piercing(self, hit: Hit) -> None:
        if hit in self.piercing:
            self.piercing.remove(hit)

    def announce(self, seat: Seat, skill: str, targets: tuple[Seat, ...] = ()) -> None:
        self.emit(SkillFired(seat, skill, targets))
