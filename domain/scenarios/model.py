"""A scenario that has been read and checked."""

from dataclasses import dataclass
from typing import Any, Final, Literal

from msgspec import Struct

from domain.kernel.cards import Seat
from domain.kernel.events import Event
from domain.kernel.game import Game, Setup
from domain.scenarios.memory import Memory
from domain.scenarios.names import CardName, listed
from domain.scenarios.stage import Stage, Start

NEXT_PROMPT: Final = "prompt"
"""For `stop_at`: whatever is asked after the last step."""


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
    asked: str | None = None
    """The kind of the one prompt that it answers, word for word."""
    option: int = 1
    """With `asked`: which of the options that fit."""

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
        return f"seat {self.seat}: {self.do}{details}"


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
    table: Any
    """As they leave it, with what `memory` adds."""
    memory: Memory | None
    setting: dict[str, Any]
    """The keys that set the table, with ids for all names."""
    start: Start
    round: int
    stop_at: Seat | Literal["prompt"] | None
    steps: tuple[Step, ...]
    expectations: tuple[Expectation, ...]
    result: Result
