"""Using a card, from its declaration to the discard pile, and the nullification window."""

from collections.abc import Awaitable, Sequence
from itertools import filterfalse
from operator import attrgetter

from msgspec.structs import replace

from domain.kernel.cards import Card, Seat
from domain.kernel.prompts import PASS, Option
from domain.sanguosha.engine import timings as at
from domain.sanguosha.engine.abilities import Source
from domain.sanguosha.engine.asking import beyond_own, choose, prompt
from domain.sanguosha.engine.engine import Engine, Work
from domain.sanguosha.engine.forecast import is_lethal
from domain.sanguosha.engine.happenings import NO_GROUNDS, Grounds, Hit, Use, UsedCard
from domain.sanguosha.engine.marks import spend
from domain.sanguosha.engine.movement import clear_away, equip, move, transfers
from domain.sanguosha.engine.offers import Offer, Picked
from domain.sanguosha.engine.triggers import fire
from domain.sanguosha.engine.ways import Need, Way, might_meet, ways_to_meet, ways_to_use
from domain.sanguosha.state.events import CardUsed, Declared, EffectAvoided, TargetsChanged
from domain.sanguosha.state.places import JUDGING, PROCESSING

_IS_ANNOUNCED = attrgetter("announced")
_NULLIFY = Need(("nullification",), "say.nullify")
_AT_WILL = Need(None, "say.use_one", aimed=True)


def options_for(game: Engine, ways: Sequence[Way]) -> list[Option]:
    labels = game.table.labels
    options = []
    for way in ways:
        skill = None if way.by is None else way.by.ability.id
        options.append(way.offer.option(labels, way.name, skill))
    return options


def shown_for(game: Engine, seat: Seat, ways: Sequence[Way]) -> tuple[Card, ...]:
    """The materials that lie in a pile."""
    return beyond_own(game, seat, [way.offer for way in ways]) if game.table.piles else ()


async def produce(
    game: Engine, seat: Seat, need: Need, way: Way, picked: Picked
) -> UsedCard | None:
    """The card that a chosen way yields; None if it was an attempt that failed."""
    source = way.by
    if source is None:
        return game.card(way.name, picked.cards)
    card = game.card(way.name, picked.cards, skill := source.ability.id)
    if source.sealed:
        await _declare_sealed(game, seat, need, card, picked.targets)
        game.announce(seat, skill, () if card.aimed_at == (seat,) else card.aimed_at)
        game.emit(Declared(seat, way.name))
        for victim in filter(None, card.victims):
            game.emit(Declared(seat, way.name, victim))
    else:
        game.announce(seat, skill)
    spend(game, seat, skill, source.once)
    if source.attempt is None:
        return card
    made = await game.perform(Work(skill, seat, need.cause.threat), source.attempt, seat, card)
    if isinstance(made, UsedCard):
        return replace(made, skill=skill, sealed=False)
    return card if made else None


async def _declare_sealed(
    game: Engine, seat: Seat, need: Need, card: UsedCard, picked: Sequence[Seat]
) -> None:
    """Everyone whom it falls on is named now, as for a card of no suit."""
    rule, draft = card.rule, Use(seat, replace(card, faces=()), game.table.occasions + 1)
    targets = _whole_aim(game, seat, need, draft.card, picked)
    if need.among is not None:
        targets = [*targets, *await _further_targets(game, seat, need, draft.card, targets)]
    draft.hits = [Hit(draft, target) for target in targets]
    if rule.then is not None and rule.declared is not None:
        await game.perform(Work(rule.id), rule.declared, draft)
        card.victims = tuple([hit.victim for hit in draft.hits])
    card.sealed, card.aimed_at = True, draft.targets


def _whole_aim(
    game: Engine, seat: Seat, need: Need, card: UsedCard, picked: Sequence[Seat]
) -> Sequence[Seat]:
    """The targets that were picked, or else those that the card or the need brings."""
    if need.aimed:
        return picked or game.legal_targets(seat, card)
    return () if need.target is None else (need.target,)


