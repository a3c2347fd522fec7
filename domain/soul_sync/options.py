"""Checks a new table's seats, options and deck."""

from collections.abc import Mapping
from typing import Any, Final

from domain.kernel.causes import because
from domain.kernel.errors import BadInput
from domain.kernel.game import OptionField, Setup
from domain.kernel.options import read_option, read_options
from domain.soul_sync.characters import CHARACTERS
from domain.soul_sync.deck.load import read_deck, standard_deck

GAME_ID: Final = "soul_sync"
MIN_SEATS: Final = 1
MAX_SEATS: Final = 6
SOLO_OPPONENTS: Final = 2

_ASKING: Final = OptionField("asking", "one", "holders", ("holders", "everyone"))
_CHARACTERS: Final = OptionField("characters", "many", [], tuple(CHARACTERS), high=MAX_SEATS)
OPTION_FIELDS: Final = (_ASKING, _CHARACTERS)


def settle(seats: int, options: Mapping[str, Any], deck_text: str | None) -> Setup:
    if not MIN_SEATS <= seats <= MAX_SEATS:
        raise BadInput(because("soul_sync_seats", low=MIN_SEATS, high=MAX_SEATS, n=seats))
    settled = read_options(OPTION_FIELDS, options)
    house_bots = SOLO_OPPONENTS if seats == 1 else 0
    deck = standard_deck() if deck_text is None else read_deck(deck_text)
    return Setup(GAME_ID, seats + house_bots, settled, house_bots, deck.as_json())


def checked_lineup(value: object) -> list[str]:
    return list(read_option(_CHARACTERS, value))
