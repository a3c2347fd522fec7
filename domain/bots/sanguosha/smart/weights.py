"""The numbers that the bot's judgement rests on. A card is worth about 1.

`python -m tools.tune_bots` searches for better ones by self-play.
"""

from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from domain.bots.sanguosha.smart.memory import Memory
from domain.sanguosha.state.view import View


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
    regicide: float = 2.2
    """Harm to the lord, for a rebel who has others to choose from."""
    renegade_to_lord: float = 0.25
    """How much the lord's side dislikes a renegade while rebels live."""
    renegade_to_rebels: float = 0.45
    """How much rebels dislike a renegade while the sides are level."""
    suspicion: float = 0.1
    """Added dislike of a player whose side is unclear."""
    patience: float = 0.7
    """How much less it is worth to act on a guess about a player who has yet to act."""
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
_RESTLESS_AFTER: Final = 12
_DESPERATE_AFTER: Final = 24
_LONG_GAME: Final = 20


def staleness(memory: Memory, view: View) -> int:
    """Rounds without a death, and more as the round limit nears, since a draw is lost by all."""
    return memory.deadlock + max(0, view.round - _LONG_GAME) // 2


def is_restless(memory: Memory, view: View) -> bool:
    return staleness(memory, view) > _RESTLESS_AFTER


def weights_for(memory: Memory, view: View, usual: Weights | None = None) -> Weights:
    """The usual weights, by default those of the mode, as role and time bend them."""
    w = usual or (_OPEN_SIDES if memory.lore.open_sides else _HIDDEN_ROLES)
    # Two careful players can hold each other off until the round limit, so care has an end.
    stale = staleness(memory, view)
    if stale > _DESPERATE_AFTER:
        return replace(w, dodge=0.1, peach=0.5, nullification=0.3, slash=1.4, thrift=0.3)
    if stale > _RESTLESS_AFTER:
        return replace(w, dodge=0.4, peach=1.7, nullification=0.8, slash=1.4)
    match view.seats[memory.seat - 1].role:
        case "rebel":
            # Most wounds that rebels deal are healed, so cards count for more against HP.
            w = replace(w, hp=0.8 * w.hp, thrift=1.2 * w.thrift, strip=1.1 * w.strip)
            # They still shield each other from the same tricks.
            return replace(w, nullification=0.8 * w.nullification)
        case "renegade":
            # It has the longest way to go, and others will fight for it.
            return replace(w, thrift=1.3 * w.thrift)
    return w
