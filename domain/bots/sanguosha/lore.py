"""Plain facts about the cards and roles, as any player knows them."""

from typing import Final

from domain.kernel.cards import Card
from domain.sanguosha.modes.identity import roles_for

SLASHES: Final = frozenset({"slash", "fire_slash", "thunder_slash"})
MASS_ATTACKS: Final = {"barbarian_invasion": "slash", "arrow_barrage": "dodge"}
"""With the card that answers each."""
DELAYED: Final = frozenset({"indulgence", "supply_shortage", "lightning"})
BASICS: Final = SLASHES | {"dodge", "peach", "wine"}

REACH: Final = {
    "crossbow": 1,
    **dict.fromkeys(("qinggang_sword", "double_swords", "ice_sword", "guding_blade"), 2),
    **dict.fromkeys(("green_dragon_blade", "serpent_spear", "stone_axe"), 3),
    **dict.fromkeys(("halberd", "vermilion_fan"), 4),
    "kylin_bow": 5,
}
SLOT: Final = {
    **dict.fromkeys(REACH, "weapon"),
    **dict.fromkeys(("eight_trigrams", "renwang_shield", "vine_armor", "silver_lion"), "armor"),
    **dict.fromkeys(("chitu", "dayuan", "zixing"), "offense"),
    **dict.fromkeys(("dilu", "jueying", "zhuahuang", "hualiu"), "defense"),
    **dict.fromkeys(("qiongshu", "xishu", "jinshu"), "treasure"),
}

HIDDEN_ROLES: Final = ("loyalist", "rebel", "renegade")


def dealt(seats: int) -> tuple[int, int, int]:
    """How many of each hidden role a table has."""
    roles = roles_for(seats)
    return roles.count("loyalist"), roles.count("rebel"), roles.count("renegade")


def is_red(card: Card) -> bool:
    return card.color == "red"


def is_black(card: Card) -> bool:
    return card.color == "black"


def kind_of(name: str) -> str:
    """The name under which a card is called for: every 杀 is `slash`."""
    return "slash" if name in SLASHES else name


def type_of(name: str) -> str:
    return "basic" if name in BASICS else "equipment" if name in SLOT else "trick"
