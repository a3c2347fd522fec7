"""The set-up: roles, generals, kingdoms and the first hands."""

from collections.abc import Sequence
from typing import Final

from domain.identity.deck import cards_of
from domain.identity.engine.book import CARDS, GENERALS
from domain.identity.engine.general import General
from domain.identity.engine.movement import put, take_top
from domain.identity.engine.referee import Referee
from domain.identity.events import (
    DeckLaid,
    GeneralChosen,
    HandsDealt,
    KingdomChosen,
    Role,
    RolesDealt,
)
from domain.identity.places import DECK, HAND
from domain.identity.table import Options
from domain.kernel.cards import Card, Seat
from domain.kernel.prompts import PASS, Option, Prompt

KINGDOMS: Final = ("wei", "shu", "wu", "qun")
HAND_SIZE: Final = 4
LORD_EXTRA_OFFERS: Final = 2
_LOYALISTS_REBELS_RENEGADES: Final = {
    2: (0, 1, 0),
    3: (0, 1, 1),
    4: (1, 1, 1),
    5: (1, 2, 1),
    6: (1, 3, 1),
    7: (2, 3, 1),
    8: (2, 4, 1),
    9: (3, 4, 1),
    10: (3, 4, 2),
}


def roles_for(seats: int) -> tuple[Role, ...]:
    others: tuple[Role, ...] = ("loyalist", "rebel", "renegade")
    counts = zip(others, _LOYALISTS_REBELS_RENEGADES[seats], strict=True)
    return ("lord", *[role for role, count in counts for _ in range(count)])


def pool_of(options: Options) -> list[General]:
    """In the order of their ids, so that a deal does not hang on the order of imports."""
    generals = [GENERALS[name] for name in sorted(GENERALS)]
    return [
        each for each in generals if each.pack in options.packs and each.id not in options.banned
    ]


def offer_size(seats: int, options: Options) -> int:
    return options.offer or (2 if seats == 10 else 3)


def max_hp_of(base: int, role: str | None, seats: int) -> int:
    return base + (role == "lord" and seats >= 5)


def deck_and_tokens(options: Options) -> tuple[tuple[Card, ...], tuple[Card, ...]]:
    cards = cards_of(options.packs)
    tokens = tuple(card for card in cards if CARDS[card.name].token)
    return tuple(card for card in cards if card not in tokens), tokens


async def set_up(game: Referee) -> None:
    """Plays the next stage of it."""
    players = game.table.players
    if players[0].role is None:
        game.emit(RolesDealt(("lord", *game.shuffled(roles_for(len(players))[1:]))))
    elif players[0].general is None:
        await _pick_lord(game)
    elif players[-1].general is None:
        await _pick_others(game)
    elif gods := [player.seat for player in players if player.kingdom not in KINGDOMS]:
        await _pick_kingdoms(game, gods)
    else:
        await _deal(game)


def _offer(seat: Seat, generals: Sequence[General], say: str) -> Prompt:
    options = tuple(Option("general", mode=general.id) for general in generals)
    return Prompt(seat, "general", options, say, fallback=0)


def _seat(game: Referee, seat: Seat, general: General) -> None:
    role = game[seat].role
    hp = max_hp_of(general.hp, role, len(game.table.players))
    skills = general.skills_as(role)
    game.emit(GeneralChosen(seat, general.id, general.kingdom, general.gender, hp, hp, skills))


async def _pick_lord(game: Referee) -> None:
    options = game.table.options
    pool = pool_of(options)
    offered = [general for general in pool if general.offered_to_lord]
    rest = [general for general in pool if not general.offered_to_lord]
    if options.free_pick:
        offered += rest
    else:
        size = max(len(offered), (options.offer or 3) + LORD_EXTRA_OFFERS)
        offered += game.shuffled(rest)[: size - len(offered)]
    answer = await game.ask_unless_forced(_offer(1, offered, "say.general.lord"))
    _seat(game, 1, offered[answer.option])


async def _pick_others(game: Referee) -> None:
    """Picks stay sealed until the last. In a free pick, a lot decides between two who clash."""
    options, seats = game.table.options, len(game.table.players)
    pool = [general for general in pool_of(options) if general.id != game[1].general]
    waiting, say = list(range(2, seats + 1)), "say.general"
    picks: dict[Seat, General] = {}
    while waiting:
        offers: dict[Seat, Sequence[General]]
        if options.free_pick:
            offers = dict.fromkeys(waiting, tuple(x for x in pool if x not in picks.values()))
        else:
            size, dealt = offer_size(seats, options), game.shuffled(pool)
            offers = {seat: dealt[at * size : (at + 1) * size] for at, seat in enumerate(waiting)}
        answers = await game.ask_all([_offer(seat, offers[seat], say) for seat in waiting])
        for seat in game.shuffled(waiting) if options.free_pick else waiting:
            wanted = offers[seat][answers[seat].option]
            if wanted not in picks.values():
                picks[seat] = wanted
        waiting, say = [seat for seat in waiting if seat not in picks], "say.general.taken"
    for seat in sorted(picks):
        _seat(game, seat, picks[seat])


async def _pick_kingdoms(game: Referee, seats: Sequence[Seat]) -> None:
    options = tuple(Option("kingdom", mode=kingdom) for kingdom in KINGDOMS)
    answers = await game.ask_all([Prompt(s, "kingdom", options, "say.kingdom") for s in seats])
    for seat, answer in answers.items():
        game.emit(KingdomChosen(seat, KINGDOMS[answer.option]))


async def _deal(game: Referee) -> None:
    seats = game.roster.living
    if not game.table.labels.cards:
        deck, tokens = deck_and_tokens(game.table.options)
        game.emit(DeckLaid(len(deck), game.shuffled(deck), tokens))
    await _fill_hands(game, seats)
    if game.table.options.redraw:
        options = (Option("redraw"), PASS)
        answers = await game.ask_all([Prompt(s, "redraw", options, "say.redraw") for s in seats])
        if unlucky := [seat for seat in seats if answers[seat].option == 0]:
            for seat in unlucky:
                await put(game, game[seat].hand, DECK, "deal", seat)
            game.emit(DeckLaid(len(game.table.deck), game.shuffled(game.table.deck)))
            await _fill_hands(game, unlucky)
    game.emit(HandsDealt())


async def _fill_hands(game: Referee, seats: Sequence[Seat]) -> None:
    for seat in seats:
        if not game[seat].hand:
            await take_top(game, HAND_SIZE, HAND[seat], "deal", seat)