async def use_to_meet(
    game: Engine, seat: Seat, need: Need, card: UsedCard, picked: Sequence[Seat]
) -> Use:
    """Use a card that was declared for a need."""
    rule, targets = card.rule, _whole_aim(game, seat, need, card, picked)
    if card.sealed and need.aimed:
        # It may turn out not to fit some, and others may have died over it.
        fitting = game.legal_targets(seat, card, anywhere=True)
        targets = [each for each in card.aimed_at if each in fitting]
        if len(targets) < len(card.aimed_at):
            game.emit(TargetsChanged(seat, card.name, tuple(targets)))
    elif need.among is not None:
        targets = [*targets, *await _further_targets(game, seat, need, card, targets)]
    if picked and len(targets) > rule.most and rule.then is None:
        for ability in game.extra_targets(seat, card):
            game.announce(seat, ability)
    counted = need.counted and not (
        rule.family == "slash" and len(targets) == 1 and game.slash_is_free(seat, card, targets[0])
    )
    return await use_card(game, seat, card, targets, counted=counted, answers=need.cause)


def usable(game: Engine, seat: Seat, cards: Sequence[Card]) -> list[Way]:
    """The ways to use one of these cards, wherever they lie, outside the play phase's limit."""
    return ways_to_use(game, seat, _AT_WILL, cards)


async def use_one_of(game: Engine, seat: Seat, cards: Sequence[Card]) -> None:
    ways = usable(game, seat, cards)
    if not ways:
        return
    options = options_for(game, ways)
    shown = beyond_own(game, seat, [way.offer for way in ways])
    answer = await game.ask_unless_forced(
        prompt(seat, "use", options, _AT_WILL.say, Grounds(game.work.id), shown=shown, follows=True)
    )
    way = ways[answer.option]
    picked = way.offer.picked(options[answer.option], answer)
    await use_to_meet(game, seat, _AT_WILL, game.card(way.name, picked.cards), picked.targets)


async def _further_targets(
    game: Engine, seat: Seat, need: Need, card: UsedCard, chosen: Sequence[Seat]
) -> tuple[Seat, ...]:
    """Those that its user adds to a demanded card."""
    if need.alone or card.rule.then or not (allowed := game.extra_targets(seat, card)):
        return ()
    legal = game.without(seat, card.cards).legal_targets(seat, card)
    offer = Offer(targets=[x for x in legal if x not in chosen], aims=(1, sum(allowed.values())))
    skill = next(iter(allowed))
    picked = await choose(
        game, seat, skill, [offer], "say.more_targets", Grounds(skill), optional=True, follows=True
    )
    return () if picked is None else picked.targets


async def use_card(
    game: Engine,
    user: Seat,
    card: UsedCard,
    targets: Sequence[Seat],
    *,
    counted: bool = False,
    answers: Grounds = NO_GROUNDS,
    nullifiable: bool = True,
) -> Use:
    rule = card.rule
    use = Use(user, card, game.table.occasions + 1, nullifiable=nullifiable, answers=answers)
    for target in targets:
        use.hits.append(Hit(use, target))
    outer, game.work = game.work, Work(rule.id)
    if card.victims:
        for each in use.hits:
            each.victim = card.victims[card.aimed_at.index(each.target)]
    elif rule.declared is not None:
        await rule.declared(game, use)
    if len(use.hits) > 1:
        _sort_targets(game, use)
    victims = tuple([hit.victim for hit in use.hits if hit.victim]) if rule.then else ()
    on = answers.on if rule.counters else None
    game.emit(
        CardUsed(
            user,
            card.face,
            card.cards,
            use.targets,
            card.skill,
            answers.about,
            on,
            victims,
            counted,
        )
    )
    if card.cards:
        await _lay_down(game, use)
    if at.USING in game.in_force.listeners:
        await fire(game, at.USING, use)
    if at.TARGETED in game.in_force.listeners:
        while hit := next(filterfalse(_IS_ANNOUNCED, use.hits), None):
            hit.announced = True
            await fire(game, at.TARGETED, hit)
    if at.TARGETS_FIXED in game.in_force.listeners:
        await fire(game, at.TARGETS_FIXED, use)
    if rule.counters:
        await _await_counter(game, use)
    if rule.begins is not None:
        await rule.begins(game, use)
    if rule.effect is not None:
        for hit in use.hits:
            if await _reaches(game, hit):
                await rule.effect(game, hit)
            if game.piercing:
                game.stop_piercing(hit)
    if game.piercing:
        # A card with no effect step, or a target who was dropped, never came by the above.
        game.piercing[:] = [hit for hit in game.piercing if hit.use is not use]
    if use.revealed:
        await clear_away(game, use.revealed)
    if at.RESOLVED in game.in_force.listeners:
        await fire(game, at.RESOLVED, use)
    if game.table.processing:
        await clear_away(game, card.cards)
    game.work = outer
    return use


