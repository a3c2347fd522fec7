"""Loyalties where sides are open: those who share a role win together, and all others are foes."""

from typing import Final

from domain.bots.sanguosha.smart.loyalties import THE_GAME, Loyalties
from domain.bots.sanguosha.smart.weights import Weights
from domain.sanguosha.state.view import SeatView, View

_FRESH_HAND: Final = 4
_CARD: Final = 0.5
"""What a card that dies with a general, or comes with the next, adds to the worth of a kill."""


def side_of(view: View, player: SeatView) -> list[SeatView]:
    """Its living members."""
    return [each for each in view.seats if each.alive and each.role == player.role]


def is_last(view: View, player: SeatView) -> bool:
    """Whether their side loses with their death."""
    return not player.reserve_count and all(x.seat == player.seat for x in side_of(view, player))


def open_loyalties(view: View, me: SeatView, w: Weights) -> Loyalties:
    living = [player for player in view.seats if player.alive or player is me]
    regard, death = {}, {}
    for player in living:
        sign = 1 if player.role == me.role else -1
        outnumbered = len(living) > 2 and len(side_of(view, player)) == 1
        regard[player.seat] = sign * (w.lord if outnumbered else 1.0)
        death[player.seat] = -sign * _loss(view, player, w)
    return Loyalties(regard, death)


def _loss(view: View, player: SeatView, w: Weights) -> float:
    """What a death costs the player's side, beyond the HP."""
    if is_last(view, player):
        return THE_GAME
    if player.reserve_count:
        return 0.6 * w.death + _CARD * (player.hand_count + len(player.equipment) - _FRESH_HAND)
    return w.death
