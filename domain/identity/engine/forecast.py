"""What damage would come to if nobody stepped in, from all that the whole table can see."""

from typing import Any, Final, NamedTuple

from msgspec.structs import replace

from domain.identity.engine import timings as at
from domain.identity.engine.book import CARDS, family, words
from domain.identity.engine.happenings import Context, Damage, Hit, Threat
from domain.identity.engine.referee import Referee
from domain.identity.engine.timings import Timing
from domain.kernel.cards import Seat

_SETTLING: Final = (at.DAMAGE_BEGINS, at.DEALING, at.TAKING)
_SETTLING_A_SHARE: Final = (at.DAMAGE_BEGINS, at.TAKING)


def damage_of(hit: Hit) -> Damage:
    """What a card deals its own target, before skills and equipment have their say."""
    use, rule = hit.use, CARDS[hit.use.card.name]
    amount, card = rule.threat + use.bonus, use.card
    return Damage(use.user, hit.target, amount, rule.nature, card.name, card.cards, hit)


def share_of(first: Damage, seat: Seat) -> Damage:
    """What comes down a chain to this seat."""
    return replace(first, target=seat, hit=None, spread=True)


def settling(damage: Damage) -> tuple[Timing[Damage], ...]:
    """When its amount can change. The source has had its say on what comes down a chain."""
    return _SETTLING_A_SHARE if damage.spread else _SETTLING


def _armor_holds(game: Referee, owner: Seat, hit: Hit | None) -> bool:
    if hit is None or hit.target != owner or family(hit.use.card.name) != "slash":
        return game.armor_works(owner)
    return game.armor_works(owner) and not game.roster.kits[hit.use.user].slashes_pierce


def _reckon(game: Referee, timing: Timing[Any], happening: Hit | Damage, damage: Damage) -> None:
    listeners = sorted(
        game.roster.listeners.get(timing, ()),
        key=lambda x: (game.place_in_order(x[0]), x[1].ability.tier, x[1].mode != "later"),
    )
    for owner, trigger in listeners:
        if (
            damage.amount
            and trigger.reckon is not None
            and trigger.concerns(game, owner, happening)
            and all(condition.holds(game, owner, happening) for condition in trigger.when)
            and (not trigger.ability.armor or _armor_holds(game, owner, damage.hit))
        ):
            damage.amount = trigger.reckon(game, owner, damage.amount)


def _settled(game: Referee, damage: Damage) -> Damage:
    damage = replace(damage)
    if damage.hit is not None:
        _reckon(game, at.TAKING_EFFECT, damage.hit, damage)
    for timing in settling(damage):
        if timing in game.roster.listeners:
            _reckon(game, timing, damage, damage)
    return damage


def is_lethal(game: Referee, seat: Seat, threat: Threat) -> bool:
    """Whether it would leave this seat dying, as its target or down a chain."""
    if threat is None:
        return False
    damage = damage_of(threat) if isinstance(threat, Hit) else threat
    if not game.forewarns:
        return seat == damage.target and game[seat].hp <= damage.amount
    if seat != damage.target:
        linked = damage.nature != "normal" and game[seat].chained and game[damage.target].chained
        # Its source risks nothing by passing.
        if not linked or damage.spread or seat == damage.source:
            return False
        damage = share_of(_settled(game, damage), seat)
    damage = _settled(game, damage)
    _reckon(game, at.DAMAGE_TAKEN, damage, damage)
    return damage.amount > 0 and game[seat].hp <= damage.amount


def _unusual(say: str) -> str:
    return say.replace("say.", "say.reckoned.", 1)


def warning_words(key: str, zh: str, en: str) -> str:
    """A prompt's text, with `{damage}` for the amount at stake.

    Stored prompts of revision 1 carry no amount, so the key itself reads 1, and has a twin.
    """
    slot = "{value}" if "{amount}" in en else "{amount}"
    words(_unusual(key), zh.replace("{damage}", slot), en.replace("{damage}", slot))
    return words(key, zh.replace("{damage}", "1"), en.replace("{damage}", "1"))


class Warned(NamedTuple):
    say: str
    cause: Context
    vital: bool


def foreseen(game: Referee, damage: Damage) -> int:
    return _settled(game, damage).amount if game.forewarns else damage.amount


def warn(game: Referee, say: str, cause: Context, damage: Damage) -> Warned:
    """The terms of a prompt about this damage. `say` is from `warning_words`."""
    vital = is_lethal(game, damage.target, damage)
    if not game.forewarns:
        return Warned(say, cause, vital)
    amount = foreseen(game, damage)
    cause = cause._replace(value=amount) if cause.amount else cause._replace(amount=amount)
    return Warned(say if amount == 1 else _unusual(say), cause._replace(threat=damage), vital)
