"""What a card is worth: in hand, worn, or when its effects run now."""

from collections.abc import Sequence

from domain.bots.soul_sync.situation import CARD, SYNC, Situation
from domain.kernel.cards import Card
from domain.soul_sync.designs import Design, Effect
from domain.soul_sync.limits import AP_PER_TURN, EQUIPMENT_LIMIT, HAND_LIMIT, TRAP_LIMIT
from domain.soul_sync.view import SeatView


def outfit_value(s: Situation, owner: SeatView, worn: Sequence[Design]) -> float:
    """What `owner` would get from wearing exactly these cards."""
    ran = sum(d.ran for d in worn) - sum(d.ran for d in s.designs(owner.equipment))
    others = [seat for seat in s.view.seats if seat.alive and seat is not owner]
    reached = sum(s.distance(owner, other) <= ran for other in others)
    value = 14.0 * bool(reached) + 4 * reached / len(others) + 0.5 * sum(d.ran for d in worn)
    danger = s.burst_danger if owner is s.me else float(s.form in ("dm", "dm_synced"))
    value += min(25, sum(d.defence for d in worn)) * (0.05 + 0.9 * danger)
    cover = sum(d.cover for d in worn) - sum(d.cover for d in s.designs(owner.equipment))
    kept_off = sum(s.distance(other, owner) + cover > 0 for other in others)
    value += 10 * kept_off / len(others) + sum(d.cover for d in worn)
    return value + sum(9 * d.damage + 8 * d.attacks for d in worn) * (1 if reached else 0.3)


def loss_without(s: Situation, owner: SeatView, card: Card) -> float:
    rest = s.designs(each for each in owner.equipment if each.id != card.id)
    return outfit_value(s, owner, s.designs(owner.equipment)) - outfit_value(s, owner, rest)


def equip_gain(s: Situation, design: Design) -> float:
    worn = s.designs(s.me.equipment)
    outfits = [[*worn, design]]
    if len(worn) >= EQUIPMENT_LIMIT:
        outfits = [[kept, design] for kept in worn]
    return max(outfit_value(s, s.me, each) for each in outfits) - outfit_value(s, s.me, worn)


def keep_value(s: Situation, card: Card) -> float:
    design = s.deck[card.name]
    if design.kind == "attack":
        first = 4 if card is s.attack_cards[0] else 0
        return 1 + first + 2 * design.damage + 0.5 * len(design.effects)
    if design.kind == "equipment":
        toward_sync = 4 if s.form == "str" else 0
        return 1.5 + toward_sync + max(0, equip_gain(s, design)) / 2
    if design.kind == "trap":
        return trap_value(s, design) * (1 if s.me.trap_count < TRAP_LIMIT else 0.6)
    if s.form == "brs":
        return 10.0
    return 3 + 1.5 * design.amount_of("draw") + 3 * design.amount_of("heal")


def trap_value(s: Situation, design: Design) -> float:
    if design.when == "damage":
        return 4 + 8 * s.burst_danger
    return 7.0 if design.when == "attack" else 3.5


def cheapest(s: Situation, among: Sequence[int], count: int) -> tuple[tuple[int, ...], float]:
    """The hand cards that are least missed, and how much."""
    values = sorted((keep_value(s, card), card.id) for card in s.hand if card.id in among)[:count]
    crowded = 0.3 if len(s.hand) > HAND_LIMIT else 1.0
    return tuple(id for _, id in values), crowded * sum(value for value, _ in values)


def effects_value(s: Situation, design: Design, other: SeatView) -> float:
    return sum(_effect_value(s, effect, other) for effect in design.effects)


def _effect_value(s: Situation, effect: Effect, other: SeatView) -> float:
    amount, share = effect.amount, 0.5 + 0.5 / len(s.rivals)
    match effect.do:
        case "draw":
            return CARD * amount
        case "heal":
            return s.relief(amount)
        case "gain_ap":
            spendable = s.me.ap < s.me.max_ap or s.form == "dm_synced"
            return amount * (0.8 if spendable else 0.1)
        case "extra_attack":
            return amount * _added_damage(s, 1 + s.bonus) * (s.me.ap > 1 + s.further_attacks)
        case "boost":
            return _added_damage(s, amount * (1 + s.further_attacks))
        case "damage":
            return s.harm(other, amount)
        case "drain_ap":
            return drain_value(s, other, amount)
        case "discard":
            return min(amount, other.hand_count) * 6 * share * s.menace(other)
        case "destroy_equipment":
            losses = sorted(loss_without(s, other, card) for card in other.equipment)
            refund = 2 * CARD if other.general == "str_synced" and losses else 0
            salvaged = CARD if s.form == "str" and losses else 0
            return (sum(losses[-amount:]) + 2 * bool(losses) - refund) * share + salvaged
        case "destroy_trap":
            in_the_way = 1.4 if s.can_attack and other in s.in_reach else 1.0
            return min(amount, other.trap_count) * 6 * share * in_the_way
    return 0.0


def _added_damage(s: Situation, amount: int) -> float:
    if not s.can_attack:
        return 0.0
    already = s.best_damage + s.further_attacks * (1 + s.bonus)
    gains = ((s.harm(t, already + amount) - s.harm(t, already)) * s.lands(t) for t in s.in_reach)
    return max(gains)


def drain_value(s: Situation, other: SeatView, amount: int) -> float:
    left = max(0, other.ap - amount)
    their_turn = s.view.current == other.seat
    if their_turn and s.view.phase == "prepare" and other.ap and not left:
        return SYNC if other.synced else 2.0 + min(other.hand_count, 3)
    if other.general == "dm_synced":
        next_turn = left if their_turn else left + AP_PER_TURN
        return (other.ap - left) * (2.5 if next_turn <= 4 else 1.0)
    disarmed = s.can_attack and other in s.in_reach and other.ap and not left
    return 5.0 * other.trap_count if disarmed else 0.3 * (other.ap - left)
