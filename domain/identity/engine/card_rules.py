"""How a card is declared."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Final, Literal, TypeAlias

from domain.identity.engine.abilities import Ability, Tier
from domain.identity.engine.book import CARDS, TEXTS, words
from domain.identity.engine.happenings import Hit, Use
from domain.identity.events import Nature
from domain.identity.table import Table
from domain.kernel.cards import Card, Seat
from domain.kernel.prompts import FollowUp
from domain.kernel.texts import Text

if TYPE_CHECKING:
    from domain.identity.engine.referee import Referee

SLOTS: Final = ("weapon", "armor", "offensive_horse", "defensive_horse", "treasure")

Aim: TypeAlias = Literal["nobody", "self", "chosen", "others", "all"]
"""Who the targets are. A card that aims at nobody is used only when it is called for."""

OnUse: TypeAlias = Callable[["Referee", Use], Awaitable[None]]
OnHit: TypeAlias = Callable[["Referee", Hit], Awaitable[None]]


@dataclass(eq=False)
class CardRule:
    id: str
    kind: str
    """`basic`, `trick`, `delayed` or one of `SLOTS`."""
    aim: Aim | Callable[[Table], Aim]
    family: str = ""
    nature: Nature = "normal"
    most: int = 1
    """How many targets may be chosen."""
    one_by_one: bool = False
    """Only the first target is picked with the card; `declared` asks for any more."""
    then: Callable[[Table, Seat], FollowUp] | None = None
    """What `declared` will ask first, for this target."""
    within: Literal["range", "distance_1"] | None = None
    fits: Callable[[Table, Seat, Seat], bool] | None = None
    """Whether a player can be this user's target, bans and distance aside."""
    allowed: Callable[[Table, Seat, bool], bool] | None = None
    """Whether the user may use one more; the flag says if it counts in the play phase's limit."""
    recastable: bool = False
    threat: int = 0
    """The damage that it deals, if it does."""
    token: bool = False
    """Not part of the deck: it is out of play whenever nobody wears it."""
    declared: OnUse | None = None
    """Runs before the use is logged."""
    aimed: OnHit | None = None
    """Runs for a target that a skill adds later."""
    begins: OnUse | None = None
    """Runs once the targets are fixed."""
    idle_on: Callable[[Table, Seat], bool] | None = None
    """Whether it is ineffective on a player by its own nature."""
    effect: OnHit | None = None
    judged: Callable[["Referee", Seat, Card, bool], Awaitable[None]] | None = None
    """For a delayed trick: runs in the judge phase, with whether it was nullified."""

    def __post_init__(self) -> None:
        self.family = self.family or self.id
        CARDS[self.id] = self

    @property
    def type(self) -> Literal["basic", "trick", "equipment"]:
        if self.kind in SLOTS:
            return "equipment"
        return "basic" if self.kind == "basic" else "trick"

    def aim_at(self, table: Table) -> Aim:
        return self.aim if isinstance(self.aim, str) else self.aim(table)


def card(id: str, zh: str, en: str, text: Text, **rule: Any) -> CardRule:
    """`rule` are `CardRule`'s fields."""
    words(f"name.{id}", zh, en)
    TEXTS[f"text.{id}"] = text
    return CardRule(id, **rule)


def equipment(
    id: str, zh: str, en: str, text: Text, slot: str, *, token: bool = False, **traits: Any
) -> Ability:
    """Declares the card, and returns the ability that its wearer has."""
    card(id, zh, en, text, kind=slot, aim="self", token=token)
    tier = Tier.TREASURE if slot == "treasure" else Tier.EQUIPMENT
    return Ability(id, tier, armor=slot == "armor", **traits)


def worn(table: Table, seat: Seat, slot: str) -> Card | None:
    for each in table[seat].equipment:
        if CARDS[each.name].kind == slot:
            return each
    return None
