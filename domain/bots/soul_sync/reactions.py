"""The smart bot's answers to everything but its own idle points."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Final

from domain.bots.soul_sync import syncing
from domain.bots.soul_sync.battle import burst_moves
from domain.bots.soul_sync.situation import CARD, SYNC, Move, Situation
from domain.bots.soul_sync.worth import (
    cheapest,
    drain_value,
    effects_value,
    equip_gain,
    loss_without,
    trap_value,
)
from domain.soul_sync.designs import Design
from domain.soul_sync.limits import EQUIPMENT_LIMIT


def trap_moves(s: Situation) -> Iterator[Move]:
    culprit = s.seat(s.prompt.source)
    for index, option in enumerate(s.prompt.options[:-1]):
        assert option.cards is not None
        design = s.deck[option.do]
        value = effects_value(s, design, culprit)
        if design.when in ("attack", "damage"):
            value, reason = value + _protection(s, design), "guard"
        else:
            value, reason = value + (_spell_harm(s) if design.amount_of("negate") else 0), "punish"
        yield Move(value - trap_value(s, design), index, reason, option.cards.among[:1])


def _protection(s: Situation, design: Design) -> float:
    attacker, damage = s.seat(s.prompt.source), s.prompt.amount
    reflected = s.harm(attacker, damage) if design.amount_of("reflect") else 0.0
    if design.when == "attack" and s.form == "brs" and s.held("magic") and reflected < 20:
        return 0.0  # Ward stops it too, and counts toward her sync.
    if design.when == "attack" and s.prompt.vital:
        damage = max(damage, s.me.hp)
    left = max(0, damage - design.amount_of("reduce"))
    left = min(left, design.amount_of("cap") or left)
    if design.amount_of("negate") or design.amount_of("reflect"):
        left = 0
    return s.hurt(damage) - s.hurt(left) + reflected


def _spell_harm(s: Situation) -> float:
    """What stopping the magic in question is worth."""
    spell = s.deck[s.prompt.about or ""]
    if s.prompt.on == s.me.seat:
        return 5 + s.hurt(spell.amount_of("damage"))
    gain = CARD * spell.amount_of("draw") + 7 * (spell.amount_of("heal") + spell.amount_of("boost"))
    return gain * s.menace(s.seat(s.prompt.source)) / len(s.rivals)


def _sync(s: Situation) -> tuple[float, str]:
    return SYNC, "sync"


def _ward(s: Situation) -> tuple[float, str]:
    return s.hurt(s.prompt.amount) + SYNC / 5, "ward"


def _rest(s: Situation) -> tuple[float, str]:
    attack = max((s.harm(t, s.best_damage) for t in s.in_reach), default=0) * s.can_attack
    return s.relief(1) - attack, "heal"


def _blue_tempo(s: Situation) -> tuple[float, str]:
    return (-1 if s.can_attack else 2 * CARD), "draw"


def _feint(s: Situation) -> tuple[float, str]:
    if s.prompt.say.endswith("reflected"):
        return s.hurt(s.prompt.amount), "feint"
    follows = s.further_attacks >= s.view.attacks and s.bonus >= 1
    return (SYNC if s.seeks_sync and follows and len(s.hand) == 1 else 0), "empty_hand"


def _pressure(s: Situation) -> tuple[float, str]:
    return drain_value(s, s.seat(s.prompt.source), 4), "drain"


def _findable(s: Situation, elsewhere: Sequence[str]) -> list[Design]:
    """The equipment of which a search may still turn up a copy."""
    held = [card for seat in s.view.seats for card in seat.equipment + (seat.hand or ())]
    seen = Counter([*elsewhere, *(card.name for card in held)])
    return [d for d in s.deck.values() if d.kind == "equipment" and d.count > seen[d.id]]


def _requisition(s: Situation) -> tuple[float, str]:
    findable = _findable(s, s.view.graveyard if s.view.deck_count else ())
    if findable and syncing.ready_to_scrap(s):
        return SYNC, "gather"
    toward_sync = CARD if len(s.me.equipment) < EQUIPMENT_LIMIT else 0
    return max((equip_gain(s, design) + toward_sync for design in findable), default=0), "arm"


def _salvage(s: Situation) -> tuple[float, str]:
    return CARD, "free_card"


def _rearm(s: Situation) -> tuple[float, str]:
    gain = max((equip_gain(s, design) for design in _findable(s, ())), default=0)
    last_ap = 4 if s.me.ap == 1 and s.me.trap_count else 0
    return gain - 1 - last_ap, "arm"


_SKILLS: Final[dict[str | None, Callable[[Situation], tuple[float, str]]]] = {
    "sync": _sync,
    "ward": _ward,
    "rest": _rest,
    "blue_tempo": _blue_tempo,
    "feint": _feint,
    "pressure": _pressure,
    "requisition": _requisition,
    "salvage": _salvage,
    "rearm": _rearm,
}


def skill_moves(s: Situation) -> Iterator[Move]:
    if s.prompt.wants == "sky_rend":
        yield from burst_moves(s)
    elif len(s.prompt.options) > 1 and s.prompt.wants in _SKILLS:
        value, reason = _SKILLS[s.prompt.wants](s)
        pick = s.prompt.options[0].cards
        cards, price = cheapest(s, pick.among, pick.min) if pick else ((), 0.0)
        yield Move(value - price, 0, reason, cards)


def discard_moves(s: Situation) -> Iterator[Move]:
    pick = s.prompt.options[0].cards
    assert pick is not None
    yield Move(1, 0, "least_needed", cheapest(s, pick.among, pick.min)[0])


def overflow_moves(s: Situation) -> Iterator[Move]:
    if syncing.ready_to_scrap(s):
        yield Move(SYNC, 1, "scrap")
    for card in s.me.equipment:
        yield Move(-loss_without(s, s.me, card), 0, "least_needed", (card.id,))


def pick_moves(s: Situation) -> Iterator[Move]:
    for index, option in enumerate(s.prompt.options):
        if option.targets is not None:
            for seat in option.targets.among:
                # A rival's own trap cannot punish her, so the blame goes where traps are fewest.
                rival = s.seat(seat)
                yield Move(s.menace(rival) - rival.trap_count, index, "blame", targets=(seat,))
        elif option.cards is not None and s.prompt.on is not None:
            owner = s.seat(s.prompt.on)
            ranked = sorted(owner.equipment, key=lambda card: -loss_without(s, owner, card))
            yield Move(1, index, "strip", tuple(card.id for card in ranked[: option.cards.min]))
        elif option.cards is not None:
            for card in s.prompt.shown:
                if card.id in option.cards.among:
                    yield Move(equip_gain(s, s.deck[card.name]), index, "arm", (card.id,))
