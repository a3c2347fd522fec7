"""One idle point of the play phase: use a card, recast one, use a skill, or stop."""

from typing import Final

from domain.identity.engine.book import CARDS
from domain.identity.engine.marks import is_fresh, mark, spend, value_of
from domain.identity.engine.movement import draw, put
from domain.identity.engine.offers import Offer
from domain.identity.engine.referee import Referee
from domain.identity.engine.using import options_for, produce, use_to_meet
from domain.identity.engine.ways import Need, ways_to_meet
from domain.identity.places import DISCARD
from domain.kernel.cards import Seat
from domain.kernel.prompts import PASS, Prompt

_ANY_CARD: Final = Need(None, "say.play", aimed=True, counted=True)
# A failed 激将 costs nothing, and a recast can draw its own card again: neither may go on for ever.
MOST_FAILED_ATTEMPTS: Final = 10
MOST_EVENTS_IN_A_TURN: Final = 2000
_FAILED: Final = "failed_attempts"


async def take_one_action(game: Referee, seat: Seat) -> bool:
    """False if the player ends the phase."""
    if len(game.table.this_turn) >= MOST_EVENTS_IN_A_TURN:
        return False
    labels, failures = game.table.labels, value_of(game, seat, _FAILED)
    barred = game.roster.kits[seat].providers if failures >= MOST_FAILED_ATTEMPTS else ()
    ways = ways_to_meet(game, seat, _ANY_CARD, barred)
    options = options_for(game, ways)
    actions = []
    for action in game.roster.kits[seat].actions:
        if is_fresh(game, seat, action.ability.id, action.once):
            for offer in action.offers(game, seat):
                if offer.possible:
                    actions.append((action, offer))
                    options.append(offer.option(labels, action.ability.id))
    recastable = [card for card in game[seat].hand if CARDS[card.name].recastable]
    if recastable:
        options.append(Offer(recastable).option(labels, "recast"))
    answer = await game.ask(Prompt(seat, "play", (*options, PASS), _ANY_CARD.say))

    chosen = answer.option
    if chosen == len(options):
        return False
    if chosen < len(ways):
        picked = ways[chosen].offer.picked(options[chosen], answer)
        card = await produce(game, seat, _ANY_CARD, ways[chosen], picked)
        if card is None:
            mark(game, seat, _FAILED, "phase", value=failures + 1)
        else:
            await use_to_meet(game, seat, _ANY_CARD, card, picked.targets)
    elif chosen < len(ways) + len(actions):
        action, offer = actions[chosen - len(ways)]
        picked = offer.picked(options[chosen], answer)
        game.announce(seat, action.ability.id, picked.targets)
        spend(game, seat, action.ability.id, action.once)
        await action.effect(game, seat, picked)
    else:
        picked = Offer(recastable).picked(options[chosen], answer)
        await put(game, picked.cards, DISCARD, "recast", seat)
        await draw(game, seat)
    return True
