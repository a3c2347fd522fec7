"""What players' skills do without being asked, as far as the table shows it."""

from collections.abc import Callable
from math import prod
from typing import Final

from msgspec.structs import replace

from domain.bots.sanguosha.lore import Lore
from domain.bots.sanguosha.smart.hooks import Hook, Knack
from domain.sanguosha.state.view import SeatView

LIKES_LOSING_GEAR: Final = Knack()
STANDS_IN_FOR: Final = Hook[str]()
"""The armour that a skill is as good as, while its owner wears none."""
LAST_STAND: Final = Hook[Callable[[SeatView], float]]()
"""The chance that a skill fails to bring its owner back from dying."""


def as_it_works(player: SeatView) -> SeatView:
    """Without the skills that are off, and with each card as what it counts as."""
    faces = {card.id: card for card in player.counts_as}
    return replace(
        player,
        skills=tuple(skill for skill in player.skills if skill not in player.off),
        hand=player.hand and tuple(faces.get(card.id, card) for card in player.hand),
        equipment=tuple(faces.get(card.id, card) for card in player.equipment),
    )


def tally(player: SeatView, name: str) -> int:
    """The size of a pile, or the value of a mark."""
    cards = sum(pile.count for pile in player.piles if pile.name == name)
    return cards + sum(mark.value for mark in player.marks if mark.name == name)


def last_stand_fails(lore: Lore, player: SeatView) -> float:
    """The chance that no skill of their own brings a player back from dying."""
    stands = LAST_STAND.of(lore, player.skills)
    return prod([fails(player) for fails in stands]) if stands else 1.0


def is_unarmored(lore: Lore, player: SeatView) -> bool:
    return not any(lore.slots.get(card.name) == "armor" for card in player.equipment)


def has_trigrams(lore: Lore, player: SeatView) -> bool:
    if "eight_trigrams" in STANDS_IN_FOR.of(lore, player.skills) and is_unarmored(lore, player):
        return True
    return any(card.name == "eight_trigrams" for card in player.equipment)
