"""Fires the skills that listen at a timing: players in action order, each ordering their own."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import groupby
from typing import Any, Final

from msgspec import Struct
from msgspec.structs import replace

from domain.kernel.cards import Seat
from domain.kernel.notes import Remark
from domain.kernel.prompts import PASS
from domain.kernel.texts import Phrase
from domain.sanguosha.engine.abilities import Ability, Trigger
from domain.sanguosha.engine.asking import beyond_own, prompt
from domain.sanguosha.engine.engine import Engine, Work
from domain.sanguosha.engine.forecast import is_lethal
from domain.sanguosha.engine.happenings import Damage, Happening
from domain.sanguosha.engine.in_force import Listener
from domain.sanguosha.engine.marks import is_fresh, spend, why_not_fresh
from domain.sanguosha.engine.offers import Offer, Picked
from domain.sanguosha.engine.timings import DIED, HappeningT, Timing
from domain.sanguosha.state.table import Table

# Optional skills can feed each other for ever: in a Duel, each may redraw the other's last Slash.
OFFERS_END_AT: Final = 2500


class _Chance(Struct, eq=False, gc=False):
    owner: Seat
    decider: Seat
    trigger: Trigger
    happening: Happening
    just_lost: bool
    offers: Sequence[Offer] = ()


async def fire(game: Engine, timing: Timing[HappeningT], happening: HappeningT) -> None:
    listeners = game.listeners.get(timing)
    if listeners is not None and (chances := chances_of(game, listeners, happening)):
        await take_chances(game, chances, happening)


def chances_of(
    game: Engine, listeners: Sequence[Listener], happening: Happening, *, just_lost: bool = False
) -> list[_Chance]:
    """`just_lost` listeners have left their owner in this very happening, and still answer it."""
    chances: list[_Chance] = []
    subject = listeners[0][1].timing.subject(happening) if listeners else None
    for owner, trigger in listeners:
        of = trigger.of
        if callable(of):
            if not of(game, owner, happening):
                continue
        elif of != "anyone" and (owner == subject) != (of == "me"):
            continue
        decider = (trigger.subject_decides and subject) or owner
        for part in (happening,) if trigger.each is None else trigger.each(game, owner, happening):
            chances.append(_Chance(owner, decider, trigger, part, just_lost))
    return chances


async def take_chances(
    game: Engine, chances: list[_Chance], happening: Happening, open_to: Sequence[Timing[Any]] = ()
) -> None:
    """A skill that is gained meanwhile still answers the timings in `open_to`."""
    if len(chances) == 1:
        await _take_own(game, chances, happening, open_to)
        return

    def order(chance: _Chance) -> tuple[int, int]:
        return game.place_in_order(chance.decider), chance.trigger.ability.tier

    for _, own in groupby(sorted(chances, key=order), order):
        await _take_own(game, list(own), happening, open_to)


async def _take_own(
    game: Engine, chances: list[_Chance], happening: Happening, open_to: Sequence[Timing[Any]]
) -> None:
    """One player's chances of one tier. Each skill offers its own one at a time, in order."""
    of_others: list[_Chance] = []
    while chances and not happening.over:
        ready: dict[Ability, _Chance] = {}
        for chance in chances:
            if chance.trigger.ability not in ready and _obstacle(game, chance) is None:
                ready[chance.trigger.ability] = chance
        if not ready:
            if game.trace is not None:
                for chance in chances:
                    _explain(game, chance, _obstacle(game, chance))
            break
        taken = await _decide(game, list(ready.values()))
        if taken is None:
            for chance in ready.values():
                chances.remove(chance)
                _explain(game, chance, "why.declined")
        else:
            chances.remove(taken[0])
            before = game.table
            await _run(game, *taken)
            if happening.over and game.trace is not None:
                game.ended = happening, taken[0].trigger.ability.id
            if open_to and game.table.holdings is not before.holdings:
                for new in chances_of(game, _gained(game, before, open_to), happening):
                    (chances if new.decider == taken[0].decider else of_others).append(new)
    if game.trace is not None and happening.over:
        _note_too_late(game, _able(game, chances), happening)
    if of_others:
        await take_chances(game, of_others, happening, open_to)


def _gained(game: Engine, before: Table, timings: Sequence[Timing[Any]]) -> list[Listener]:
    """The listeners of skills that were not held `before`. Effects and equipment come too late."""
    return [
        (owner, trigger)
        for timing in timings
        for owner, trigger in game.in_force.listeners.get(timing, ())
        if trigger.ability.id in game[owner].skills
        and trigger.ability.id not in before[owner].skills
        and not (trigger.outlasts and trigger.ability.id in before[owner].lost)
    ]


