"""Moving cards. Every move goes through `move`, so no skill that waits for one is missed."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from domain.identity.engine.asking import choose_cards, pick_from
from domain.identity.engine.book import ABILITIES, CARDS
from domain.identity.engine.card_rules import worn
from domain.identity.engine.happenings import Context, Move
from domain.identity.engine.referee import Referee
from domain.identity.engine.roster import Listener
from domain.identity.engine.timings import MOVED
from domain.identity.engine.triggers import chances_of, take_chances
from domain.identity.events import CardsMoved, CardsShown, Reason, Reshuffled
from domain.identity.places import (
    DECK,
    DISCARD,
    EQUIPMENT,
    HAND,
    JUDGING,
    OUTSIDE,
    PROCESSING,
    Place,
)
from domain.identity.table import Table
from domain.kernel.cards import Card, Seat


def place_of(table: Table, card: Card, near: Seat | None = None) -> Place:
    """Where a card is. `near` is the player who most likely has it."""
    if near is not None and card in table.players[near - 1].hand:
        return HAND[near]
    if card in table.processing:
        return PROCESSING
    for player in table.players:
        if card in player.equipment:
            return EQUIPMENT[player.seat]
        if card in player.judging:
            return JUDGING[player.seat]
        if card in player.hand:
            return HAND[player.seat]
    for place in (*table.piles, OUTSIDE, DISCARD):
        if card in table.cards_at(place):
            return place
    return DECK


def legs(
    table: Table,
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
        source = place_of(table, card, by)
        end = OUTSIDE if CARDS[card.name].token and to.zone != "equipment" else to
        for at, leg in enumerate(moves):
            if leg.source == source and leg.to == end:
                moves[at] = replace(leg, cards=(*leg.cards, card))
                break
        else:
            if source != end:
                moves.append(CardsMoved((card,), source, end, reason, by, skill, shown, name))
    return moves


async def move(game: Referee, moves: Sequence[CardsMoved]) -> None:
    """Carry out several legs at the same time, then fire the skills that answer them."""
    before = game.table
    parting: list[Listener] = []
    for leg in moves:
        game.emit(leg)
        if leg.source.zone == "equipment":
            triggers = [each for card in leg.cards for each in ABILITIES[card.name].triggers]
            parting += [(leg.source.seat, each) for each in triggers if each.timing is MOVED]
    listeners = game.roster.listeners.get(MOVED, ())
    # No skill answers the deal.
    if (listeners or parting) and moves and before.dealt:
        moved = Move(tuple(moves), _emptied(before, moves))
        chances = chances_of(game, listeners, moved)
        if parting:
            chances += chances_of(game, parting, moved, parting=True)
        if chances:
            await take_chances(game, chances, moved)


def _emptied(before: Table, moves: Sequence[CardsMoved]) -> tuple[Seat, ...]:
    left: dict[Seat, int] = {}
    emptied: tuple[Seat, ...] = ()
    for leg in moves:
        if leg.source.zone == "hand":
            seat = leg.source.seat
            left[seat] = left.get(seat, len(before.players[seat - 1].hand)) - len(leg.cards)
            if not left[seat]:
                emptied += (seat,)
    return emptied


async def put(
    game: Referee,
    cards: Sequence[Card],
    to: Place,
    reason: Reason = "put",
    by: Seat | None = None,
    skill: str | None = None,
) -> None:
    await move(game, legs(game.table, cards, to, reason, by, skill))


def top_cards(game: Referee, count: int) -> tuple[Card, ...]:
    """Reshuffles if the draw pile is short, and ends the game in a draw if that is not enough."""
    table = game.table
    if len(table.deck) < count:
        if len(table.deck) + len(table.discard) < count:
            game.finish(())
        game.emit(Reshuffled(len(table.discard), game.shuffled(table.discard)))
    return game.table.deck[:count]


async def take_top(
    game: Referee, count: int, to: Place, reason: Reason, by: Seat, skill: str | None = None
) -> tuple[Card, ...]:
    cards = top_cards(game, count)
    await move(game, (CardsMoved(cards, DECK, to, reason, by, skill),))
    return cards


async def draw(game: Referee, seat: Seat, count: int = 1, skill: str | None = None) -> None:
    if count > 0 and game[seat].alive:
        await take_top(game, count, HAND[seat], "draw", seat, skill)


async def gain(game: Referee, seat: Seat, cards: Sequence[Card], skill: str | None = None) -> None:
    if game[seat].alive:
        await put(game, cards, HAND[seat], "gain", seat, skill)


async def gain_topmost(
    game: Referee, seat: Seat, tests: Sequence[Callable[[Card], bool]], skill: str
) -> None:
    """For each test, the draw pile's topmost card that passes it, if there is one."""
    found = [next(filter(test, game.table.deck), None) for test in tests]
    await gain(game, seat, [card for card in found if card is not None], skill)


async def give(game: Referee, giver: Seat, cards: Sequence[Card], to: Seat, skill: str) -> None:
    if game[to].alive:
        await put(game, cards, HAND[to], "give", giver, skill)


async def discard(game: Referee, by: Seat, cards: Sequence[Card]) -> None:
    await put(game, cards, DISCARD, "discard", by)


async def clear_away(game: Referee, cards: Sequence[Card]) -> None:
    """Whichever of these are still in the processing area go to the discard pile."""
    left = still_resolving(game, cards)
    if left:
        await move(game, (CardsMoved(left, PROCESSING, DISCARD, "done"),))


def still_resolving(game: Referee, cards: Sequence[Card]) -> tuple[Card, ...]:
    return tuple(filter(game.table.processing.__contains__, cards))


def show(game: Referee, seat: Seat, cards: Sequence[Card]) -> None:
    game.emit(CardsShown(seat, tuple(cards)))


async def equip(game: Referee, seat: Seat, card: Card, reason: Reason, by: Seat) -> None:
    """The slot's old card leaves in the same move."""
    old = worn(game.table, seat, CARDS[card.name].kind)
    leaving = legs(game.table, [old], DISCARD, "done") if old is not None else []
    await move(game, [*leaving, *legs(game.table, [card], EQUIPMENT[seat], reason, by)])


async def swap(game: Referee, one: CardsMoved, other: tuple[Card, ...]) -> None:
    """`other` goes the opposite way at the same time."""
    back = replace(one, cards=other, source=one.to, to=one.source)
    await move(game, [leg for leg in (one, back) if leg.cards])


async def take_one(
    game: Referee, seat: Seat, owner: Seat, cards: Sequence[Card], about: str
) -> None:
    card = await pick_from(game, seat, owner, cards, about, "say.pick.take")
    if card is not None:
        await put(game, [card], HAND[seat], "take", seat, about)


async def discard_one(
    game: Referee, seat: Seat, owner: Seat, cards: Sequence[Card], about: str
) -> bool:
    card = await pick_from(game, seat, owner, cards, about, "say.pick.discard")
    if card is not None:
        await discard(game, seat, [card])
    return card is not None


async def must_discard(
    game: Referee, seat: Seat, count: int, about: str, source: Seat
) -> tuple[Card, ...]:
    """`count` of the seat's cards, of its own choice; all of them if it has fewer."""
    own = game[seat].cards
    count = min(count, len(own))
    if not count:
        return ()
    cause = Context(about, source, seat, count)
    cards = await choose_cards(
        game, seat, "discard", own, count, "say.discard", cause, follows=seat == source
    )
    await discard(game, seat, cards)
    return cards
