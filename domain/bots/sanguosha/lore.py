"""Plain facts about the cards and roles, as any player knows them."""

from functools import lru_cache
from typing import Any, Final, Self, cast

from domain.games import game_named
from domain.kernel.cards import Card
from domain.kernel.game import Advice, CardKind, Catalog, Setup, SkillKind
from domain.sanguosha.game import Sanguosha
from domain.sanguosha.modes.identity import roles_for

MASS_ATTACKS: Final = {"barbarian_invasion": "slash", "arrow_barrage": "dodge"}
"""The card that answers each of the built-in ones, which only its text tells."""

HIDDEN_ROLES: Final = ("loyalist", "rebel", "renegade")


class _Kinds(dict[str, str]):
    """A look-up in place of a function, since it is the bots' most frequent call."""

    def __missing__(self, name: str) -> str:
        return name


class Lore:
    """What a match's catalog says of its cards and skills, installed ones included."""

    def __init__(
        self,
        cards: tuple[CardKind, ...],
        skills: tuple[SkillKind, ...],
        roles: tuple[str, ...],
        unadvised: frozenset[str] = frozenset(),
    ) -> None:
        self.unadvised = unadvised
        """The skills, and their answers, on which all advice is set aside."""
        self.open_sides = set(roles).isdisjoint(HIDDEN_ROLES)
        """Every role is public, and those who share one are a side."""
        self.cards = {x.id: x for x in cards}
        self.slots = {x.id: x.kind for x in cards if x.family == "equipment"}
        self.reach = {x.id: max(1, x.reach) for x in cards if x.kind == "weapon"}
        self.delayed = frozenset(x.id for x in cards if x.kind == "delayed")
        self.slashes = frozenset(x.id for x in cards if "slash" in (x.id, x.like))
        self.mass_attacks = frozenset(x.id for x in cards if x.aim == "others" and x.damage)
        self.natures = {x.id: x.nature for x in cards if x.nature}
        self.traits = {x.id: x.traits for x in skills}
        self.sealed = frozenset(x.id for x in skills if "sealed" in x.traits)
        """The skills that declare a card which lies face down."""
        stated: list[CardKind | SkillKind] = [*cards, *(x for x in skills if x.id not in unadvised)]
        self.advice: dict[str | None, Advice] = {x.id: x.advice for x in stated if x.advice}
        self.kind_of = _Kinds({x.id: x.like or x.id for x in cards}).__getitem__
        """The name under which a card is called for: every 杀 is `slash`."""

    def __deepcopy__(self, _: Any) -> Self:
        """It never changes, so copies of a memory share it."""
        return self

    def type_of(self, name: str) -> str:
        """`basic`, `trick` or `equipment`."""
        return self.cards[name].family or "trick"

    def kindness(self, name: str) -> int:
        """1 if a card or skill is said to be good for its targets, -1 if bad, else 0."""
        advice = self.advice.get(name)
        if advice in ("help", "harm"):
            return 1 if advice == "help" else -1
        return -1 if name in self.cards and self.cards[name].damage else 0


_lore: Final = lru_cache(maxsize=16)(Lore)


def rules_of(mode_id: str) -> Sanguosha:
    return cast(Sanguosha, game_named(mode_id))


def lore_of(setup: Setup, *, advised: bool = True) -> Lore:
    catalog = game_named(setup.game).catalog(setup)
    unadvised = frozenset() if advised else _of_generals(catalog)
    return _lore(catalog.cards, catalog.skills, catalog.roles, unadvised)


def _of_generals(catalog: Catalog) -> frozenset[str]:
    """Every skill but those of equipment and roles, with what it offers other players."""
    cards = {card.id for card in catalog.cards}
    skills = [x for x in catalog.skills if x.id not in cards and "role" not in x.traits]
    return frozenset(name for skill in skills for name in (skill.id, *skill.asks_others))


def dealt(seats: int) -> tuple[int, int, int]:
    """How many of each hidden role a table has."""
    roles = roles_for(seats)
    return roles.count("loyalist"), roles.count("rebel"), roles.count("renegade")


def is_red(card: Card) -> bool:
    return card.color == "red"


def is_black(card: Card) -> bool:
    return card.color == "black"
