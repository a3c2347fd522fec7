"""The smart bot's attacks, and what it pays for 破穹's extra damage."""

from collections.abc import Iterator
from typing import Final

from domain.bots.soul_sync import syncing
from domain.bots.soul_sync.situation import KILL, SYNC, Move, Situation
from domain.bots.soul_sync.worth import cheapest, effects_value
from domain.kernel.prompts import Option
from domain.soul_sync.characters.dm import EXTRA_PER_AP
from domain.soul_sync.designs import Design
from domain.soul_sync.limits import ATTACK_AP
from domain.soul_sync.view import SeatView

_JUST_ABOVE_PASSING: Final = 1e-9


def battle_moves(s: Situation) -> Iterator[Move]:
    for index, option in enumerate(s.prompt.options):
        if option.targets is not None:
            yield _attack_move(s, index, option)
        elif option.do == "blue_tempo" and s.view.attacks > s.further_attacks:
            cards, price = cheapest(s, [card.id for card in s.hand], 2)
            gain = max(s.harm(target, 1 + s.bonus) * s.lands(target) for target in s.in_reach)
            yield Move(gain - price, index, "press", cards)


def _attack_move(s: Situation, index: int, option: Option) -> Move:
    assert option.targets is not None
    design = s.deck.get(option.do)
    cards = option.cards.among[:1] if option.cards else ()
    damage = (design.damage if design else 1) + s.bonus
    ranked = sorted(
        ((_strike_value(s, s.seat(at), damage, design), at) for at in option.targets.among),
        reverse=True,
    )[: option.targets.min]
    targets = tuple(at for _, at in ranked)
    if any(s.too_soon(s.seat(at), damage + _rider(design)) for at in targets):
        # Passing, as it would anyway, but a hint should say why it leaves a kill.
        return Move(_JUST_ABOVE_PASSING, len(s.prompt.options) - 1, "spare")
    score = sum(value for value, _ in ranked) - (0.5 * design.damage if design else 0)
    reason = "finish" if damage >= s.seat(targets[0]).hp else "attack"
    if option.skill == "twin_reap":
        score -= cheapest(s, [card.id for card in s.hand if card.id not in cards], 1)[1]
        if syncing.sweep_would_sync(s):
            score, reason = score + 3 * SYNC, "sweep"
    elif s.form == "bgs" and s.seeks_sync and damage >= 2 and len(s.hand) == len(cards):
        score, reason = score + SYNC * s.lands(s.seat(targets[0])), "empty_hand"
    elif design and reason != "finish" and len(s.attack_cards) == 1 and _saves_last_attack(s):
        score = -1.0
    return Move(score, index, reason, cards, targets)


def _saves_last_attack(s: Situation) -> bool:
    return syncing.saves_for_all_in(s) or syncing.sweep_would_sync(s)


def _rider(design: Design | None) -> int:
    """The damage that an attack card's effects add to its own."""
    return design.amount_of("damage") if design else 0


def _strike_value(s: Situation, target: SeatView, damage: int, design: Design | None) -> float:
    if s.too_soon(target, damage + _rider(design)):
        return -KILL
    if s.form == "dm_synced" and not s.sparing:
        damage += max(0, EXTRA_PER_AP * (s.me.ap - ATTACK_AP) - target.defence)
    value = s.harm(target, damage)
    if design is not None and damage < target.hp:
        value += effects_value(s, design, target) / 2
    to_follow = min(s.further_attacks - s.view.attacks, s.me.ap - ATTACK_AP) * (1 + s.bonus)
    if damage < target.hp <= damage + to_follow and not s.sparing:
        value += KILL / 2
    # Even a stopped attack uses up a trap or a ward; and the weaker a rival, the sooner she is out.
    lands = s.lands(target)
    used_up = (4 + 4 / len(s.rivals)) * s.menace(target)
    return value * lands + used_up * (1 - lands) + 2 / target.hp


def burst_moves(s: Situation) -> Iterator[Move]:
    """The least AP that kills, or else as much as still adds damage."""
    if s.prompt.say.endswith("reflected"):
        return
    target, damage = s.seat(s.prompt.on), s.prompt.amount
    for index, option in enumerate(s.prompt.options[:-1]):
        paid = int(option.mode or 0)
        total = damage + max(0, EXTRA_PER_AP * paid - target.defence)
        gain = s.harm(target, total) - s.harm(target, damage)
        yield Move(gain - paid, index, "burst")
