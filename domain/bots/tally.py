"""What a run of bot games adds up to. Tallies add in any grouping to the same total."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, fields
from itertools import chain, compress
from typing import Any

from domain.games import place_in_pack
from domain.kernel.cards import Seat
from domain.kernel.events import Answered, Event
from domain.kernel.play import Play


@dataclass
class Tally:
    games: int = 0
    draws: int = 0
    decisions: int = 0
    events: int = 0
    rounds: int = 0
    cpu_seconds: float = 0.0
    faults: list[tuple[int, str]] = field(default_factory=list)
    """The number of each game in which the rules failed, and how."""
    wins: Counter[str] = field(default_factory=Counter)
    """Games won by each role or, in a game without roles, each character."""
    fired: Counter[str] = field(default_factory=Counter)
    seated: Counter[tuple[str, str]] = field(default_factory=Counter)
    """How often the measured seats had each role, character and seat, as `("role", id)`."""
    seated_wins: Counter[tuple[str, str]] = field(default_factory=Counter)
    won: int = 0
    """Games won by a measured seat."""
    lost: int = 0
    """Games won by one of their opponents."""

    def add(self, other: "Tally") -> None:
        for name in (each.name for each in fields(self)):
            setattr(self, name, getattr(self, name) + getattr(other, name))

    def count(
        self,
        number: int,
        play: Play[Any],
        events: Sequence[Event],
        measured: Collection[Seat],
        opponents: Collection[Seat] = (),
    ) -> None:
        game, end = play.game, play.flow.end
        self.games += 1
        self.events += len(events)
        types = list(map(type, events))
        firing = compress(
            events, map(set(game.firing_types or game.event_types).__contains__, types)
        )
        self.decisions += types.count(Answered)
        self.fired.update(chain.from_iterable(map(game.fired, firing)))
        if play.faults or end is None:
            fault = _described(play.faults[0]) if play.faults else "the bots never finished it"
            self.faults.append((number, fault))
            return
        summary = game.summarize(play.setup, events)
        self.rounds += summary.rounds
        self.draws += not end.winners
        self.won += any(seat in measured for seat in end.winners)
        self.lost += any(seat in opponents for seat in end.winners)
        winners = [seat for seat in summary.seats if seat.seat in end.winners]
        self.wins.update({seat.role or seat.character or seat.side for seat in winners})
        for seat in summary.seats:
            played = [("character", each) for each in seat.characters or [seat.character]]
            for aspect, id_ in (("role", seat.role), ("seat", str(seat.seat)), *played):
                if id_ is not None and seat.seat in measured:
                    self.seated[aspect, id_] += 1
                    self.seated_wins[aspect, id_] += seat.seat in end.winners

    def records(self, aspect: str) -> dict[str, dict[str, int]]:
        """Seats taken and won by each role, character or seat."""
        ids = [id_ for kind, id_ in self.seated if kind == aspect]
        return {
            id_: {"played": self.seated[aspect, id_], "won": self.seated_wins[aspect, id_]}
            for id_ in sorted(ids, key=int if aspect == "seat" else str)
        }


def _described(fault: Exception) -> str:
    return f"{place}: {fault!r}" if (place := place_in_pack(fault)) else repr(fault)
