"""The set-up that every mode shares: generals' offers and seats, kingdoms and the first hands."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Final

from domain.kernel.cards import Seat
from domain.kernel.prompts import PASS, Answer, Option, Prompt
from domain.sanguosha.engine.book import KINGDOMS, GeneralRule
from domain.sanguosha.engine.engine import Engine
from domain.sanguosha.engine.movement import put, take_top
from domain.sanguosha.state.events import (
    DeckLaid,
    GeneralChosen,
    GeneralPicked,
    GeneralsOffered,
    HandsDealt,
    KingdomChosen,
)
from domain.sanguosha.state.places import DECK, HAND

HAND_SIZE: Final = 4


async def set_up(game: Engine) -> None:
    """Plays the next stage of it."""
    players = game.table.players
    if any(player.role is None or player.general is None for player in players):
        await game.mode.set_up(game)
    elif any(player.kingdom not in KINGDOMS for player in players):
        await pick_kingdoms(game, game.in_force.living)
    else:
        await _deal(game)


def free_generals(game: Engine) -> list[GeneralRule]:
    """Those of the table's pool that no seat has had, or is being offered."""
    taken = [*game.table.options.banned]
    for player in game.table.players:
        taken += [*player.offered, *player.reserves, *player.fallen]
        taken += filter(None, [player.general, *[each.general for each in player.drafted]])
    return game.mode.pool(game.book, game.table.packs, taken)


def deal_offers(game: Engine, seats: Sequence[Seat], size: int) -> None:
    """Adds to each seat's offer. A free pick has none."""
    if not game.table.options.free_pick:
        dealt = [general.id for general in game.shuffled(free_generals(game))]
        for at, seat in enumerate(seats):
            game.emit(GeneralsOffered(seat, tuple(dealt[at * size : (at + 1) * size])))


def offer_generals(seat: Seat, generals: Sequence[GeneralRule], say: str) -> Prompt:
    options = tuple(Option("general", mode=general.id) for general in generals)
    return Prompt(seat, "general", options, say, fallback=0)


def seat_general(game: Engine, seat: Seat, general: GeneralRule) -> None:
    role = game[seat].role
    hp = general.hp + game.mode.extra_hp(role, len(game.table.players))
    skills = game.mode.skills_for(game.book, general, role) + game.mode.role_skills(role)
    game.emit(GeneralChosen(seat, general.id, general.kingdom, general.gender, hp, hp, skills))


async def pick_sealed(game: Engine, seats: Sequence[Seat], size: int | None = None) -> None:
    """Picks stay sealed until the last. In a free pick, a lot decides between two who clash.

    Each seat is offered `size` here. Without one it picks from what `deal_offers` gave it, and
    its partners see the pick at once.
    """
    pool, free_pick = free_generals(game), game.table.options.free_pick
    waiting, say = list(seats), "say.general"
    picks: dict[Seat, GeneralRule] = {}
    while waiting:
        offers: dict[Seat, Sequence[GeneralRule]]
        if free_pick:
            offers = dict.fromkeys(waiting, tuple(x for x in pool if x not in picks.values()))
        elif size is None:
            offers = {x: game.book.as_recorded(game.table.packs, game[x].offered) for x in waiting}
        else:
            dealt = game.shuffled(pool)
            offers = {seat: dealt[at * size : (at + 1) * size] for at, seat in enumerate(waiting)}
        prompts = [offer_generals(seat, offers[seat], say) for seat in waiting]
        answers = await game.ask_all(prompts, None if size else partial(_note_pick, game, offers))
        for seat in game.shuffled(waiting) if free_pick else waiting:
            wanted = offers[seat][answers[seat].option]
            if wanted not in picks.values():
                picks[seat] = wanted
            elif size is None:
                game.emit(GeneralPicked(seat, None))
        waiting, say = [seat for seat in waiting if seat not in picks], "say.general.taken"
    for seat in sorted(picks):
        seat_general(game, seat, picks[seat])


def _note_pick(
    game: Engine, offers: Mapping[Seat, Sequence[GeneralRule]], seat: Seat, answer: Answer
) -> None:
    game.emit(GeneralPicked(seat, offers[seat][answer.option].id))


async def pick_kingdoms(game: Engine, among: Sequence[Seat]) -> None:
    seats = [seat for seat in among if game[seat].kingdom not in KINGDOMS]
    options = tuple(Option("kingdom", mode=kingdom) for kingdom in KINGDOMS)
    answers = await game.ask_all([Prompt(s, "kingdom", options, "say.kingdom") for s in seats])
    for seat, answer in answers.items():
        game.emit(KingdomChosen(seat, KINGDOMS[answer.option]))


async def _deal(game: Engine) -> None:
    seats = game.in_force.living
    if not game.table.labels.cards:
        deck, tokens = game.book.deck_and_tokens(game.table.packs)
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


async def _fill_hands(game: Engine, seats: Sequence[Seat]) -> None:
    for seat in seats:
        if not game[seat].hand:
            await take_top(game, HAND_SIZE + game.mode.extra_cards(seat), HAND[seat], "deal", seat)
