"""Moving cards. Every move goes through `move`, so no skill that waits for one is missed."""

from collections.abc import Awaitable, Sequence

from msgspec.structs import replace

from domain.kernel.cards import Card, Seat
from domain.sanguosha.engine.engine import Engine
from domain.sanguosha.engine.happenings import Move
from domain.sanguosha.engine.in_force import Listener
from domain.sanguosha.engine.timings import MOVED
from domain.sanguosha.engine.triggers import chances_of, take_chances
from domain.sanguosha.state.events import CardsMoved, Reason, Reshuffled
from domain.sanguosha.state.places import (
    DECK,
    DISCARD,
    EQUIPMENT,
    HAND,
    OUTSIDE,
    PROCESSING,
    Place,
)
from domain.sanguosha.state.table import Table


def transfers(
    game: Engine,
    cards: Sequence[Card],
    to: Place,
    reason: Reason,
    by: Seat | None = None,
    skill: str | None = None,
    *,
    shown: bool = False,
    name: str | None = None,
) -> list[CardsMoved]:
    """The events that would take `cards` to a place, from wherever each of them is."""
    moves: list[CardsMoved] = []
    for card in cards:
        source = game.table.place_of(card, by)
        end = OUTSIDE if game.book.cards[card.name].token and to.zone != "equipment" else to
        for transfer in moves:
            if transfer.source == source and transfer.to == end:
                moves[moves.index(transfer)] = replace(transfer, cards=(*transfer.cards, card))
                break
        else:
            if source != end:
                moves.append(CardsMoved((card,), source, end, reason, by, skill, shown, name))
    return moves


async def move(game: Engine, moves: Sequence[CardsMoved]) -> None:
    """Carry out several transfers at the same time, then fire the skills that answer them."""
    before = game.table
    just_lost: tuple[Listener, ...] = ()
    for transfer in moves:
        game.emit(transfer)
        if transfer.source.zone == "equipment":
            gone = game.book.powers(tuple([card.name for card in transfer.cards]))
            for trigger in gone.triggers_at(MOVED):
                just_lost += ((transfer.source.seat, trigger),)
    # No skill answers the deal.
    if (MOVED in game.listeners or just_lost) and moves and before.dealt:
        moved = Move(tuple(moves), _emptied(before, moves))
        chances = chances_of(game, game.listeners.get(MOVED, ()), moved)
        if just_lost:
            chances += chances_of(game, just_lost, moved, just_lost=True)
        if chances:
            await take_chances(game, chances, moved)


def _emptied(before: Table, moves: Sequence[CardsMoved]) -> tuple[Seat, ...]:
    left: dict[Seat, int] = {}
    emptied: tuple[Seat, ...] = ()
    for transfer in moves:
        if transfer.source.zone == "hand":
            seat = transfer.source.seat
            left[seat] = left.get(seat, len(before.players[seat - 1].hand)) - len(transfer.cards)
            if not left[seat]:
                emptied += (seat,)
    return emptied


def put(
    game: Engine,
    cards: Sequence[Card],
    to: Place,
    reason: Reason = "put",
    by: Seat | None = None,
    skill: str | None = None,
) -> Awaitable[None]:
    return move(game, transfers(game, cards, to, reason, by, skill))


def top_cards(game: Engine, count: int) -> tuple[Card, ...]:
    """Reshuffles if the draw pile is short, and ends the game in a draw if that is not enough."""
    table = game.table
    if len(table.deck) < count:
        if len(table.deck) + len(table.discard) < count:
            game.finish(())
        game.emit(Reshuffled(len(table.discard), game.shuffled(table.discard)))
    return game.table.deck[:count]


async def take_top(
    game: Engine, count: int, to: Place, reason: Reason, by: Seat, skill: str | None = None
) -> tuple[Card, ...]:
    cards = top_cards(game, count)
    await move(game, (CardsMoved(cards, DECK, to, reason, by, skill),))
    return cards


async def draw(game: Engine, seat: Seat, count: int = 1, skill: str | None = None) -> None:
    if count > 0 and seat in game.in_force.powers:
        cards = top_cards(game, count)
        await move(game, (CardsMoved(cards, DECK, HAND[seat], "draw", seat, skill),))


async def discard(game: Engine, by: Seat, cards: Sequence[Card]) -> None:
    await move(game, transfers(game, cards, DISCARD, "discard", by))


async def recast(game: Engine, seat: Seat, cards: Sequence[Card]) -> None:
    await put(game, cards, DISCARD, "recast", seat)
    await draw(game, seat, len(cards))


async def clear_away(game: Engine, cards: Sequence[Card]) -> None:
    """Whichever of these are still in the processing area go to the discard pile."""
    if left := game.still_resolving(cards):
        await move(game, (CardsMoved(left, PROCESSING, DISCARD, "done"),))


def equip(game: Engine, seat: Seat, card: Card, reason: Reason, by: Seat) -> Awaitable[None]:
    """The slot's old card leaves in the same move."""
    old = game.worn(seat, game.book.cards[card.name].kind)
    leaving = transfers(game, [old], DISCARD, "done") if old is not None else []
    return move(game, leaving + transfers(game, [card], EQUIPMENT[seat], reason, by))
