"""Using a card, from its declaration to the discard pile, and the nullification window."""

from collections.abc import Sequence

from domain.identity.engine import timings as at
from domain.identity.engine.abilities import Provider
from domain.identity.engine.asking import beyond_own, choose, prompt
from domain.identity.engine.book import CARDS
from domain.identity.engine.forecast import is_lethal
from domain.identity.engine.happenings import NO_CAUSE, Context, Hit, Made, Use
from domain.identity.engine.marks import spend
from domain.identity.engine.movement import clear_away, equip, legs, move, put
from domain.identity.engine.offers import Offer, Picked
from domain.identity.engine.referee import Referee
from domain.identity.engine.targeting import legal_targets, more_targets, without
from domain.identity.engine.triggers import fire
from domain.identity.engine.ways import Need, Way, might_meet, ways_to_meet, ways_to_use
from domain.identity.events import CardUsed, EffectAvoided, TargetsChanged
from domain.identity.places import JUDGING, PROCESSING
from domain.kernel.cards import Card, Seat
from domain.kernel.prompts import PASS, Option

_NULLIFY = Need(("nullification",), "say.nullify")
_AT_WILL = Need(None, "say.use_one", aimed=True)


def options_for(game: Referee, ways: Sequence[Way]) -> list[Option]:
    labels = game.table.labels
    options = []
    for way in ways:
        skill = None if way.by is None else way.by.ability.id
        options.append(way.offer.option(labels, way.name, skill))
    return options


async def produce(game: Referee, seat: Seat, need: Need, way: Way, picked: Picked) -> Made | None:
    """The card that a chosen way yields; None if it was an attempt that failed."""
    if way.by is None:
        return Made(way.name, picked.cards)
    skill = way.by.ability.id
    game.announce(seat, skill)
    if not isinstance(way.by, Provider):
        return Made(way.name, picked.cards, skill)
    spend(game, seat, skill, way.by.once)
    cause = need.cause._replace(on=picked.target) if picked.targets else need.cause
    made = await way.by.attempt(game, seat, way.name, cause)
    return None if made is None else Made(made.name, made.cards, skill)


async def use_to_meet(
    game: Referee, seat: Seat, need: Need, card: Made, targets: Sequence[Seat]
) -> Use:
    """Use a card that was declared for a need, with whatever targets it brings of itself."""
    rule = CARDS[card.name]
    if need.aimed and not targets:
        targets = legal_targets(game.table, seat, card.name)
    elif need.aimed and not rule.one_by_one and (allowed := more_targets(game.table, seat, card)):
        if need.target is not None:
            targets = [*targets, *await _further_targets(game, seat, card, targets, allowed)]
        for ability in allowed if len(targets) > rule.most else ():
            game.announce(seat, ability)
    elif not need.aimed and need.target is not None:
        targets = [need.target]
    return await use_card(game, seat, card, targets, counted=need.counted, answers=need.cause)


def usable(game: Referee, seat: Seat, cards: Sequence[Card]) -> list[Way]:
    """The ways to use one of these cards, wherever they lie, outside the play phase's limit."""
    return ways_to_use(game, seat, _AT_WILL, cards)


async def use_one_of(game: Referee, seat: Seat, cards: Sequence[Card], skill: str) -> None:
    ways = usable(game, seat, cards)
    if not ways:
        return
    options = options_for(game, ways)
    shown = beyond_own(game, seat, [way.offer for way in ways])
    answer = await game.ask_unless_forced(
        prompt(seat, "use", options, _AT_WILL.say, Context(skill), shown=shown, follows=True)
    )
    way = ways[answer.option]
    picked = way.offer.picked(options[answer.option], answer)
    await use_to_meet(game, seat, _AT_WILL, Made(way.name, picked.cards), picked.targets)


async def _further_targets(
    game: Referee, seat: Seat, card: Made, chosen: Sequence[Seat], allowed: dict[str, int]
) -> tuple[Seat, ...]:
    legal = legal_targets(without(game.table, seat, card.cards), seat, card.name)
    offer = Offer(targets=[x for x in legal if x not in chosen], aims=(1, sum(allowed.values())))
    skill = next(iter(allowed))
    picked = await choose(
        game, seat, skill, [offer], "say.more_targets", Context(skill), optional=True, follows=True
    )
    return () if picked is None else picked.targets


