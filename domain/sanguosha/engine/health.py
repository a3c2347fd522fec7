"""Damage, losing and recovering HP, chains, turning over, and the rescue of the dying."""

from collections.abc import Awaitable, Callable

from msgspec.structs import replace

from domain.kernel.cards import Seat
from domain.sanguosha.engine import timings as at
from domain.sanguosha.engine.death import die
from domain.sanguosha.engine.demands import demand_use, is_worth_asking
from domain.sanguosha.engine.engine import Engine
from domain.sanguosha.engine.forecast import settling, share_of
from domain.sanguosha.engine.happenings import Damage, Grounds, HpChange, Moment
from domain.sanguosha.engine.triggers import fire, note_never_fired
from domain.sanguosha.engine.ways import Need
from domain.sanguosha.state.events import (
    Chained,
    Damaged,
    DamagePrevented,
    Dying,
    HpLost,
    HpSet,
    Recovered,
    TurnedOver,
)


async def hurt(game: Engine, damage: Damage) -> None:
    if await _land(game, damage):
        await _spread(game, damage)


async def pass_on(
    game: Engine, damage: Damage, to: Seat, then: Callable[[], Awaitable[None]] | None = None
) -> None:
    """Another player takes it instead. `then` runs before any chain that they start."""
    passed = replace(damage, target=to, hit=None, passed=True, notes=())
    damage.give_way()
    if damage.hit is not None:
        game.stop_piercing(damage.hit)
    spreads = await _land(game, passed)
    if then is not None:
        await then()
    if spreads:
        await _spread(game, passed)


async def _land(game: Engine, damage: Damage) -> bool:
    """Whether it then goes down a chain."""
    target, damage.about = damage.target, damage.about or game.work.id
    if not await _settle_amount(game, damage):
        return False
    linked = damage.nature != "normal" and game[target].chained
    if linked and game.revision >= 3:
        await set_chained(game, target, chained=False)
    game.emit(
        Damaged(target, damage.amount, damage.source, damage.nature, damage.about, damage.spread)
    )
    if at.DAMAGE_LANDED in game.in_force.listeners:
        await fire(game, at.DAMAGE_LANDED, damage)
    if at.HP_CHANGED in game.in_force.listeners:
        await fire(game, at.HP_CHANGED, HpChange(target, -damage.amount))
    if game[target].hp <= 0:
        await rescue(game, target, damage.source)
    if at.DAMAGE_DEALT in game.in_force.listeners:
        await fire(game, at.DAMAGE_DEALT, damage)
    if at.DAMAGE_TAKEN in game.in_force.listeners and game[target].alive:
        await fire(game, at.DAMAGE_TAKEN, damage)
    if linked and game.revision < 3:
        # Then the victim stayed chained until here, so nested damage could spread in its place.
        linked = game[target].chained or not game[target].alive
        await set_chained(game, target, chained=False)
    return linked and not damage.spread


async def _settle_amount(game: Engine, damage: Damage) -> bool:
    """Whether any damage is left once skills and equipment have had their say."""
    if not game[damage.target].alive:
        return False
    damage.unsettled = replace(damage)
    for timing in settling(damage):
        if timing in game.in_force.listeners and not damage.over:
            await fire(game, timing, damage)
            if timing is not at.TAKING and not game[damage.target].alive:
                return False
            if damage.over and game.trace is not None:
                later = settling(damage)[settling(damage).index(timing) + 1 :]
                # Its source has still dealt damage that was passed on.
                dealt = () if damage.replaced else (at.DAMAGE_DEALT,)
                note_never_fired(game, (*later, *dealt, at.DAMAGE_TAKEN), damage)
    damage.unsettled = None
    if damage.hit is not None:
        game.stop_piercing(damage.hit)
    if not game.is_alive(damage.source):
        damage.source = None
    if damage.over and not damage.replaced:
        game.emit(DamagePrevented(damage.target))
    return not damage.over and game[damage.target].alive


async def _spread(game: Engine, first: Damage) -> None:
    for seat in [seat for seat in game.others(first.target) if game[seat].chained]:
        if game[seat].chained:
            await hurt(game, share_of(first, seat))


