"""Words in both languages. The server, the command line and the browser fill the same templates."""

import re
from collections.abc import Callable, Mapping
from typing import Final, Literal, TypeAlias

from msgspec import Struct

from domain.kernel.cards import Card, Seat
from domain.kernel.prompts import Prompt

Language: TypeAlias = Literal["zh", "en"]
LANGUAGES: Final[tuple[Language, ...]] = ("zh", "en")
SUIT_SIGNS: Final = {"spade": "♠", "heart": "♥", "club": "♣", "diamond": "♦"}
RANK_SIGNS: Final = {1: "A", 11: "J", 12: "Q", 13: "K"}
_SLOT: Final = re.compile(r"\{(\w+)(?:\|([^|}]*)\|([^}]*))?\}")


class Text(Struct, frozen=True):
    zh: str
    en: str

    def __getitem__(self, language: Language) -> str:
        return self.zh if language == "zh" else self.en


Texts: TypeAlias = Mapping[str, Text]
"""A game's words, by key.

`name.<id>` and `text.<id>` are the name and rules text of a card, skill, role, phase or action;
`character.<id>` names a general or character. A prompt's `say` and a phrase's `key` are templates.
`notice.<kind>` tells a player who is away what a public prompt of that kind asks.
"""


class Phrase(Struct, frozen=True, omit_defaults=True, gc=False):
    """A sentence in no language yet: a template's key, and what fills its `{slots}`.

    `{amount|card|cards}` picks a word by a number, and `{cards|is|are}` by a length.
    """

    key: str
    source: Seat | None = None
    on: Seat | None = None
    targets: tuple[Seat, ...] = ()
    about: str | None = None
    skill: str | None = None
    character: str | None = None
    cards: tuple[Card, ...] = ()
    amount: int = 0
    value: int = 0


def unknown_slots(text: Text) -> list[str]:
    """The `{slots}` of a template that no phrase can fill."""
    slots = _SLOT.findall(text.zh + text.en)
    return [name for name, _, _ in slots if name not in Phrase.__struct_fields__[1:]]


def prompt_phrase(prompt: Prompt) -> Phrase:
    """A prompt's `say`, with `wants` in the `{skill}` slot and `shown` in `{cards}`."""
    return Phrase(
        prompt.say,
        source=prompt.source,
        on=prompt.on,
        about=prompt.about,
        skill=prompt.wants,
        cards=prompt.shown,
        amount=prompt.amount,
        value=prompt.value,
    )


def pips(suit: str | None, rank: int | None) -> str:
    return f"{SUIT_SIGNS.get(suit or '', '')}{RANK_SIGNS.get(rank or 0, rank or '')}"


def card_label(card: Card, texts: Texts, language: Language) -> str:
    name = texts[f"name.{card.name}"][language]
    if card.suit is None or card.rank is None:
        return name
    return f"{name} {pips(card.suit, card.rank)}"


def render(
    phrase: Phrase, texts: Texts, language: Language, seat_name: Callable[[Seat], str]
) -> str:
    comma = "、" if language == "zh" else ", "

    def fill(slot: re.Match[str]) -> str:
        value = getattr(phrase, slot[1])
        if slot[2] is not None:
            count = len(value) if isinstance(value, tuple) else value
            return slot[2] if count == 1 else slot[3]
        match slot[1]:
            case "source" | "on":
                return seat_name(value)
            case "targets":
                return comma.join(map(seat_name, value))
            case "about" | "skill":
                return texts[f"name.{value}"][language]
            case "character":
                return texts[f"character.{value}"][language]
            case "cards":
                return comma.join(card_label(card, texts, language) for card in value)
        return str(value)

    return _SLOT.sub(fill, texts[phrase.key][language])
