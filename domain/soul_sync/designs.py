"""What a deck is made of. A match logs its deck in this shape, so defaults never change."""

from collections.abc import Iterable
from typing import Any, Final, Literal, TypeAlias

from msgspec import Struct, field, json

from domain.kernel.cards import Card
from domain.kernel.texts import Text

Kind: TypeAlias = Literal["attack", "magic", "trap", "equipment"]
KINDS: Final[tuple[Kind, ...]] = ("attack", "magic", "trap", "equipment")

Trigger: TypeAlias = Literal["attack", "damage", "magic", "heal", "turn"]
TRIGGERS: Final[tuple[Trigger, ...]] = ("attack", "damage", "magic", "heal", "turn")

ON_SELF: Final = ("draw", "heal", "gain_ap")
ON_OWN_TURN: Final = ("extra_attack", "boost")
ON_OTHER: Final = ("damage", "drain_ap", "discard", "destroy_equipment", "destroy_trap")
ANSWERS: Final[dict[str, tuple[Trigger, ...]]] = {
    "negate": ("attack", "damage", "magic"),
    "reflect": ("attack", "damage"),
    "reduce": ("attack", "damage"),
    "cap": ("attack", "damage"),
}
"""Effects that change what a trap answers, and the triggers at which each has a meaning."""
EFFECTS: Final = (*ON_SELF, *ON_OWN_TURN, *ON_OTHER, *ANSWERS)


class Effect(Struct, frozen=True, omit_defaults=True):
    do: str
    amount: int = 1


class Design(Struct, frozen=True, omit_defaults=True):
    """One card of the list, of which the deck has `count` copies."""

    id: str
    kind: Kind
    count: int
    name: Text
    text: Text | None = None
    """Replaces the text that is made from the fields below."""
    cost: int = 0
    damage: int = 0
    """What an attack card deals, or what equipment adds to its owner's attacks."""
    target: Literal["any", "in_reach"] | None = None
    when: Trigger | None = None
    effects: tuple[Effect, ...] = ()
    ran: int = 0
    defence: int = field(default=0, name="def")
    cover: int = 0
    attacks: int = 0

    def amount_of(self, do: str) -> int:
        return sum([effect.amount for effect in self.effects if effect.do == do])


class Deck(dict[str, Design]):
    """Designs by id, in the list's order. Never changed once made."""

    def __init__(self, designs: Iterable[Design]) -> None:
        super().__init__((design.id, design) for design in designs)
        names = [design.id for design in self.values() for _ in range(design.count)]
        self.cards = tuple(Card(name, key=key) for key, name in enumerate(names, 1))
        self.triggers = frozenset(design.when for design in self.values())

    def as_json(self) -> dict[str, Any]:
        return {"cards": json.decode(json.encode(list(self.values())))}
