"""Calling on a player for a card: a 闪 against a 杀, a 杀 in a 决斗, a 桃 for the dying."""

from msgspec.structs import replace

from domain.kernel.cards import Seat
from domain.kernel.prompts import PASS
from domain.sanguosha.engine import timings as at
from domain.sanguosha.engine.abilities import Source
from domain.sanguosha.engine.asking import prompt
from domain.sanguosha.engine.engine import Engine
from domain.sanguosha.engine.forecast import foreseen
from domain.sanguosha.engine.happenings import Hit, Played, Use, UsedCard
from domain.sanguosha.engine.movement import put
from domain.sanguosha.engine.triggers import fire
from domain.sanguosha.engine.using import options_for, produce, shown_for, use_to_meet
from domain.sanguosha.engine.ways import Need, note_ways_closed, ways_to_meet
from domain.sanguosha.state.events import CardPlayed
from domain.sanguosha.state.places import PROCESSING


def is_worth_asking(game: Engine, seat: Seat, families: tuple[str, ...]) -> bool:
    """A quick test that spares most calls their forecast and wording. False only if nothing would
    come of one, not even a note in a trace. It is not for a demand to attack."""
    powers = game.in_force.powers.get(seat)
    if powers is None:
        return False
    serving = game.book.serving(families)
    for card in game.table.players[seat - 1].hand:
        if card.name in serving:
            return True
    if powers.makes is None or not serving.isdisjoint(powers.makes):
        return True
    return game.asks_everyone or game.in_force.disguises or game.trace is not None


async def _call_for(
    game: Engine, seat: Seat, need: Need, skill: str | None = None
) -> tuple[UsedCard, tuple[Seat, ...]] | None:
    assert need.families is not None
    failed: list[Source] = []
    while seat in game.in_force.powers:
        ways = ways_to_meet(game, seat, need, failed)
        if game.trace is not None and not failed:
            note_ways_closed(game, seat, need)
        unasked = not ways and not game.asks_everyone
        # A demand to attack is still noted as forced, so that a scenario can decline it.
        if unasked and (need.among is None or failed):
            break
        options = [*options_for(game, ways), PASS]
        # A timeout lets anything happen but dying with the means of rescue in hand.
        saves_self = need.target == seat and game[seat].hp <= 0 and ways and ways[0].by is None
        asked = prompt(
            seat,
            "respond",
            options,
            need.say,
            need.cause,
            wants=need.families[0],
            shown=shown_for(game, seat, ways),
            vital=need.vital,
            secret=True,
            fallback=0 if saves_self else -1,
        )
        answer = await (game.ask_unless_forced if unasked else game.ask)(asked)
        if answer.option == len(ways):
            break
        way = ways[answer.option]
        picked = way.offer.picked(options[answer.option], answer)
        if skill is not None and not failed:
            game.announce(seat, skill)
        card = await produce(game, seat, need, way, picked)
        if card is not None:
            return card, picked.targets
        assert way.by is not None
        failed.append(way.by)
    return None


async def demand_use(game: Engine, seat: Seat, need: Need, skill: str | None = None) -> Use | None:
    """`skill` is the one that grants the use. It fires before any that makes the card."""
    declared = await _call_for(game, seat, need, skill)
    if declared is None:
        return None
    return await use_to_meet(game, seat, need, *declared)


async def play_card(game: Engine, seat: Seat, card: UsedCard, about: str | None) -> None:
    """It stays in the processing area."""
    game.emit(CardPlayed(seat, card.face, card.cards, card.skill, about))
    await put(game, card.cards, PROCESSING, "play", seat)
    if at.PLAYED in game.in_force.listeners:
        await fire(game, at.PLAYED, Played(seat, card))


async def supply(game: Engine, seat: Seat, need: Need) -> UsedCard | None:
    declared = await _call_for(game, seat, need)
    if declared is None:
        return None
    await play_card(game, seat, declared[0], need.cause.about)
    return declared[0]


async def is_dodged(game: Engine, hit: Hit) -> bool:
    """Asks the target for a Dodge, or for two. Skills then answer the miss, and may undo it."""
    if hit.undodgeable or not is_worth_asking(game, hit.target, ("dodge",)):
        return False
    amount, vital = 0, False
    for say in ("say.dodge.two", "say.dodge") if hit.target in hit.doubled else ("say.dodge",):
        # The first Dodge may change what is at stake, as when it empties the hand.
        if game.forewarns or not amount:
            amount, vital = foreseen(game, hit.damage())
        need = Need(("dodge",), say, replace(hit.grounds(), amount=amount), vital=vital)
        if await demand_use(game, hit.target, need) is None:
            return False
    hit.dodged = True
    game.stop_piercing(hit)
    await fire(game, at.DODGED, hit)
    return hit.dodged