async def lose_hp(game: Engine, seat: Seat, amount: int = 1) -> None:
    if game[seat].alive and amount > 0:
        game.emit(HpLost(seat, amount))
        await fire(game, at.HP_CHANGED, HpChange(seat, -amount))
        await rescue(game, seat, None)


async def recover(game: Engine, seat: Seat, amount: int = 1, source: Seat | None = None) -> None:
    player = game[seat]
    amount = min(amount, player.max_hp - player.hp)
    if player.alive and amount > 0:
        game.emit(Recovered(seat, amount, source or seat))
        change = HpChange(seat, amount)
        await fire(game, at.HP_CHANGED, change)
        await fire(game, at.RECOVERED, change)


async def set_hp(game: Engine, seat: Seat, hp: int) -> None:
    """Neither damage, loss nor recovery."""
    await _set(game, seat, hp, game[seat].max_hp)


async def change_max_hp(game: Engine, seat: Seat, by: int) -> None:
    """HP is lowered to fit. At 0 the player dies, with no dying and no killer."""
    await _set(game, seat, game[seat].hp, max(0, game[seat].max_hp + by))


async def _set(game: Engine, seat: Seat, hp: int, max_hp: int) -> None:
    before, hp = game[seat], min(hp, max_hp)
    if not before.alive or (hp, max_hp) == (before.hp, before.max_hp):
        return
    game.emit(HpSet(seat, hp, max_hp))
    if not max_hp:
        await die(game, seat)
        return
    await fire(game, at.HP_CHANGED, HpChange(seat, hp - before.hp, max_hp - before.max_hp))
    await rescue(game, seat, None)


async def set_chained(game: Engine, seat: Seat, *, chained: bool) -> None:
    if game[seat].alive and game[seat].chained != chained:
        game.emit(Chained(seat, chained))
        if chained:
            await fire(game, at.BECAME_CHAINED, Moment(seat))


async def turn_over(game: Engine, seat: Seat) -> None:
    if game[seat].alive:
        game.emit(TurnedOver(seat, not game[seat].face_down))
        if not game[seat].face_down:
            await fire(game, at.TURNED_UP, Moment(seat))


async def stand_up(game: Engine, seat: Seat) -> None:
    """Unchained and face up."""
    await set_chained(game, seat, chained=False)
    if game[seat].face_down:
        await turn_over(game, seat)


async def rescue(game: Engine, seat: Seat, killer: Seat | None) -> None:
    """If the player is at 0 HP or less: one round of pleas, then death."""
    if not _is_dying(game, seat) or seat in game.dying:
        return
    game.dying.append(seat)
    game.emit(Dying(seat))
    await fire(game, at.DYING, Moment(seat))
    for helper in game.living():
        if helper == seat and _is_dying(game, seat):
            await fire(game, at.OWN_RESCUE, Moment(seat))
        while game[seat].hp <= 0 and await _plead(game, seat, helper):
            pass
    if _is_dying(game, seat):
        await fire(game, at.BEFORE_DEATH, Moment(seat))
    game.dying.remove(seat)
    if game[seat].hp <= 0:
        await die(game, seat, killer if game.is_alive(killer) else None)
    else:
        await fire(game, at.RESCUED, Moment(seat))


def _is_dying(game: Engine, seat: Seat) -> bool:
    """A skill may save or kill them at any step."""
    player = game.table.players[seat - 1]
    return player.hp <= 0 and player.alive


async def _plead(game: Engine, seat: Seat, helper: Seat) -> bool:
    own = helper == seat
    if own:
        await fire(game, at.ASKED_FOR_OWN_RESCUE, Moment(seat))
    families = ("peach", "wine") if own else ("peach",)
    if not (_is_dying(game, seat) and is_worth_asking(game, helper, families)):
        return False
    need = Need(
        families,
        "say.rescue.own" if own else "say.rescue",
        Grounds("dying", on=seat, amount=1 - game[seat].hp),
        target=seat,
        vital=own,
    )
    return await demand_use(game, helper, need) is not None
