"""The vocabulary in which a character's file states its forms, skills and sync condition."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, Protocol, TypeAlias

from domain.kernel.cards import Card, Seat
from domain.kernel.events import Event
from domain.kernel.prompts import FollowUp, Pick
from domain.kernel.texts import Text
from domain.soul_sync.designs import Kind
from domain.soul_sync.events import ApCause, MoveCause, Stats
from domain.soul_sync.table import Table, Zone


class Moment(Enum):
    """When a skill may be used. The first four offer it among a play prompt's options."""

    MAIN_1 = auto()
    MAIN_2 = auto()
    BATTLE = auto()
    CHOOSING_TARGETS = auto()
    OWN_TURN_START = auto()
    OTHERS_TURN_START = auto()
    DRAWING = auto()
    TARGETED = auto()
    WORKING_OUT_DAMAGE = auto()
    ATTACK_OVER = auto()
    DAMAGE_DEALT = auto()
    OWN_EQUIPMENT_DESTROYED = auto()
    OTHERS_EQUIPMENT_DESTROYED = auto()
    EQUIPMENT_SENT_AWAY = auto()
    TRAP_SPRUNG = auto()
    SKILL_USED = auto()


@dataclass(slots=True)
class Happening:
    """What a skill or trap answers, and may change. It never outlasts a checkpoint."""

    source: Seat
    on: Seat | None = None
    about: str | None = None
    amount: int = 0
    cards: tuple[Card, ...] = ()
    targets: tuple[Seat, ...] = ()
    occasion: int = 0
    negated: bool = False
    worked_out: bool = False
    called_off: bool = False
    reflected: bool = False
    reduction: int = 0
    cap: int | None = None
    rider: int = 0
    """What the attack card's own effects add, once it has hit."""
    paid: int = 0
    """The AP that was just paid for the skill now running."""

    @property
    def damage(self) -> int:
        reduced = max(0, self.amount - self.reduction)
        return reduced if self.cap is None else min(reduced, self.cap)

    @property
    def in_all(self) -> int:
        return self.damage + (self.rider if self.damage and not self.reflected else 0)


class Powers(Protocol):
    """What a skill may do. The rules look skills up, so a character's file cannot import them."""

    table: Table

    def emit(self, event: Event) -> None: ...

    def move(
        self,
        cards: tuple[Card, ...],
        origin: Zone,
        to: Zone,
        why: MoveCause,
        owner: Seat | None = None,
        seat: Seat | None = None,
    ) -> None: ...

    def draw(self, seat: Seat, count: int) -> None: ...

    def change_ap(self, seat: Seat, amount: int, why: ApCause) -> None: ...

    def drain(self, seat: Seat, amount: int) -> None: ...

    async def heal(self, seats: tuple[Seat, ...], amount: int, source: Seat) -> None: ...

    async def name_a_player(self, seat: Seat, skill: str, question: FollowUp) -> Seat: ...

    async def equip_by_search(self, seat: Seat, skill: str, zones: tuple[Zone, ...]) -> None: ...


Test: TypeAlias = Callable[[Table, Seat, Happening], bool]
Action: TypeAlias = Callable[[Powers, Seat, Happening], Awaitable[None]]


@dataclass(frozen=True)
class Use:
    """One way to use a skill: its moments, condition, price and effect."""

    skill: str
    action: Action | None
    on: tuple[Moment, ...]
    when: Test | None = None
    optional: bool = True
    once_a_turn: bool = False
    discards: int = 0
    of_kind: Kind | None = None
    """What the discarded cards must be. Such a prompt is secret: it tells what a hand holds."""
    ap: Sequence[int] = (0,)
    """The prices to choose from."""
    targets: Callable[[Table, Seat], Pick] | None = None
    then: Callable[[Table, Seat], FollowUp] | None = None
    """What the action will ask first."""
    say: Callable[[Happening], str] | None = None
    """Chooses among several wordings of the prompt."""


@dataclass
class Form:
    id: str
    name: Text
    hp: int
    max_ap: int
    ran: int
    closer: int = 0
    """Taken off the distance for its attacks and card effects, by the skill `closer_by`."""
    farther: int = 0
    """Added to the distance for attacks on it."""
    closer_by: str = ""
    skills: list[str] = field(default_factory=list)
    uses: dict[Moment, list[Use]] = field(default_factory=dict)
    texts: dict[str, Text] = field(default_factory=dict)
    condition: tuple[Moment, Test] | None = None
    goal: int = 1

    @property
    def stats(self) -> Stats:
        return Stats(self.id, self.hp, self.max_ap, self.goal)

    def skill(self, id: str, name: Text, text: Text, ask: Text | None = None) -> None:
        self.skills.append(id)
        self.texts |= {f"name.{id}": name, f"text.{id}": text}
        if ask is not None:
            self.texts[f"ask.{id}"] = ask

    def may(self, *on: Moment, skill: str = "", **terms: Any) -> Callable[[Action], Action]:
        """Declares a use of the skill that the function is named after. `terms` are `Use`'s."""

        def register(action: Action) -> Action:
            self.add(Use(skill or action.__name__, action, on, **terms))
            return action

        return register

    def add(self, use: Use) -> None:
        for moment in use.on:
            self.uses.setdefault(moment, []).append(use)

    def syncs(self, text: Text, on: Moment, times: int = 1) -> Callable[[Test], Test]:
        def register(test: Test) -> Test:
            self.condition, self.goal = (on, test), times
            self.texts[f"condition.{self.id}"] = text
            return test

        return register
