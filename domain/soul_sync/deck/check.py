"""Turns a parsed deck file into a `Deck`, or refuses it with the card and the cause."""

import re
from collections.abc import Collection
from typing import Final, Literal

from domain.kernel.errors import BadInput
from domain.kernel.texts import LANGUAGES
from domain.soul_sync.deck.fields import Fields, plain
from domain.soul_sync.designs import (
    ANSWERS,
    EFFECTS,
    KINDS,
    ON_OTHER,
    ON_OWN_TURN,
    TRIGGERS,
    Deck,
    Design,
    Effect,
    Kind,
    Trigger,
)

MOST_DESIGNS: Final = 150
FEWEST_CARDS: Final = 40
MOST_CARDS: Final = 300
MOST_EFFECTS: Final = 4
LONGEST_NAME: Final = 24
LONGEST_TEXT: Final = 300

_COMMON_KEYS: Final = ("id", "kind", "count", "name", "text")
_KEYS: Final[dict[Kind, tuple[str, ...]]] = {
    "attack": ("damage", "effects"),
    "magic": ("cost", "target", "effects"),
    # No cost: paying one would give the face-down card away.
    "trap": ("when", "effects"),
    "equipment": ("cost", "ran", "def", "cover", "damage", "attacks"),
}
_ALL_KEYS: Final = frozenset(_COMMON_KEYS).union(*_KEYS.values())
_TARGETS: Final[tuple[Literal["any", "in_reach"], ...]] = ("any", "in_reach")


def checked_deck(document: object, reserved_ids: Collection[str]) -> Deck:
    fields = Fields(document, "a deck")
    fields.allow_only(("cards",))
    designs: list[Design] = []
    for position, raw in enumerate(fields.items("cards", MOST_DESIGNS), 1):
        try:
            design = _design(Fields(raw, "each entry of cards"))
            _check_distinct(design, designs, reserved_ids)
        except BadInput as cause:
            raise BadInput(f"card {position}{_written_id(raw)}: {cause}") from None
        designs.append(design)
    total = sum(design.count for design in designs)
    if not FEWEST_CARDS <= total <= MOST_CARDS:
        raise BadInput(f"it has {total} cards in all, and needs {FEWEST_CARDS} to {MOST_CARDS}")
    if not any(design.kind == "attack" for design in designs):
        raise BadInput("it has no attack card, so nobody could attack")
    return Deck(designs)


def _written_id(raw: object) -> str:
    entries = raw.items() if isinstance(raw, dict) else ()
    return next((f" ({value!r:.40})" for key, value in entries if plain(key) == "id"), "")


def _check_distinct(design: Design, earlier: list[Design], reserved_ids: Collection[str]) -> None:
    if design.id in reserved_ids:
        raise BadInput("the rules already use this id for a skill, character or action")
    for position, other in enumerate(earlier, 1):
        if other.id == design.id:
            raise BadInput(f"card {position} has the same id")
        for language in LANGUAGES:
            if other.name[language].casefold() == design.name[language].casefold():
                raise BadInput(f"card {position} has the same name.{language}")


def _design(card: Fields) -> Design:
    card.allow_only(_ALL_KEYS)
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,31}", card.word("id")):
        raise BadInput("id must be 1 to 32 letters, digits and underscores, starting with a letter")
    kind = card.choice("kind", KINDS, "kind")
    for key in card.values:
        if key not in _COMMON_KEYS and key not in _KEYS[kind]:
            raise BadInput(f"{kind} cards take no {key}, only {', '.join(_KEYS[kind])}")
    when = card.choice("when", TRIGGERS, "trigger") if kind == "trap" else None
    effects = tuple(_effect(raw, kind, when) for raw in card.items("effects", MOST_EFFECTS))
    least_damage = 1 if kind == "attack" else 0
    design = Design(
        id=card.word("id"),
        kind=kind,
        count=card.number("count", 1, MOST_CARDS, default=1),
        name=card.text("name", LONGEST_NAME),
        text=card.text("text", LONGEST_TEXT) if "text" in card.values else None,
        cost=card.number("cost", 0, 9, default=0),
        damage=card.number("damage", least_damage, 9, default=least_damage),
        target=card.choice("target", _TARGETS, "target") if "target" in card.values else None,
        when=when,
        effects=effects,
        ran=card.number("ran", 0, 5, default=0),
        defence=card.number("def", 0, 20, default=0),
        cover=card.number("cover", 0, 5, default=0),
        attacks=card.number("attacks", 0, 3, default=0),
    )
    _check_purpose(design)
    return design


def _effect(raw: object, kind: Kind, when: Trigger | None) -> Effect:
    fields = Fields(raw, 'an effect, such as { do = "draw", amount = 2 },')
    fields.allow_only(("do", "amount"))
    do = fields.choice("do", EFFECTS, "effect")
    if do in ANSWERS and when not in ANSWERS[do]:
        raise BadInput(f"{do} works only on a trap whose when is {' or '.join(ANSWERS[do])}")
    if do in ON_OWN_TURN and kind == "trap":
        raise BadInput(f"{do} lasts for one's own turn, and a trap is sprung in another's")
    if do in ("negate", "reflect") and "amount" in fields.values:
        raise BadInput(f"{do} takes no amount")
    return Effect(do, fields.number("amount", 1, 9, default=1))


def _check_purpose(design: Design) -> None:
    if design.kind in ("magic", "trap") and not design.effects:
        raise BadInput("it does nothing: give it effects")
    bonuses = (design.ran, design.defence, design.cover, design.damage, design.attacks)
    if design.kind == "equipment" and not any(bonuses):
        raise BadInput("it does nothing: give it ran, def, cover, damage or attacks")
    if design.kind != "magic":
        return
    aimed = [effect.do for effect in design.effects if effect.do in ON_OTHER]
    if aimed and design.target is None:
        raise BadInput(f'{aimed[0]} needs target = "any" or "in_reach"')
    if design.target is not None and not aimed:
        raise BadInput("it has a target, but none of its effects falls on one")
