"""The numbers that the bot's judgement rests on. A card is worth about 1.

`python -m tools.tune_bots` searches for better ones by self-play.
"""

from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from domain.bots.sanguosha.smart.memory import Memory


class Weights(Struct, frozen=True):
    hp: float = 1.9
    """A point of HP, to a healthy player."""
    frailty: float = 1.6
    """How much more the last points are worth, which is what focuses fire."""
    death: float = 5.0
    """A death that does not end the game, beyond the HP."""
    own_life: float = 1.15
    """One's own welfare, against that of a sure enemy."""
    ally: float = 0.9
    lord: float = 1.5
    """The lord's welfare to his side, or with open sides that of a player who faces two."""
    regicide: float = 1.5
    """Harm to the lord, for a rebel."""
    renegade_to_lord: float = 0.25
    """How much the lord's side dislikes a renegade while rebels live."""
    renegade_to_rebels: float = 0.3
    suspicion: float = 0.1
    """Added dislike of a player whose side is unclear."""
    restraint: float = 0.2
    """Added regard, in the lord, for a player who may well be his loyalist."""
    thrift: float = 0.7
    """How dearly a card that could be kept is spent."""
    strip: float = 1.1
    """A hand card, to its holder."""
    dodge: float = 1.25
    peach: float = 2.3
    nullification: float = 1.7
    slash: float = 0.6


_HIDDEN_ROLES: Final = Weights()
_OPEN_SIDES: Final = Weights(death=9.0, lord=1.4, dodge=1.0, slash=0.9)
"""Sides are small, so each life matters more, and a 杀 that is kept soon has its target."""
_RESTLESS: Final = replace(_OPEN_SIDES, dodge=0.4, peach=1.7, nullification=0.8, slash=1.4)
"""Two careful players can hold each other off until the round limit, so care has an end."""
_PATIENCE: Final = 12
"""Rounds without a death."""


def is_restless(memory: Memory) -> bool:
    return memory.lore.open_sides and memory.deadlock > _PATIENCE


def weights_for(memory: Memory) -> Weights:
    if is_restless(memory):
        return _RESTLESS
    return _OPEN_SIDES if memory.lore.open_sides else _HIDDEN_ROLES
