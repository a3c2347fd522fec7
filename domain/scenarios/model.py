"""A scenario that has been read and checked."""

from dataclasses import dataclass
from typing import Any

from msgspec import Struct

from domain.kernel.cards import Seat
from domain.kernel.events import Event
from domain.kernel.game import Game, Setup
from domain.scenarios.names import CardName, listed
from domain.scenarios.stage import Stage, Start


class Step(Struct, frozen=True):
    number: int
    seat: Seat
    do: str
    skill: str | None = None
    cards: tuple[CardName, ...] | None = None
    targets: tuple[Seat, ...] | None = None
    mode: str | None = None
    to: str | None = None
    on: Seat | None = None
    refused: bool = False
    generals: tuple[str, ...] | None = None

    def __str__(self) -> str:
        parts = {
            "skill": self.skill,
            "cards": self.cards and listed(self.cards),
            "targets": self.targets and list(self.targets),
            "mode": self.mode,
            "to": self.to,
            "on": self.on,
            "generals": self.generals and f"[{', '.join(self.generals)}]",
        }
        details = "".join(f", {key} {value}" for key, value in parts.items() if value)
        return f"step {self.number} (seat {self.seat}: {self.do}{details})"


class Expectation(Struct, frozen=True):
    seat: Seat
    key: str
    value: Any
    name: str | None = None
    """Which pile or mark, for a key that has several."""


class Result(Struct, frozen=True):
    winners: tuple[Seat, ...] | None = None
    round: int | None = None
    current: Seat | None = None
    discarded: tuple[CardName, ...] = ()
    fired: tuple[str, ...] = ()
    not_fired: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Scenario:
    title: str
    game: Game[Any]
    stage: Stage[Any]
    setup: Setup
    card_ids: frozenset[str]
    opening: tuple[Event, ...]
    """The events that lay the table."""
    start: Start
    round: int
    stop_at: Seat | None
    steps: tuple[Step, ...]
    expectations: tuple[Expectation, ...]
    result: Result
