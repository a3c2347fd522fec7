"""A viewer's table, with what only the rules can tell: distances, and what counts as what."""

from msgspec.structs import replace

from domain.kernel.cards import Card, Partners, Viewer, partners_of
from domain.sanguosha.engine.board import Board
from domain.sanguosha.engine.book import Book
from domain.sanguosha.state.table import Table
from domain.sanguosha.state.view import SeatView, View, view


def seen_by(book: Book, groups: Partners, table: Table, viewer: Viewer) -> View:
    in_force, partners = book.in_force(table), partners_of(groups, viewer) if groups else ()
    as_printed = not (in_force.switches or in_force.disguises)
    if as_printed and (known := in_force.bearings.get(viewer)):
        return view(table, viewer, known, partners)
    try:
        board = Board(table, book)
        plain = view(table, viewer, board.bearings(viewer), partners)
        if as_printed:
            return plain
        return replace(plain, seats=tuple([_as_it_counts(board, x) for x in plain.seats]))
    except Exception:
        # A pack's mistake. The rules meet it too and report it; the table must still be shown.
        return view(table, viewer, ({}, ()), partners)


def _as_it_counts(board: Board, seen: SeatView) -> SeatView:
    powers = board.in_force.powers.get(seen.seat)
    if powers is None or powers.modifiers.keys().isdisjoint(("switches_off", "counts_as")):
        return seen
    player, labels = board[seen.seat], board.table.labels
    in_sight = player.equipment if seen.hand is None else player.cards
    faces = [face for card in in_sight if (face := board.face(card)) != card]
    return replace(
        seen,
        kingdom=player.kingdom,
        gender=player.gender,
        off=tuple([x for x in player.skills if not board.has_skill(seen.seat, x)]),
        counts_as=tuple([Card(x.name, x.suit, x.rank, id=labels.id_of(x)) for x in faces]),
    )
