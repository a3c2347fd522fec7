"""Damage, losing and recovering HP, chains, turning over, and the rescue of the dying."""

from msgspec.structs import replace

from domain.identity.engine import timings as at
from domain.identity.engine.death import die
from domain.identity.engine.demands import demand_use
from domain.identity.engine.forecast import damage_of, settling, share_of
from domain.identity.engine.happenings import Context, Damage, Hit, Tick
from domain.identity.engine.referee import Referee
from domain.identity.engine.triggers import fire
from domain.identity.engine.ways import Need
from domain.identity.events import (
    Chained,
    Damaged,
    DamagePrevented,
    Dying,
    HpLost,
    HpSet,
    Recovered,
    TurnedOver,
)
from domain.kernel.cards import Seat


async def strike(game: Referee, hit: Hit) -> None:
    """A card deals its damage to its own target."""
    await hurt(game, damage_of(hit))


async def hurt(game: Referee, damage: Damage) -> None:
    target = damage.target
    if not await _settle_amount(game, damage):
        return
    linked = damage.nature != "normal" and game[target].chained
    game.emit(
        Damaged(target, damage.amount, damage.source, damage.nature, damage.about, damage.spread)
    )
    await fire(game, at.DAMAGE_LANDED, damage)
    await rescue(game, target, damage.source)
    await fire(game, at.DAMAGE_DEALT, damage)
    if game[target].alive:
        await fire(game, at.DAMAGE_TAKEN, damage)
    # Damage nested in those skills may already have undone the chain, and spread.
    if linked and (game[target].chained or not game[target].alive):
        await set_chained(game, target, chained=False)
        if not damage.spread:
            await _spread(game, damage)


async def _settle_amount(game: Referee, damage: Damage) -> bool:
    """Whether any damage is left once skills and equipment have had their say."""
    damage.unsettled = replace(damage)
    for timing in settling(damage):
        if not game[damage.target].alive:
            return False
        if not damage.over:
            await fire(game, timing, damage)
    damage.unsettled = None
    if damage.hit is not None:
        game.stop_piercing(damage.hit)
    if not game.is_alive(damage.source):
        damage.source = None
    if damage.over:
        game.emit(DamagePrevented(damage.target))
    return not damage.over and game[damage.target].alive


async def _spread(game: Referee, first: Damage) -> None:
    for seat in [seat for seat in game.others(first.target) if game[seat].chained]:
        if game[seat].chained:
            await hurt(game, share_of(first, seat))


async def lose_hp(game: Referee, seat: Seat, amount: int = 1) -> None:
    if game[seat].alive:
        game.emit(HpLost(seat, amount))
        await rescue(game, seat, None)


def recover(game: Referee, seat: Seat, amount: int = 1, source: Seat | None = None) -> None:
    player = game[seat]
    amount = min(amount, player.max_hp - player.hp)
    if player.alive and amount > 0:
        game.emit(Recovered(seat, amount, source or seat))


def set_hp(game: Referee, seat: Seat, hp: int) -> None:
    """Neither damage, loss nor recovery."""
    player = game[seat]
    if player.hp != min(hp, player.max_hp):
        game.emit(HpSet(seat, min(hp, player.max_hp), player.max_hp))


def gain_max_hp(game: Referee, seat: Seat) -> None:
    game.emit(HpSet(seat, game[seat].hp, game[seat].max_hp + 1))


async def set_chained(game: Referee, seat: Seat, *, chained: bool) -> None:
    if game[seat].alive and game[seat].chained != chained:
        game.emit(Chained(seat, chained))
        if chained:
            await fire(game, at.BECAME_CHAINED, Tick(seat))


async def turn_over(game: Referee, seat: Seat) -> None:
    if game[seat].alive:
        game.emit(TurnedOver(seat, not game[seat].face_down))
        if not game[seat].face_down:
            await fire(game, at.TURNED_UP, Tick(seat))


async def rescue(game: Referee, seat: Seat, killer: Seat | None) -> None:
    """If the player is at 0 HP or less: one round of pleas, then death."""
    if game[seat].hp > 0 or seat in game.dying:
        return
    game.dying.append(seat)
    game.emit(Dying(seat))
    await fire(game, at.DYING, Tick(seat))
    for helper in game.living():
        while game[seat].hp <= 0 and await _plead(game, seat, helper):
            pass
    game.dying.remove(seat)
    if game[seat].hp <= 0:
        await die(game, seat, killer if game.is_alive(killer) else None)


async def _plead(game: Referee, seat: Seat, helper: Seat) -> bool:
    own = helper == seat
    if own:
        await fire(game, at.ASKED_FOR_OWN_RESCUE, Tick(seat))
    if game[seat].hp > 0:
        return False
    need = Need(
        ("peach", "wine") if own else ("peach",),
        "say.rescue.own" if own else "say.rescue",
        Context("dying", on=seat, amount=1 - game[seat].hp),
        target=seat,
        vital=own,
    )
    return await demand_use(game, helper, need) is not None
