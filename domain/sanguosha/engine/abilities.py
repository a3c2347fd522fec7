"""What the engine knows of a skill or a piece of equipment. `declaring/skills.py` makes these."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, Final, Literal, TypeAlias

from domain.kernel.cards import Card, Seat
from domain.sanguosha.engine.offers import Offer
from domain.sanguosha.engine.timings import Timing

Whose: TypeAlias = Literal["me", "others", "anyone"]
Manner: TypeAlias = Literal["watch", "later", "must", "may"]
Once: TypeAlias = Literal["phase", "turn", "turn_from_S6", "round", "game"]
"""A limit on uses. Where the profile resets "once a turn" at one boundary only, `turn` is E7."""

UNLIMITED: Final = 1000
OF_ROLE: Final = "role"
"""The trait of a skill that belongs to a role: it is never lost, switched off or lent."""


class Tier(IntEnum):
    """At one timing, a player takes these in order."""

    SKILL = 0
    EQUIPMENT = 1
    TREASURE = 2


Query: TypeAlias = Literal[
    "switches_off",
    "counts_as",
    "distance_to_others",
    "distance_from_others",
    "attack_range",
    "ignores_distance",
    "bans_use",
    "bans_targeting",
    "extra_targets",
    "slash_limit",
    "frees_slash",
    "hand_limit",
    "ignores_armor",
    "pierces",
]
"""The questions that `Board` answers, and that abilities have a say in."""


@dataclass(frozen=True, eq=False)
class Modifier:
    ability: "Ability"
    query: Query
    answer: Callable[..., Any]
    """Takes the board, its owner's seat and what the query is about."""
    fixed: int | None = None
    """The answer, if it is always the same: what follows from it can then be cached."""
    outlasts: bool = False


@dataclass(frozen=True, eq=False, kw_only=True)
class Trigger:
    ability: "Ability"
    timing: Timing[Any]
    manner: Manner
    effect: Callable[..., Awaitable[None]]
    of: Whose | Callable[..., object] = "me"
    each: Callable[..., Iterable[Any]] | None = None
    when: tuple[tuple[Callable[..., object], str], ...] = ()
    """Each test, with the key of the sentence that explains its failing."""
    once: Once | None = None
    offers: Callable[..., Sequence[Offer]] | None = None
    say: str = ""
    subject_decides: bool = False
    secret: bool = False
    on_timeout: bool = False
    outlasts: bool = False
    """It is part of what its skill has begun, and so works while that is lost or off."""
    reckon: Callable[..., int] | None = None
    """What it makes of the HP that damage costs. It changes nothing, and reads no secret."""

    def concerns(self, game: object, owner: Seat, happening: Any) -> object:
        of = self.of
        if not isinstance(of, str):
            return of(game, owner, happening)
        return of == "anyone" or (self.timing.subject(happening) == owner) == (of == "me")


@dataclass(frozen=True, eq=False)
class Action:
    """Something to do at an idle point of the play phase."""

    ability: "Ability"
    offers: Callable[..., Sequence[Offer]]
    effect: Callable[..., Awaitable[None]]
    once: Once | None
    do: str | None = None
    """What it goes by in a prompt, if not by its ability."""
    for_others: bool = False
    """It is done in the others' play phases. Its functions also take the seat that does it."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Source:
    """A way to use or play a card without holding one: by converting others, or from nothing."""

    ability: "Ability"
    makes: tuple[str, ...] | Callable[..., Iterable[str]]
    materials: Callable[..., Sequence[Card]] | None = None
    count: int | Callable[..., int] = 1
    available: Callable[..., object] | None = None
    attempt: Callable[..., Awaitable[Any]] | None = None
    """Runs once the way is chosen, and may fail."""
    once: Once | None = None
    used_only: bool = False
    sealed: bool = False
    """Nobody sees the materials at first, so targets are picked as for a card of no suit."""
    retries: bool = False
    """It can be chosen again for the same demand after an attempt has failed."""


@dataclass(eq=False)
class Ability:
    id: str
    """The name under which it is logged."""
    tier: Tier = Tier.SKILL
    traits: tuple[str, ...] = ()
    armor: bool = False
    """It does nothing while its owner's armour is ignored."""
    needs_third: bool = False
    """It is of no use to one of two players."""
    triggers: list[Trigger] = field(default_factory=list)
    actions: list[Action] = field(default_factory=list)
    sources: list[Source] = field(default_factory=list)
    modifiers: list[Modifier] = field(default_factory=list)

    def remnant(self) -> "Ability":
        triggers = [each for each in self.triggers if each.outlasts]
        modifiers = [each for each in self.modifiers if each.outlasts]
        return Ability(self.id, triggers=triggers, modifiers=modifiers)
