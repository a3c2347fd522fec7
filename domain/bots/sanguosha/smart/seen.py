"""The table as one seat sees it, in the form that the rules can be asked about."""

from collections.abc import Sequence
from typing import Final, TypeAlias

from msgspec.structs import replace

from domain.bots.sanguosha.lore import rules_of
from domain.kernel.cards import Card, Seat
from domain.kernel.game import Setup
from domain.sanguosha.engine.book import Book
from domain.sanguosha.state.events import SPENT, Mark
from domain.sanguosha.state.places import Place
from domain.sanguosha.state.reducer import held_by
from domain.sanguosha.state.table import Player, Table, TurnState
from domain.sanguosha.state.view import SeatView, View

DeckId: TypeAlias = tuple[tuple[str, int, int], ...]
"""Each pack of a match, with its revision and its number of cards."""

BLANK: Final = (Card(""),)
"""One card whose face is hidden."""


def book_of(setup: Setup) -> Book:
    return rules_of(setup.game).library.book


def seated(table: Table, players: Sequence[Player]) -> Table:
    """With these players, and all that they hold in force."""
    holdings = tuple([held_by(table, x) if x.alive else None for x in players])
    return replace(table, players=tuple(players), holdings=holdings)


def table_in(view: View, match: Table) -> Table:
    """Of `match` it takes only the options and the packs."""
    marks: dict[tuple[Seat, str], tuple[Mark, ...]] = {}
    piles: dict[Place, tuple[Card, ...]] = {}
    for seen in view.seats:
        seat = seen.seat
        for mark in seen.marks:
            marks[seat, mark.name] = (*marks.get((seat, mark.name), ()), mark)
        for skill in seen.spent:
            marks[seat, SPENT + skill] = (Mark(SPENT + skill, seat, seat),)
        for pile in seen.piles:
            piles[Place(pile.zone, seat, pile.name)] = pile.cards or BLANK * pile.count
    turn = TurnState(view.current or 0, round=view.round, inside=view.in_turn, phase=view.phase)
    table = Table(match.options, match.packs, (), (), marks, piles, turn=turn, started=True)
    return seated(table, [_player(seen) for seen in view.seats])


def _player(seen: SeatView) -> Player:
    player = Player(
        seen.seat,
        seen.role,
        seen.role is not None,
        seen.general,
        seen.kingdom,
        seen.gender,
        seen.alive,
        seen.hp,
        seen.max_hp,
        seen.skills,
        seen.hand or BLANK * seen.hand_count,
        seen.equipment,
        face_down=seen.face_down,
        chained=seen.chained,
        lost=seen.lost,
    )
    if not seen.judging:
        return player
    judging = tuple([Card(x.printed, x.suit, x.rank, id=x.id) for x in seen.judging])
    return replace(player, judging=judging, judging_as=tuple([x.name for x in seen.judging]))
