"""An attack, from its cost to its damage."""

from domain.kernel.cards import Card, Seat
from domain.soul_sync import events as ev
from domain.soul_sync.characters import form_of
from domain.soul_sync.designs import Design
from domain.soul_sync.limits import ATTACK_AP
from domain.soul_sync.rules.distance import worn
from domain.soul_sync.rules.effects import resolve
from domain.soul_sync.rules.verbs import Verbs
from domain.soul_sync.skills import Happening, Moment, Use
from domain.soul_sync.table import Player, Table

FURTHER_ATTACK = "further_attack"
WIDENING_PRICE = "ask.discard.skill"


def attacks_left(table: Table, player: Player) -> int:
    granted = table.turn.extra_attacks + sum([design.attacks for design in worn(table, player)])
    return 1 + granted - table.turn.attacks


def credit_reach(game: Verbs, seat: Seat, distances: list[int | None]) -> None:
    """Logs the skill that shortens distances, if a target would be out of reach without it."""
    form = form_of(game.table.player(seat))
    if form.closer and any(far is not None and far + form.closer > 0 for far in distances):
        game.emit(ev.SkillUsed(seat, form.closer_by))


async def attack(
    game: Verbs, me: Seat, cards: tuple[Card, ...], targets: tuple[Seat, ...], widened: Use | None
) -> None:
    """`cards` is the attack card, or nothing for a further attack."""
    design = game.table.designs[cards[0].name] if cards else None
    game.move(cards, "hand", "graveyard", "use", owner=me)
    game.pay(me, ATTACK_AP)
    if widened is not None:
        game.emit(ev.SkillUsed(me, widened.skill))
        await game.must_discard(me, widened.discards, WIDENING_PRICE, widened.skill, me)
    credit_reach(game, me, [game.table.measures[me - 1].distances[at - 1] for at in targets])
    in_order = tuple([other.seat for other in game.table.others(me) if other.seat in targets])
    game.emit(ev.Attacked(me, in_order, design.id if design else None))
    occasion = game.table.occasion
    for target in in_order:
        if game.alive(me) and game.alive(target):
            hit = Happening(me, target, design.id if design else FURTHER_ATTACK, occasion=occasion)
            await _strike(game, hit, target, design)
            if hit.called_off:
                break
    await game.trigger(Moment.ATTACK_OVER, me, Happening(me, targets=in_order))


def _damage_of(table: Table, me: Seat, design: Design | None) -> int:
    bonus = table.turn.boost + sum([each.damage for each in worn(table, table.player(me))])
    return (design.damage if design else 1) + bonus


async def _strike(game: Verbs, hit: Happening, target: Seat, design: Design | None) -> None:
    me, about = hit.source, hit.about or FURTHER_ATTACK

    def goes_on() -> bool:
        return game.alive(me) and game.alive(target) and not (hit.negated or hit.called_off)

    hit.amount = _damage_of(game.table, me, design)
    if design is not None and game.forewarns:
        hit.rider = design.amount_of("damage")
    await game.trap_window("attack", hit)
    # A trap may have changed the attacker's equipment.
    hit.amount = _damage_of(game.table, me, design)
    if goes_on():
        await game.trigger(Moment.TARGETED, target, hit)
    if goes_on():
        await game.trigger(Moment.WORKING_OUT_DAMAGE, me, hit)
        hit.worked_out = True
    if goes_on() and hit.damage and not hit.reflected:
        await game.trap_window("damage", hit)

    if hit.negated or hit.called_off:
        game.emit(ev.Thwarted(me, about, "negated" if hit.negated else "called_off"))
    if not goes_on():
        return
    if not hit.damage:
        game.emit(ev.Thwarted(me, about, "absorbed"))
    elif hit.reflected:
        game.emit(ev.Thwarted(me, about, "reflected"))
        await game.damage(me, hit.damage, source=target)
    else:
        await game.damage(target, hit.damage, source=me)
        if design is not None:
            await resolve(game, design, me, target, hit)
