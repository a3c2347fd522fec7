"""Calling on a player for a card: a 闪 against a 杀, a 杀 in a 决斗, a 桃 for the dying."""

from domain.identity.engine.abilities import Provider
from domain.identity.engine.asking import prompt
from domain.identity.engine.forecast import Warned
from domain.identity.engine.happenings import Context, Made, Use
from domain.identity.engine.movement import clear_away, put
from domain.identity.engine.referee import Referee
from domain.identity.engine.using import options_for, produce, use_to_meet
from domain.identity.engine.ways import Need, ways_to_meet
from domain.identity.events import CardPlayed
from domain.identity.places import PROCESSING
from domain.kernel.cards import Seat
from domain.kernel.prompts import PASS


async def _call_for(
    game: Referee, seat: Seat, need: Need, skill: str | None = None
) -> tuple[Made, tuple[Seat, ...]] | None:
    assert need.families is not None
    failed: list[Provider] = []
    while game[seat].alive:
        ways = ways_to_meet(game, seat, need, failed)
        if not ways and not game.asks_everyone:
            break
        options = [*options_for(game, ways), PASS]
        # A timeout lets anything happen but dying with the means of rescue in hand.
        saves_self = game[seat].hp <= 0 and need.target == seat and ways and ways[0].by is None
        asked = prompt(
            seat,
            "respond",
            options,
            need.say,
            need.cause,
            wants=need.families[0],
            vital=need.vital,
            secret=True,
            fallback=0 if saves_self else -1,
        )
        answer = await game.ask(asked)
        if answer.option == len(ways):
            break
        way = ways[answer.option]
        picked = way.offer.picked(options[answer.option], answer)
        if skill is not None and not failed:
            game.announce(seat, skill)
        card = await produce(game, seat, need, way, picked)
        if card is not None:
            return card, picked.targets
        assert isinstance(way.by, Provider)
        failed.append(way.by)
    return None


async def demand_use(game: Referee, seat: Seat, need: Need, skill: str | None = None) -> Use | None:
    """`skill` is the one that grants the use. It fires before any that makes the card."""
    declared = await _call_for(game, seat, need, skill)
    if declared is None:
        return None
    return await use_to_meet(game, seat, need, *declared)


async def _supply(game: Referee, seat: Seat, need: Need) -> Made | None:
    """The played card stays in the processing area."""
    declared = await _call_for(game, seat, need)
    if declared is None:
        return None
    card = declared[0]
    game.emit(CardPlayed(seat, card.face, card.cards, card.skill, need.cause.about))
    await put(game, card.cards, PROCESSING, "play", seat)
    return card


async def demand_play(game: Referee, seat: Seat, family: str, warned: Warned) -> bool:
    say, cause, vital = warned
    card = await _supply(game, seat, Need((family,), say, cause, used=False, vital=vital))
    if card is not None:
        await clear_away(game, card.cards)
    return card is not None


def countrymen(game: Referee, me: Seat, kingdom: str) -> list[Seat]:
    return [seat for seat in game.others(me) if game[seat].kingdom == kingdom]


async def call_on(game: Referee, me: Seat, kingdom: str, family: str, skill: str) -> Made | None:
    """Ask a kingdom's other players in action order to play a card that counts as mine."""
    need = Need((family,), "say.call", Context(skill, me, me), used=False)
    for seat in countrymen(game, me, kingdom):
        if (card := await _supply(game, seat, need)) is not None:
            return card
    return None
