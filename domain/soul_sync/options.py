"""Checks a new table's seats, options and deck."""

from collections.abc import Mapping
from typing import Any, Final

from domain.kernel.errors import BadInput, unknown
from domain.kernel.game import OptionField, Setup
from domain.soul_sync.characters import CHARACTERS
from domain.soul_sync.deck.load import read_deck, standard_deck

GAME_ID: Final = "soul_sync"
MIN_SEATS: Final = 1
MAX_SEATS: Final = 6
SOLO_OPPONENTS: Final = 2

_ASKING: Final = OptionField("asking", "one", "holders", ("holders", "everyone"))
_CHARACTERS: Final = OptionField("characters", "many", [], tuple(CHARACTERS))
OPTION_FIELDS: Final = (_ASKING, _CHARACTERS)


def settle(seats: int, options: Mapping[str, Any], deck_text: str | None) -> Setup:
    if not MIN_SEATS <= seats <= MAX_SEATS:
        raise BadInput(f"Soul Sync takes {MIN_SEATS} to {MAX_SEATS} seats, not {seats}")
    given = {name.strip().lower(): value for name, value in options.items()}
    names = [field.name for field in OPTION_FIELDS]
    for name in given:
        if name not in names:
            raise unknown("option", name, names)
    house_bots = SOLO_OPPONENTS if seats == 1 else 0
    settled = {
        "asking": _choice(_ASKING, given.get("asking", _ASKING.default)),
        "characters": checked_lineup(given.get("characters", [])),
    }
    deck = standard_deck() if deck_text is None else read_deck(deck_text)
    return Setup(GAME_ID, seats + house_bots, settled, house_bots, deck.as_json())


def _choice(field: OptionField, value: object) -> str:
    if not isinstance(value, str):
        raise BadInput(f"option {field.name} takes {' or '.join(field.choices)}")
    choice = value.strip().lower()
    if choice not in field.choices:
        raise unknown(f"value of {field.name}", value, field.choices)
    return choice


def checked_lineup(value: object) -> list[str]:
    if isinstance(value, str):
        value = [part for part in value.replace("，", ",").split(",") if part.strip()]
    if not isinstance(value, list | tuple) or len(value) > MAX_SEATS:
        raise BadInput(f"option characters takes a list of at most {MAX_SEATS} character ids")
    return [_choice(_CHARACTERS, item) for item in value]
