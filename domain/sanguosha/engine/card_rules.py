"""What the engine knows of a kind of card. `declaring/cards.py` makes these."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Final, Literal, TypeAlias

from domain.kernel.prompts import FollowUp
from domain.sanguosha.state.events import Nature

SLOTS: Final = ("weapon", "armor", "offensive_horse", "defensive_horse", "treasure")
KINDS: Final = ("basic", "trick", "delayed", *SLOTS)

Aim: TypeAlias = Literal["nobody", "self", "chosen", "others", "all"]
"""Who the targets are. A card that aims at nobody is used only when it is called for."""

_Step: TypeAlias = Callable[..., Awaitable[None]]


@dataclass(eq=False)
class CardRule:
    id: str
    kind: str
    """One of `KINDS`."""
    aim: Aim | Callable[..., Aim]
    family: str = ""
    """The name that it goes by in other rules: every kind of 杀 is `slash`."""
    nature: Nature = "normal"
    most: int = 1
    """How many targets may be chosen."""
    within: Literal["range"] | int | None = None
    recastable: bool = False
    threat: int = 0
    """The damage that it deals, if it does."""
    token: bool = False
    """Not part of the deck: it is out of play whenever nobody wears it."""
    counters: bool = False
    """Once used, it can itself be nullified as a whole."""
    then: Callable[..., FollowUp] | None = None
    """What `declared` will ask first, for a target. Only the first is then picked with the card."""
    fits: Callable[..., object] | None = None
    allowed: Callable[..., object] | None = None
    idle_on: Callable[..., object] | None = None
    declared: _Step | None = None
    aimed: _Step | None = None
    begins: _Step | None = None
    effect: _Step | None = None
    judged: _Step | None = None

    def __post_init__(self) -> None:
        self.family = self.family or self.id
        self.type = "equipment" if self.kind in SLOTS else self.kind.replace("delayed", "trick")
        self.words = frozenset({self.id, self.family, self.kind, self.type})