def _sort_targets(game: Engine, use: Use) -> None:
    # A card for all players starts with its user, even outside their turn.
    first = use.user if use.card.rule.aim == "all" else game.current
    use.hits.sort(key=lambda hit: (hit.target - first) % len(game.table.players))


def _lay_down(game: Engine, use: Use) -> Awaitable[None]:
    card, user = use.card, use.user
    rule = card.rule
    if rule.type == "equipment":
        return equip(game, user, card.cards[0], "use", user)
    if rule.kind == "delayed" and use.hits:
        area = JUDGING[use.hits[0].target]
        return move(game, transfers(game, card.cards, area, "use", user, name=card.name))
    return move(game, transfers(game, card.cards, PROCESSING, "use", user))


async def _reaches(game: Engine, hit: Hit) -> bool:
    use, target = hit.use, hit.target
    rule = use.card.rule
    if target not in game.in_force.powers or (
        rule.idle_on is not None and rule.idle_on(game, target)
    ):
        return False
    if not hit.ineffective and at.TAKING_EFFECT in game.in_force.listeners:
        await fire(game, at.TAKING_EFFECT, hit)
    if hit.ineffective:
        game.emit(EffectAvoided(target, use.card.name, "ineffective"))
        return False
    if rule.kind == "trick" and use.nullifiable and await is_nullified(game, hit.grounds()):
        return False
    return game.table.players[target - 1].alive


async def retarget(
    game: Engine, use: Use, *, drop: Hit | None = None, add: Sequence[Seat] = ()
) -> None:
    """Cancel a target, add some, or both. Those added become targets in their turn."""
    if drop is not None:
        drop.over = True
        use.hits.remove(drop)
    aimed = use.card.rule.aimed
    for target in add:
        use.hits.append(Hit(use, target))
        if aimed is not None:
            await game.perform(Work(use.card.name), aimed, use.hits[-1])
    _sort_targets(game, use)
    game.emit(TargetsChanged(use.user, use.card.name, use.targets))


async def is_nullified(game: Engine, effect: Grounds) -> bool:
    """The window for one trick's effect on one player."""
    assert effect.about is not None and effect.on is not None
    nullified = await _window(game, replace(effect, trick=effect.about))
    if nullified:
        game.emit(EffectAvoided(effect.on, effect.about, "nullified"))
    return nullified


async def _window(game: Engine, cause: Grounds, failed: Sequence[tuple[Seat, Source]] = ()) -> bool:
    """`cause.amount` counts the nullifications so far."""
    seats = game.living() if game.asks_everyone else might_meet(game, "nullification")
    if not seats:
        return False
    ways = {
        seat: ways_to_meet(game, seat, _NULLIFY, [x for by, x in failed if by == seat])
        for seat in seats
    }
    if cause.amount:
        say = "say.nullify.restore" if cause.amount % 2 else "say.nullify.again"
    else:
        say = "say.nullify" if cause.source is not None else "say.nullify.delayed"
    prompts = [
        prompt(
            seat,
            "respond",
            [*options_for(game, own), PASS],
            say,
            cause,
            wants="nullification",
            shown=(Card(cause.trick),) * bool(cause.amount) + shown_for(game, seat, own),
            vital=cause.amount % 2 == 0 and is_lethal(game, seat, cause.threat),
            secret=True,
        )
        for seat, own in ways.items()
        if own or game.asks_everyone
    ]
    first = await game.ask_first(prompts) if prompts else None
    if first is None:
        return False
    asked, answer = first
    way = ways[asked.seat][answer.option]
    picked = way.offer.picked(asked.options[answer.option], answer)
    card = await produce(game, asked.seat, _NULLIFY, way, picked)
    if card is None:
        assert way.by is not None
        return await _window(game, cause, [*failed, (asked.seat, way.by)])
    return not (await use_card(game, asked.seat, card, (), answers=cause)).cancelled


async def _await_counter(game: Engine, use: Use) -> None:
    """A nullification opens a window against itself."""
    answered = use.answers
    cause = replace(answered, about=use.card.name, source=use.user, amount=answered.amount + 1)
    use.cancelled = await _window(game, cause)
