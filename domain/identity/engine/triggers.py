"""Fires the skills that listen at a timing: players in action order, each ordering their own."""

from collections.abc import Sequence
from itertools import groupby

from msgspec import Struct

from domain.identity.engine.abilities import Trigger
from domain.identity.engine.asking import beyond_own, prompt
from domain.identity.engine.forecast import is_lethal
from domain.identity.engine.happenings import Happening
from domain.identity.engine.marks import is_fresh, spend, too_early
from domain.identity.engine.offers import Offer, Picked
from domain.identity.engine.referee import Referee
from domain.identity.engine.roster import Listener
from domain.identity.engine.timings import HappeningT, Timing
from domain.kernel.cards import Seat
from domain.kernel.prompts import PASS
from domain.kernel.texts import Phrase


class _Chance(Struct, eq=False):
    owner: Seat
    decider: Seat
    trigger: Trigger
    happening: Happening
    parting: bool
    offers: Sequence[Offer] = ()


async def fire(game: Referee, timing: Timing[HappeningT], happening: HappeningT) -> None:
    listeners = game.roster.listeners.get(timing)
    if listeners is not None and (chances := chances_of(game, listeners, happening)):
        await take_chances(game, chances, happening)


def chances_of(
    game: Referee, listeners: Sequence[Listener], happening: Happening, *, parting: bool = False
) -> list[_Chance]:
    """`parting` listeners belong to equipment that has only just left its wearer."""
    chances = []
    for owner, trigger in listeners:
        if not trigger.concerns(game, owner, happening):
            continue
        decider = (trigger.subject_decides and trigger.timing.subject(happening)) or owner
        for part in (happening,) if trigger.each is None else trigger.each(game, owner, happening):
            chances.append(_Chance(owner, decider, trigger, part, parting))
    return chances


async def take_chances(game: Referee, chances: list[_Chance], happening: Happening) -> None:
    if len(chances) == 1:
        await _take_own(game, chances, happening)
        return

    def order(chance: _Chance) -> tuple[int, int]:
        return game.place_in_order(chance.decider), chance.trigger.ability.tier

    for _, own in groupby(sorted(chances, key=order), order):
        await _take_own(game, list(own), happening)


async def _take_own(game: Referee, chances: list[_Chance], happening: Happening) -> None:
    """One player's chances of one tier. Each skill offers its own one at a time, in order."""
    while chances and not happening.over:
        ready: dict[str, _Chance] = {}
        for chance in chances:
            if chance.trigger.ability.id not in ready and _obstacle(game, chance) is None:
                ready[chance.trigger.ability.id] = chance
        if not ready:
            if game.trace is not None:
                for chance in chances:
                    _explain(game, chance, _obstacle(game, chance))
            return
        taken = await _decide(game, list(ready.values()))
        if taken is None:
            for chance in ready.values():
                chances.remove(chance)
                _explain(game, chance, "why.declined")
        else:
            chances.remove(taken[0])
            await _run(game, *taken)


def _obstacle(game: Referee, chance: _Chance) -> str | None:
    """The key of the reason why it cannot fire now."""
    owner, trigger = chance.owner, chance.trigger
    ability, held = trigger.ability, game.table.holdings[owner - 1]
    if held is None or not game[chance.decider].alive:
        return "why.dead"
    if ability.id not in held and not chance.parting:
        return "why.lost"
    for condition in trigger.when:
        if not condition.holds(game, owner, chance.happening):
            return condition.otherwise
    if ability.armor and not game.armor_works(owner):
        return "why.armor_ignored"
    if trigger.once is not None and not is_fresh(game, owner, ability.id, trigger.once):
        return "why.too_early" if too_early(game, trigger.once) else f"why.spent.{trigger.once.per}"
    if trigger.offers is not None:
        chance.offers = [x for x in trigger.offers(game, owner, chance.happening) if x.possible]
        if not chance.offers:
            return "why.nothing_to_pick"
    return None


async def _decide(game: Referee, ready: list[_Chance]) -> tuple[_Chance, Picked] | None:
    """Which comes next; None if the player declines them all."""
    for chance in ready:
        if chance.trigger.mode in ("watch", "later"):
            return chance, Picked()
    compulsory = [chance for chance in ready if chance.trigger.mode == "must"]
    if compulsory and len(ready) == 1:
        return ready[0], Picked()
    ready = compulsory + [chance for chance in ready if chance.trigger.mode == "may"]
    ways = [(chance, offer) for chance in ready for offer in chance.offers or (Offer(),)]
    options = [offer.option(game.table.labels, each.trigger.ability.id) for each, offer in ways]
    first, seat = ready[0], ready[0].decider
    cause = first.happening.context()
    if first.trigger.subject_decides:
        cause = cause._replace(source=first.owner)
    if len(ready) == 1:
        say = first.trigger.say
    else:
        say = "say.order_skills" if compulsory else "say.invoke_any"
    asked = prompt(
        seat,
        "invoke",
        options if compulsory else [*options, PASS],
        say,
        cause,
        wants=first.trigger.ability.id,
        shown=beyond_own(game, seat, [offer for _, offer in ways]),
        vital=game[seat].hp <= 0 or (game.forewarns and is_lethal(game, seat, cause.threat)),
        secret=any(chance.trigger.secret for chance in ready),
        fallback=0 if compulsory else -1,
    )
    answer = await game.ask(asked)
    if answer.option == len(ways):
        return None
    chance, offer = ways[answer.option]
    return chance, offer.picked(options[answer.option], answer)


async def _run(game: Referee, chance: _Chance, picked: Picked) -> None:
    trigger, owner = chance.trigger, chance.owner
    if trigger.mode != "watch":
        game.announce(owner, trigger.ability.id, picked.targets)
        spend(game, owner, trigger.ability.id, trigger.once)
    if trigger.offers is None:
        await trigger.effect(game, owner, chance.happening)
    else:
        await trigger.effect(game, owner, chance.happening, picked)


def _explain(game: Referee, chance: _Chance, why: str | None) -> None:
    if why is not None and game.trace is not None:
        game.note(Phrase(why, source=chance.owner, skill=chance.trigger.ability.id))
