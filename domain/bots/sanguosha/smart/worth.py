"""What cards are worth to whoever holds them."""

from collections.abc import Callable, Mapping, Sequence
from typing import Final

from domain.bots.sanguosha.lore import Lore
from domain.bots.sanguosha.smart.hooks import Hook
from domain.bots.sanguosha.smart.passives import LIKES_LOSING_GEAR
from domain.bots.sanguosha.smart.weights import Weights
from domain.kernel.cards import Card
from domain.sanguosha.state.view import SeatView

_IN_USE: Final = {
    "peach": 2.1,
    "ex_nihilo": 2.0,
    "indulgence": 1.8,
    "snatch": 1.7,
    "barbarian_invasion": 1.4,
    "arrow_barrage": 1.4,
    "dismantle": 1.35,
    "nullification": 1.3,
    "supply_shortage": 1.2,
    "duel": 1.2,
    "dodge": 1.1,
    "fire_slash": 1.0,
    "thunder_slash": 0.95,
    "slash": 0.9,
    "wine": 0.9,
    "iron_chain": 0.95,
    "fire_attack": 0.7,
    "borrowed_sword": 0.7,
    "peach_garden": 0.6,
    "harvest": 0.6,
    "lightning": 0.1,
}
_WORN: Final = {
    "eight_trigrams": 2.3,
    "renwang_shield": 2.3,
    "vine_armor": 1.8,
    "silver_lion": 1.1,
    "crossbow": 1.1,
    "stone_axe": 1.7,
    "qinggang_sword": 1.3,
    "double_swords": 1.35,
    "serpent_spear": 1.3,
    "kylin_bow": 1.4,
    "vermilion_fan": 1.35,
}
_BY_SLOT: Final = {
    "weapon": 1.2,
    "armor": 1.5,
    "offensive_horse": 0.9,
    "defensive_horse": 1.6,
    "treasure": 1.3,
}
_UNKNOWN: Final = 1.0
_USELESS: Final = 0.1
_SET_ASIDE: Final = 0.4
"""A card in one of my piles, which serves only the skill that put it there."""
_EACH_FURTHER: Final = {
    "dodge": 0.6,
    "slash": 0.6,
    "peach": 0.92,
    "wine": 0.6,
    "nullification": 0.8,
}
KEPT_FOR: Final = Hook[Callable[[Lore, Sequence[Card], dict[int, float]], None]]()
"""Raises, in the worths by id, those cards of its owner's hand that a skill has a use for."""


def use_worth(lore: Lore, name: str) -> float:
    """To a player with a turn to use it in."""
    if name in _IN_USE:
        return _IN_USE[name]
    if lore.advice.get(name) == "never":
        return _USELESS
    if name in lore.slots:
        return worn_worth(lore, name)
    return _IN_USE.get(lore.kind_of(name), _UNKNOWN)


def worn_worth(lore: Lore, name: str) -> float:
    return _WORN.get(name) or _BY_SLOT.get(lore.slots.get(name, ""), _UNKNOWN)


def equipped_worth(lore: Lore, owner: SeatView, name: str) -> float:
    """What its wearer loses with it. Some are glad to."""
    worth = worn_worth(lore, name)
    if name == "crossbow":
        worth += 0.2 * owner.hand_count
    elif name == "silver_lion" and owner.hp < owner.max_hp:
        worth -= 2.0
    return worth - 1.8 * any(LIKES_LOSING_GEAR.of(lore, owner.skills))


def keep_worths(
    lore: Lore, me: SeatView, serves_as: Mapping[int, str], w: Weights
) -> dict[int, float]:
    """What each of my cards is worth if kept. A second 闪 is worth less than the first.

    `serves_as` has, by id, what a card would be made in another's turn.
    """
    hand = me.hand or ()
    worths = {card.id: equipped_worth(lore, me, card.name) for card in me.equipment}
    for pile in me.piles:
        if pile.name is not None:
            worths |= dict.fromkeys([card.id for card in pile.cards or ()], _SET_ASIDE)
    filled = {lore.slots.get(card.name) for card in me.equipment}
    need = 1.35 if me.hp <= 1 else 1.15 if me.hp == 2 else 1.0
    counts: dict[str, int] = {}
    for card in sorted(hand, key=lambda card: -use_worth(lore, card.name)):
        kind = serves_as.get(card.id) or lore.kind_of(card.name)
        earlier = counts[kind] = counts.get(kind, -1) + 1
        match kind:
            case "dodge":
                worth = w.dodge * need
            case "peach":
                worth = w.peach * need
            case "slash":
                worth = w.slash * use_worth(lore, card.name) / _IN_USE["slash"]
            case "nullification":
                worth = w.nullification * 0.8
            case "wine":
                worth = 1.9 if me.hp <= 1 else 0.85
            case _:
                worth = 0.35 if lore.slots.get(kind, "") in filled else 0.55 * use_worth(lore, kind)
        worth *= _EACH_FURTHER.get(kind, 0.8) ** earlier
        worths[card.id] = worth if kind == lore.kind_of(card.name) else 0.85 * worth
    for raise_worths in KEPT_FOR.of(lore, me.skills):
        raise_worths(lore, hand, worths)
    return worths
