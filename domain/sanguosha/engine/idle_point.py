"""One idle point of the play phase: use a card, recast one, use a skill, or stop."""

from collections.abc import Sequence
from typing import Final, TypeAlias

from domain.kernel.cards import Card, Seat
from domain.kernel.prompts import PASS, Prompt
from domain.sanguosha.engine.abilities import Action, Source
from domain.sanguosha.engine.asking import beyond_own
from domain.sanguosha.engine.engine import Engine, Work
from domain.sanguosha.engine.marks import is_fresh, lay_mark, spend
from domain.sanguosha.engine.movement import recast
from domain.sanguosha.engine.offers import Offer
from domain.sanguosha.engine.using import options_for, produce, use_to_meet
from domain.sanguosha.engine.ways import Need, ways_to_meet
from domain.sanguosha.state.events import Mark

_ANY_CARD: Final = Need(None, "say.play", aimed=True, counted=True)
# A failed attempt is free, and a recast can draw its own card again: neither may go on for ever.
MOST_FAILED_ATTEMPTS: Final = 10
MOST_EVENTS_IN_A_TURN: Final = 2000
_FAILED: Final = "failed_attempts"

_Open: TypeAlias = tuple[Action, Offer, tuple[Seat, ...]]


async def take_one_action(game: Engine, seat: Seat) -> bool:
    """False if the player ends the phase."""
    table, in_force = game.table, game.in_force
    if len(table.this_turn) >= MOST_EVENTS_IN_A_TURN:
        return False
    failures = game.count(seat, _FAILED) if (seat, _FAILED) in table.marks else 0
    barred = _attempts(game, seat) if failures >= MOST_FAILED_ATTEMPTS else ()
    ways = ways_to_meet(game, seat, _ANY_CARD, barred)
    options = options_for(game, ways)
    actions: Sequence[_Open] = ()
    if in_force.powers[seat].actions or in_force.actions_for_others:
        actions = _actions(game, seat)
        for action, offer, _ in actions:
            skill = action.ability.id
            options.append(offer.option(table.labels, action.do or skill, action.do and skill))
    recastable: tuple[Card, ...] = ()
    for held in table.players[seat - 1].hand:
        if (game.face(held) if in_force.disguises else held).name in game.book.recastable:
            recastable += (held,)
    if recastable:
        options.append(Offer(recastable).option(table.labels, "recast"))
    shown: tuple[Card, ...] = ()
    if table.piles:
        shown = beyond_own(game, seat, [*[x.offer for x in ways], *[x for _, x, _ in actions]])
    options.append(PASS)
    answer = await game.ask(Prompt(seat, "play", tuple(options), _ANY_CARD.say, shown=shown))

    chosen = answer.option
    if options[chosen] is PASS:
        return False
    if chosen < len(ways):
        way = ways[chosen]
        picked = way.offer.picked(options[chosen], answer)
        card = await produce(game, seat, _ANY_CARD, way, picked)
        if card is None:
            lay_mark(game, Mark(_FAILED, seat, seat, "phase", failures + 1))
        else:
            use = await use_to_meet(game, seat, _ANY_CARD, card, picked.targets)
            # A use and its hits hold each other, which would leave them to the slow collector.
            use.hits.clear()
    elif chosen < len(ways) + len(actions):
        action, offer, seats = actions[chosen - len(ways)]
        picked = offer.picked(options[chosen], answer)
        game.announce(seat, action.ability.id, picked.targets or seats[:-1])
        spend(game, seat, _limit(action, seats), action.once)
        await game.perform(Work(action.ability.id, seat), action.effect, *seats, picked)
    else:
        await recast(game, seat, Offer(recastable).picked(options[chosen], answer).cards)
    return True


def _attempts(game: Engine, seat: Seat) -> list[Source]:
    return [each for each in game.in_force.powers[seat].sources if each.attempt is not None]


def _actions(game: Engine, seat: Seat) -> list[_Open]:
    """Each with the seats that its functions take: its owner's, then this one if it is another."""
    held: list[tuple[Action, tuple[Seat, ...]]] = []
    for action in game.in_force.powers[seat].actions:
        held.append((action, (seat,)))
    for owner, action in game.in_force.actions_for_others:
        if owner != seat:
            held.append((action, (owner, seat)))
    found = []
    for action, seats in held:
        if is_fresh(game, seat, _limit(action, seats), action.once):
            for offer in action.offers(game, *seats):
                if offer.possible:
                    found.append((action, offer, seats))
    return found


def _limit(action: Action, seats: tuple[Seat, ...]) -> str:
    return f"{action.ability.id}.{seats[0]}" if action.for_others else action.ability.id
