"""What a game implements so that scenarios can be played in it.

The runner reads the file, checks every value,
resolves Chinese and English names through the game's catalog and hands out the cards.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, Generic, Literal, TypeAlias

from msgspec import Raw, Struct

from domain.kernel.cards import Card, Seat
from domain.kernel.causes import because
from domain.kernel.errors import BadInput
from domain.kernel.events import Event
from domain.kernel.game import Game, Setup
from domain.kernel.prompts import Prompt
from domain.kernel.script import TableT
from domain.scenarios.terms import Terms

Start: TypeAlias = Literal["play", "turn", "game", "setup", "midway"]


class Key(Struct, frozen=True):
    """A key of `[[seats]]` or `[[expect]]`.

    Its value is an int (`number`), a bool (`flag`), an id (`choice`, `character`), a tuple of
    ids (`characters`, `skills`, `names` of cards), of ints (`seats`) or of `Card` (`cards`).
    """

    kind: Literal[
        "number", "flag", "choice", "character", "characters", "skills", "names", "seats", "cards"
    ]
    choices: tuple[str, ...] = ()
    low: int = 0
    high: int = 99
    disguises: bool = False
    """Cards here may go by another name, so an expected one need not be in the deck."""
    by_name: str = ""
    """What its `choices` are called, if its value is a table with one of its kind for each."""
    outlives: bool = False
    """A seat that starts dead may have it."""
    ordered: bool = False
    """An expected list has to be in the right order."""


class Layout(Struct, frozen=True):
    start: Start
    seats: tuple[Mapping[str, Any], ...]
    """For each seat, the keys that the file gives. Cards are those of `Stage.deck` or `extras`."""
    pile: tuple[Card, ...]
    """The whole draw pile, first drawn first."""
    discard: tuple[Card, ...] = ()
    """The oldest first."""
    round: int = 1

    @property
    def dead(self) -> list[Seat]:
        return [seat for seat, keys in enumerate(self.seats, 1) if not keys.get("alive", True)]

    def already_over(self) -> BadInput:
        seats = ", ".join(map(str, self.dead))
        return BadInput(because("already_over", seats=seats))


class Sighting(Struct, frozen=True):
    """What an event brings about that a step may mention, though no prompt asks for it."""

    put_on: tuple[Card, ...] = ()
    shown: tuple[Card, ...] = ()
    """Cards that were shown, or that a skill handed to someone or made from nothing."""
    targets: tuple[Seat, ...] = ()


class Stage(ABC, Generic[TableT]):
    seat_keys: Mapping[str, Key]
    expect_keys: Mapping[str, Key]
    last_round: int
    """The last that is played."""
    default_options: Mapping[str, Any] = {}
    """Where a scenario's defaults differ from a new match's."""
    families: Mapping[str, tuple[str, ...]] = {}
    """Card ids that also stand for others in a step's `do` and `to`."""
    counters: tuple[str, ...] = ()
    """Cards that can answer one of their own kind."""
    attacks: tuple[str, ...] = ()
    """Cards with targets when they are used, and with none when they only meet a demand."""
    skills: tuple[str, ...] = ()
    """A step of such a name is that skill's own, even where it is also the mode of another."""
    sealed: tuple[str, ...] = ()
    """Actions that several seats take at once, though a file has to list them in turn."""

    @abstractmethod
    def deck(self, setup: Setup) -> Sequence[Card]:
        """Every card with its key, in the deck list's order."""

    def extras(self, setup: Setup) -> Sequence[Card]:
        """Cards outside the deck that a seat may start with."""
        return ()

    @abstractmethod
    def lay(self, setup: Setup, layout: Layout) -> Sequence[Event]:
        """The events that turn the empty table into this one. The runner adds the checkpoint.

        Raises `BadInput`, naming the seat and key, for a table that cannot be.
        """

    def held(self, layout: Layout) -> list[Card]:
        """The seats' cards, in the order in which a file names them."""
        places: list[Sequence[Card]] = []
        for seat in layout.seats:
            for name, value in seat.items():
                if (key := self.seat_keys[name]).kind == "cards":
                    places += value.values() if key.by_name else [value]
        return [card for place in places for card in place]

    @abstractmethod
    def is_dealt(self, table: TableT) -> bool:
        """Whether the set-up is over. The rules can begin afresh from where it just ends."""

    @abstractmethod
    def describe(self, setup: Setup, table: TableT) -> tuple[Layout, Struct]:
        """A dealt table on which no script runs: what keys can say, and the rest."""

    @abstractmethod
    def recall(self, laid: TableT, layout: Layout, rest: Raw) -> TableT:
        """The table that `describe` was given, but for its labels. Raises `DecodeError`."""

    @abstractmethod
    def terms(self, setup: Setup) -> Terms:
        """What `lay` fills in and what it refuses."""

    def disguise(self, table: TableT, card: Card) -> str | None:
        """The other name that a card goes by where it lies now."""
        return None

    def fired(self, game: Game[TableT], event: Event) -> Iterable[str]:
        """The ids that an event counts as for `fired` and `not_fired`."""
        return game.fired(event)

    def sighting(self, event: Event) -> Sighting:
        return Sighting()

    def maker(self, table: TableT, prompt: Prompt) -> str | None:
        """The skill that made the card which a prompt is about."""
        return None

    def affected(self, prompt: Prompt) -> Collection[Seat | None]:
        """The seats that a step's `on` may name for a prompt."""
        return (prompt.on,)

    def holder(self, table: TableT, card: Card) -> Seat | None:
        """The seat from which a step may say that a card is moved."""
        return None

    @abstractmethod
    def read(self, table: TableT, seat: Seat, key: str) -> Any:
        """What a seat has for one of `expect_keys`; under every name, if it is `by_name`."""

    @abstractmethod
    def discard_pile(self, table: TableT) -> Sequence[Card]: ...