def _obstacle(game: Engine, chance: _Chance) -> str | None:
    """The key of the reason why it cannot fire now."""
    owner, trigger = chance.owner, chance.trigger
    ability = trigger.ability
    is_last_word = trigger.timing is DIED and chance.just_lost
    if not (is_last_word or (game[owner].alive and game[chance.decider].alive)):
        return "why.dead"
    if not (chance.just_lost or trigger.outlasts):
        powers = game.in_force.powers.get(owner)
        if powers is None or ability not in powers.abilities:
            return "why.switched_off" if ability.id in game[owner].skills else "why.lost"
    for holds, otherwise in trigger.when:
        if not holds(game, owner, chance.happening):
            return otherwise
    if ability.armor and not game.armor_works(owner):
        return "why.armor_ignored"
    if trigger.once is not None and not is_fresh(game, owner, ability.id, trigger.once):
        return why_not_fresh(game, trigger.once)
    if (
        trigger.manner == "may"
        and len(game.table.this_turn) >= OFFERS_END_AT
        and game.revision >= 3
    ):
        return "why.endless"
    if trigger.offers is not None:
        chance.offers = [x for x in trigger.offers(game, owner, chance.happening) if x.possible]
        if not chance.offers and not (trigger.secret and game.asks_everyone):
            return "why.nothing_to_pick"
    return None


async def _decide(game: Engine, ready: list[_Chance]) -> tuple[_Chance, Picked] | None:
    """Which comes next; None if the player declines them all."""
    for chance in ready:
        if chance.trigger.manner in ("watch", "later"):
            return chance, Picked()
    compulsory = [chance for chance in ready if chance.trigger.manner == "must"]
    if compulsory and len(ready) == 1:
        return ready[0], Picked()
    ready = compulsory + [chance for chance in ready if chance.trigger.manner == "may"]
    ways = [(x, offer) for x in ready for offer in (x.offers if x.trigger.offers else (Offer(),))]
    options = [offer.option(game.table.labels, each.trigger.ability.id) for each, offer in ways]
    first, seat = ready[0], ready[0].decider
    cause = first.happening.grounds()
    if first.trigger.subject_decides:
        cause = replace(cause, source=first.owner)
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
        vital=(game[seat].alive and game[seat].hp <= 0)
        or (game.forewarns and is_lethal(game, seat, cause.threat)),
        # It would not be asked at all but for the secret ones.
        secret=[x.trigger.manner for x in ready if not x.trigger.secret] in ([], ["must"]),
        fallback=next((at for at, (x, _) in enumerate(ways) if _is_unprompted(x.trigger)), -1),
    )
    answer = await game.ask(asked)
    if answer.option == len(ways):
        return None
    chance, offer = ways[answer.option]
    return chance, offer.picked(options[answer.option], answer)


def _is_unprompted(trigger: Trigger) -> bool:
    return trigger.manner == "must" or trigger.on_timeout


async def _run(game: Engine, chance: _Chance, picked: Picked) -> None:
    trigger, owner = chance.trigger, chance.owner
    if trigger.manner != "watch":
        game.announce(owner, trigger.ability.id, picked.targets)
        spend(game, owner, trigger.ability.id, trigger.once)
    given = () if trigger.offers is None else (picked,)
    work = Work(trigger.ability.id, owner)
    await game.perform(work, trigger.effect, owner, chance.happening, *given)


def _explain(game: Engine, chance: _Chance, why: str | None) -> None:
    if why is not None and game.trace is not None:
        game.note(Phrase(why, source=chance.owner, skill=chance.trigger.ability.id))


def would_fire(
    game: Engine, timing: Timing[HappeningT], happening: HappeningT
) -> list[tuple[Seat, str]]:
    """For a trace: the owners and skills that would answer a timing which does not come."""
    chances = []
    for listener in game.listeners.get(timing, ()):
        with suppress(Exception):
            chances += chances_of(game, [listener], happening)
    return _able(game, sorted(chances, key=lambda chance: game.place_in_order(chance.decider)))


def note_never_fired(
    game: Engine, timings: Sequence[Timing[HappeningT]], happening: HappeningT
) -> None:
    """For a trace: `happening` has ended before these timings of its own."""
    as_it_was = _unended(happening)
    able = [each for timing in timings for each in would_fire(game, timing, as_it_was)]
    _note_too_late(game, list(dict.fromkeys(able)), happening)


def _able(game: Engine, chances: Sequence[_Chance]) -> list[tuple[Seat, str]]:
    """A pack's tests were not written for what never happens, and their faults must not count."""
    able = []
    for chance in chances:
        trigger, chance = chance.trigger, replace(chance, happening=_unended(chance.happening))
        with suppress(Exception):
            is_ready = trigger.manner != "watch" and _obstacle(game, chance) is None
            if is_ready and (trigger.offers is None or chance.offers):
                able.append((chance.owner, trigger.ability.id))
    return list(dict.fromkeys(able))


def _unended(happening: HappeningT) -> HappeningT:
    if isinstance(happening, Damage) and not happening.amount and happening.unsettled:
        return replace(happening, amount=happening.unsettled.amount)
    return happening


def _note_too_late(game: Engine, able: Sequence[tuple[Seat, str]], happening: Happening) -> None:
    by = game.ended[1] if game.ended is not None and game.ended[0] is happening else None
    key = "lost.over" if by is None else "lost.ended"
    if by is not None and isinstance(happening, Damage):
        key = "lost.replaced" if happening.replaced else "lost.prevented"
    for owner, skill in able:
        game.note(Remark("lost", Phrase(key, source=owner, skill=skill, about=by)))
