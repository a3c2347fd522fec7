"""Every card, skill and general that has been declared, and their words."""

from typing import TYPE_CHECKING, Final

from domain.kernel.texts import Text

if TYPE_CHECKING:
    from domain.identity.engine.abilities import Ability
    from domain.identity.engine.card_rules import CardRule
    from domain.identity.engine.general import General

ABILITIES: Final[dict[str, "Ability"]] = {}
CARDS: Final[dict[str, "CardRule"]] = {}
GENERALS: Final[dict[str, "General"]] = {}
TEXTS: Final[dict[str, Text]] = {}


def words(key: str, zh: str, en: str) -> str:
    """Enter a text in the catalog, and return its key."""
    if TEXTS.setdefault(key, Text(zh, en)) != Text(zh, en):
        raise ValueError(f"the text {key!r} is declared twice")
    return key


def why_not(name: str, zh: str, en: str) -> str:
    """Enter a reason for which a skill does not fire, and return its key."""
    return words(
        f"why.{name}",
        "{source}的【{skill}】不发动：" + zh + "。",
        "{source}: no {skill}: " + en + ".",
    )


def family(name: str) -> str:
    """The name that a card goes by in other rules: every kind of 杀 is `slash`."""
    return CARDS[name].family
