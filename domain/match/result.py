"""Who won a match. The rules know nothing of conceding, so the ending that they give is judged.

A new log ends with the judged ending, and an older one is judged as it is read. Everything that
shows a result takes it from there.
"""

from collections.abc import Sequence
from typing import Any

from domain.kernel.cards import Seat
from domain.kernel.events import Event, Finished
from domain.kernel.game import Game, Setup
from domain.match.events import Conceded, Substituted


def judged(game: Game[Any], setup: Setup, log: Sequence[Event], end: Finished) -> Finished:
    """The result of a match that the rules ended with `end`. Judging it again changes nothing.

    Whoever is left once all of their opponents have conceded has won, whatever follows.
    Otherwise the rules' ending stands, without those who conceded. A substitute takes a conceded
    seat back into the match.
    """
    if Conceded not in map(type, log):
        return end
    sides = {each.seat: each.side for each in game.summarize(setup, log).seats}
    gone: set[Seat] = set()
    for event in log:
        if type(event) is Substituted:
            gone.discard(event.seat)
        elif type(event) is Conceded and event.seat not in gone:
            gone.add(event.seat)
            staying = tuple(seat for seat in sides if seat not in gone)
            sides_left = {sides[seat] for seat in staying}
            if len(sides_left) == 1 and sides.get(event.seat) not in (None, *sides_left):
                return Finished(staying, "victory")
    return Finished(tuple(seat for seat in end.winners if seat not in gone), end.result)