async def use_card(
    game: Referee,
    user: Seat,
    card: Made,
    targets: Sequence[Seat],
    *,
    counted: bool = False,
    answers: Context = NO_CAUSE,
    nullifiable: bool = True,
) -> Use:
    rule = CARDS[card.name]
    use = Use(user, card, game.table.occasions + 1, nullifiable=nullifiable, answers=answers)
    use.hits = [Hit(use, target) for target in targets]
    if rule.declared is not None:
        await rule.declared(game, use)
    _sort_targets(game, use)
    victims = tuple([hit.victim for hit in use.hits if hit.victim]) if rule.one_by_one else ()
    on = answers.on if card.name == "nullification" else None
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
    await _lay_down(game, use)
    if at.USING in game.roster.listeners:
        await fire(game, at.USING, use)
    if at.TARGETED in game.roster.listeners:
        while hit := next((hit for hit in use.hits if not hit.announced), None):
            hit.announced = True
            await fire(game, at.TARGETED, hit)
    if at.TARGETS_FIXED in game.roster.listeners:
        await fire(game, at.TARGETS_FIXED, use)
    if rule.begins is not None:
        await rule.begins(game, use)
    if rule.effect is not None:
        for hit in use.hits:
            if await _reaches(game, hit):
                await rule.effect(game, hit)
            game.stop_piercing(hit)
    if use.revealed:
        await clear_away(game, use.revealed)
    if at.RESOLVED in game.roster.listeners:
        await fire(game, at.RESOLVED, use)
    await clear_away(game, card.cards)
    return use


def _sort_targets(game: Referee, use: Use) -> None:
    if len(use.hits) > 1:
        # A card for all players starts with its user, even outside their turn.
        first = use.user if CARDS[use.card.name].aim == "all" else game.current
        use.hits.sort(key=lambda hit: (hit.target - first) % len(game.table.players))


async def _lay_down(game: Referee, use: Use) -> None:
    card, user = use.card, use.user
    rule = CARDS[card.name]
    if rule.type == "equipment":
        await equip(game, user, card.cards[0], "use", user)
    elif rule.kind == "delayed":
        area = JUDGING[use.hits[0].target]
        await move(game, legs(game.table, card.cards, area, "use", user, name=card.name))
    elif card.cards:
        await put(game, card.cards, PROCESSING, "use", user)


async def _reaches(game: Referee, hit: Hit) -> bool:
    use, target = hit.use, hit.target
    rule = CARDS[use.card.name]
    if not game[target].alive or (rule.idle_on is not None and rule.idle_on(game.table, target)):
        return False
    if not hit.ineffective and at.TAKING_EFFECT in game.roster.listeners:
        await fire(game, at.TAKING_EFFECT, hit)
    if hit.ineffective:
        game.emit(EffectAvoided(target, use.card.name, "ineffective"))
        return False
    if rule.kind == "trick" and use.nullifiable and await is_nullified(game, hit.context()):
        return False
    return game[target].alive


async def retarget(
    game: Referee, use: Use, *, drop: Hit | None = None, add: Sequence[Seat] = ()
) -> None:
    """Cancel a target, add some, or both. Those added become targets in their turn."""
    if drop is not None:
        drop.over = True
        use.hits.remove(drop)
    aimed = CARDS[use.card.name].aimed
    for target in add:
        use.hits.append(Hit(use, target))
        if aimed is not None:
            await aimed(game, use.hits[-1])
    _sort_targets(game, use)
    game.emit(TargetsChanged(use.user, use.card.name, use.targets))


async def is_nullified(game: Referee, effect: Context) -> bool:
    """The window for one trick's effect on one player."""
    assert effect.about is not None and effect.on is not None
    nullified = await _window(game, effect._replace(trick=effect.about))
    if nullified:
        game.emit(EffectAvoided(effect.on, effect.about, "nullified"))
    return nullified


async def _window(game: Referee, cause: Context) -> bool:
    """`cause.amount` counts the nullifications so far."""
    ways = {
        seat: ways_to_meet(game, seat, _NULLIFY)
        for seat in game.living()
        if game.asks_everyone or might_meet(game, seat, "nullification")
    }
    if not ways:
        return False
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
            shown=(Card(cause.trick),) if cause.amount else (),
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
        return await _window(game, cause)
    return not (await use_card(game, asked.seat, card, (), answers=cause)).cancelled


async def await_counter(game: Referee, use: Use) -> None:
    """A nullification opens a window against itself."""
    answered = use.answers
    cause = answered._replace(about=use.card.name, source=use.user, amount=answered.amount + 1)
    use.cancelled = await _window(game, cause)
