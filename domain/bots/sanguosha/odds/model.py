"""The chances, as a softmax over the sides' scores.

A member's worth is a weighted sum of its features. A side's score is a soft maximum of its members'
worths, so a death always costs it, and a card counts for less the more allies its holder has.
"""

from math import exp, log
from operator import mul
from typing import Final

from domain.bots.sanguosha.lore import Lore, rules_of
from domain.bots.sanguosha.odds import fitted
from domain.bots.sanguosha.odds.features import GUESSES
from domain.bots.sanguosha.odds.sides import PARTS, Member, Side, sides_of
from domain.kernel.cards import Seat
from domain.sanguosha.engine.board import Board
from domain.sanguosha.state.table import Table

_WEIGHTS: Final = {
    part: tuple([fitted.WEIGHTS[name][at] for name in GUESSES]) for at, part in enumerate(PARTS)
}


def chances(lore: Lore, mode_id: str, table: Table) -> dict[Seat, float]:
    """Each seat's chance of being among the winners. The hands must have been dealt."""
    game = rules_of(mode_id)
    board = Board(table, game.library.book)
    found = dict.fromkeys(range(1, len(table.players) + 1), 0.0)
    if (winners := game.mode.winners(board)) is not None:
        return found | dict.fromkeys(winners, 1.0)
    sides = sides_of(lore, game.mode, board)
    for side, chance in zip(sides, chances_of(sides), strict=True):
        for seat in side.seats:
            found[seat] = chance
    return found


def chances_of(sides: list[Side]) -> list[float]:
    scores = [_score(side) for side in sides]
    total = _soft_maximum(scores, 1.0)
    return [exp(score - total) for score in scores]


def _score(side: Side) -> float:
    score = fitted.EDGES.get(side.edge, 0.0)
    if side.members:
        score += _soft_maximum([_worth(member) for member in side.members], fitted.SOFTNESS)
    return score - _worth(side.target) if side.target else score


def _worth(member: Member) -> float:
    worth: float = sum(map(mul, _WEIGHTS[member.part], member.features))
    return worth


def _soft_maximum(values: list[float], softness: float) -> float:
    if len(values) == 1:
        return values[0]
    top = max(values)
    return top + softness * log(sum([exp((value - top) / softness) for value in values]))
