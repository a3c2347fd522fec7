"""Whose turn is next, and which of the movable timings a moment brings."""

from domain.kernel.cards import Seat
from domain.sanguosha.engine import timings as at
from domain.sanguosha.engine.engine import Engine
from domain.sanguosha.engine.happenings import Moment
from domain.sanguosha.engine.timings import Timing
from domain.sanguosha.state.events import TurnGranted


def is_due(game: Engine, movable: Timing[Moment], moment: Timing[Moment]) -> bool:
    turn = game.table.turn
    if movable is at.GAME_START:
        return not game.table.started
    if movable is at.ENTRY:
        return not game.table.started and movable in game.listeners
    if movable is at.ROUND_START:
        return turn.opens_round
    if movable is not at.ROUND_END:
        return True
    if moment is at.S1_BEFORE_COUNT:
        return turn.opens_round and turn.round > 0
    if moment is at.E7:
        return turn.regular and next_in_round(game) is None
    return is_round_over(game)


def next_in_round(game: Engine) -> Seat | None:
    """Whose regular turn is next, if the round has one left."""
    order, last = game.mode.turn_order(game), game.table.turn.last_regular
    for seat in order[order.index(last) + 1 :] if last else order:
        if seat in game.in_force.powers:
            return seat
    return None


def is_round_over(game: Engine) -> bool:
    """Whether the next turn opens a round."""
    return next_in_round(game) is None and next_granted(game) is None


def next_granted(game: Engine) -> TurnGranted | None:
    for granted in reversed(game.table.turn.granted):
        if game[granted.seat].alive:
            return granted
    return None
