"""What damage would come to if nobody stepped in, from all that the whole table can see."""

from collections.abc import Sequence
from typing import Any, Final, TypeAlias

from msgspec.structs import replace

from domain.kernel.cards import Seat
from domain.sanguosha.engine import timings as at
from domain.sanguosha.engine.engine import Engine
from domain.sanguosha.engine.happenings import Damage, Grounds, Hit, Threat
from domain.sanguosha.engine.in_force import Listener
from domain.sanguosha.engine.timings import Timing

_SETTLING: Final = (at.BEFORE_DAMAGE, at.DAMAGE_BEGINS, at.DEALING, at.TAKING)
_SETTLING_A_SHARE: Final = (at.DAMAGE_BEGINS, at.TAKING)


def share_of(first: Damage, seat: Seat) -> Damage:
    """What comes down a chain to this seat."""
    return replace(first, target=seat, hit=None, spread=True, notes=())


def settling(damage: Damage) -> tuple[Timing[Damage], ...]:
    """When its amount can change. The source has had its say on what comes down a chain."""
    return _SETTLING_A_SHARE if damage.spread or damage.passed else _SETTLING


def armor_holds(game: Engine, owner: Seat, hit: Hit | None) -> bool:
    """A prompt may come before the card's targets are fixed, and so before it pierces."""
    if hit is not None and hit.target == owner:
        for user, each in game.in_force.modifiers.get("pierces", ()):
            if user == hit.use.user and each.answer(game, user, hit.use.card, owner):
                return False
    return game.armor_works(owner)


def _reckon(game: Engine, timing: Timing[Any], happening: Hit | Damage, damage: Damage) -> None:
    listeners: Sequence[Listener] = game.in_force.reckoning.get(timing, ())
    if len(listeners) > 1:
        listeners = sorted(
            listeners,
            key=lambda x: (game.place_in_order(x[0]), x[1].ability.tier, x[1].manner != "later"),
        )
    for owner, trigger in listeners:
        if (
            damage.amount
            and not damage.replaced
            and trigger.reckon is not None
            and trigger.concerns(game, owner, happening)
            and all(holds(game, owner, happening) for holds, _ in trigger.when)
            and (not trigger.ability.armor or armor_holds(game, owner, damage.hit))
        ):
            damage.amount = trigger.reckon(game, owner, damage.amount)
            damage.replaced = timing is at.BEFORE_DAMAGE


def settled(game: Engine, damage: Damage) -> Damage:
    damage, reckoning = replace(damage), game.in_force.reckoning
    if damage.hit is not None and at.TAKING_EFFECT in reckoning:
        _reckon(game, at.TAKING_EFFECT, damage.hit, damage)
    for timing in settling(damage):
        if timing in reckoning:
            _reckon(game, timing, damage, damage)
    return damage


def is_void(game: Engine, hit: Hit) -> bool:
    """Whether the card will have no effect on this target, be it one that deals damage or not."""
    if at.TAKING_EFFECT not in game.in_force.reckoning:
        return False
    effect = replace(hit.damage(), amount=1)
    _reckon(game, at.TAKING_EFFECT, hit, effect)
    return not effect.amount


def is_lethal(game: Engine, seat: Seat, threat: Threat) -> bool:
    """Whether it would leave this seat dying, as its target or down a chain."""
    if threat is None:
        return False
    damage = threat.damage() if isinstance(threat, Hit) else threat
    if not game.forewarns:
        return seat == damage.target and game[seat].hp <= damage.amount
    if seat != damage.target:
        linked = damage.nature != "normal" and game[seat].chained and game[damage.target].chained
        # Its source risks nothing by passing.
        if not linked or damage.spread or seat == damage.source:
            return False
        damage = share_of(settled(game, damage), seat)
        if damage.replaced:
            return False
    return foreseen(game, damage)[1]


def foreseen(game: Engine, damage: Damage) -> tuple[int, bool]:
    """How much would land, and whether it would leave its target dying."""
    hp = game.table.players[damage.target - 1].hp
    if not game.forewarns:
        return damage.amount, hp <= damage.amount
    damage = settled(game, damage)
    amount = damage.amount
    if at.DAMAGE_TAKEN in game.in_force.reckoning:
        _reckon(game, at.DAMAGE_TAKEN, damage, damage)
    return amount, damage.amount > 0 and hp <= damage.amount


def reckoned(say: str) -> str:
    """The twin of a warning, which states the damage. Prompts of revision 1 carry no amount, so
    the key itself has to read 1."""
    return say.replace("say.", "say.reckoned.", 1)


Warned: TypeAlias = tuple[str, Grounds, bool]
"""A prompt's text, its grounds, and whether it is vital."""


def warn(game: Engine, say: str, cause: Grounds, damage: Damage) -> Warned:
    """The terms of a prompt about this damage. Its text has a `{damage}` slot."""
    amount, vital = foreseen(game, damage)
    if not game.forewarns:
        return say, cause, vital
    cause = replace(cause, value=amount) if cause.amount else replace(cause, amount=amount)
    return say if amount == 1 else reckoned(say), replace(cause, threat=damage), vital
