"""杀, 酒 and 决斗."""

from typing import Final

from domain.bots.sanguosha.lore import is_black
from domain.bots.sanguosha.smart.loyalties import THE_GAME
from domain.bots.sanguosha.smart.outlook import Outlook
from domain.bots.sanguosha.smart.passives import has_trigrams, shrugs_off
from domain.bots.sanguosha.smart.plans import Plan, Priority, best, offered_cards, offered_targets
from domain.kernel.cards import Card, Seat
from domain.kernel.prompts import Option

PROVIDERS: Final[dict[str | None, float]] = {"jijiang": 0.05, "weijing": 0.8, "danying": 0.0}
"""What it costs to make a 杀 of nothing. 卫境 would otherwise be a 闪."""
_VIRTUAL_DODGE: Final = {"weijing": 0.7, "shifei": 0.5, "danying": 0.7, "hujia": 0.2}
_BARED: Final = ("breached", "wuqian_bare")
"""The marks of a player whose armour is ignored."""


def evasion(o: Outlook, seat: Seat, *, needed: int = 1, pierced: bool = False) -> float:
    """The chance that a seat finds the 闪 that it needs."""
    without_card = 0.5 if not pierced and has_trigrams(o.lore, o[seat]) else 0.0
    for skill in o[seat].skills:
        without_card += (1 - without_card) * _VIRTUAL_DODGE.get(skill, 0.0)
    one = o.chance(seat, "dodge")
    if needed == 1:
        return without_card + (1 - without_card) * one
    two = o.chance(seat, "dodge", 2)
    miss = 1 - without_card
    return without_card**2 + 2 * without_card * miss * one + miss**2 * two


def thunder(o: Outlook, seat: Seat) -> float:
    """My gain from what 雷击 makes of a seat's 闪."""
    player = o[seat]
    if "leiji" not in player.skills:
        return 0.0
    odds = 0.25 + 0.1 * min(4, player.hand_count) * ("guidao" in player.skills)
    if o.is_friend(seat) or seat == o.me.seat:
        return odds * 3.0
    return odds * o.strike(o.me.seat, 2, "thunder", mine=False)


def _dodges(o: Outlook, seat: Seat, *, doubled: bool, pierced: bool) -> float:
    """The chance that my 杀 is dodged."""
    me, target = o.me, o[seat]
    easy = target.hand_count >= me.hp or target.hand_count <= o.reach(me.seat)
    if "liegong" in me.skills and easy and o.view.current == me.seat:
        return 0.0
    doubled |= "wushuang" in me.skills
    doubled |= "roulin" in me.skills and target.gender == "female"
    doubled |= "roulin" in target.skills and me.gender == "female"
    dodged = evasion(o, seat, needed=1 + doubled, pierced=pierced)
    return dodged * (0.5 if "tieji" in me.skills else 1.0)


def slash_gain(
    o: Outlook, seat: Seat, name: str, black: bool, bonus: int = 0, *, unstoppable: bool = False
) -> float:
    """My gain from using a 杀 on a seat, the card's cost aside. `unstoppable` is as after 无前."""
    me, target = o.me, o[seat]
    weapon = o.worn_in("weapon")
    arm = None if weapon is None else weapon.name
    pierced, nature = arm == "qinggang_sword", o.lore.natures.get(name, "normal")
    pierced |= unstoppable or any(mark.name in _BARED for mark in target.marks)
    if shrugs_off(o.lore, target, name, black=black):
        return 0.0
    if not pierced and (
        (black and o.wears(seat, "renwang_shield"))
        or (nature == "normal" and o.wears(seat, "vine_armor"))
    ):
        return 0.0
    amount = 1 + bonus + (me.seat in o.memory.drunk) + ("luoyi" in o.memory.fired)
    amount += arm == "guding_blade" and not target.hand_count
    dodged = _dodges(o, seat, doubled=unstoppable, pierced=pierced)
    hit = o.strike(seat, amount, nature, pierced=pierced)
    missed = o.card_loss(seat) * (0.4 if has_trigrams(o.lore, target) else 0.85)
    missed += min(0.0, thunder(o, seat)) - o.regard(seat) * ("mengjin" in me.skills)
    if arm == "stone_axe" and len(o.hand) + len(me.equipment) > 3:
        missed += max(0.0, hit - 1.8)
    gain = (1 - dodged) * hit + dodged * missed
    if o.lore.open_sides and o.is_enemy(seat):
        # They need not dodge what would hurt my side more, as through a chain.
        gain = hit if hit < 0 else gain + _passed_to_my_side(o, seat, amount, dodged)
    if "xiangle" in target.skills:
        basics = o.holding("slash") + o.holding("dodge")
        return gain - 0.7 if basics > 1 else 0.0
    if "liuli" in target.skills and target.hand_count and len(o.others) > 1:
        return min(gain, 0.4 * gain)
    return gain


def _passed_to_my_side(o: Outlook, seat: Seat, amount: int, dodged: float) -> float:
    """My gain from the chance that 流离 or 天香 turns my 杀 into a death on my own side."""
    target, deaths = o[seat], [0.0]
    if "liuli" in target.skills and (target.hand_count or target.equipment):
        friends = [x for x in o.within_reach(seat) if x != o.me.seat and o.is_friend(x)]
        deaths += [(1 - evasion(o, x)) * o.dies(x, amount) * o.death(x) for x in friends]
    if "tianxiang" in target.skills:
        passes = (1 - dodged) * (1 - 0.5**target.hand_count)
        deaths += [passes * o.dies(p.seat, amount) * o.death(p.seat) for p in (o.me, *o.others)]
    return min(deaths)


def judge_slash(o: Outlook, option: Option, refusal: float = 0.0) -> Plan | None:
    """`refusal` is what it would cost not to use one that is demanded."""
    if option.skill == "jijiang" and not _worth_calling(o):
        return None
    targets = offered_targets(option)
    most = 1 if option.targets is None else option.targets.max
    plans = []
    for cards, black in _materials(o, option):
        gains = {seat: slash_gain(o, seat, option.do, black) for seat in targets}
        ranked = sorted(gains, key=gains.__getitem__, reverse=True)
        chosen = (*ranked[:1], *(seat for seat in ranked[1:most] if gains[seat] > 0))
        if not chosen or gains[chosen[0]] + refusal <= 0:
            continue
        gain = sum(gains[seat] for seat in chosen) + refusal - _material_cost(o, option, cards)
        if "keji" in o.me.skills and o.me.seat not in o.memory.slashers:
            gain -= _hoard_lost(o)
        why = "finish" if o[chosen[0]].hp <= 1 else "attack"
        why = why if gains[chosen[0]] > 0 else "comply"
        plans.append(Plan(gain, why, cards, chosen, stage(gain, Priority.ATTACK)))
    return best(plans)


def _worth_calling(o: Outlook) -> bool:
    """激将: once a turn, and only if someone might answer."""
    helpers = (p for p in o.others if p.kingdom == "shu" and p.hand_count)
    return "jijiang" not in o.memory.fired and any(not o.is_enemy(p.seat) for p in helpers)


def _hoard_lost(o: Outlook) -> float:
    """What 克己 would have kept, unless a crossbow is about to spend it."""
    if o.wears(o.me.seat, "crossbow") and o.holding("slash") > 2:
        return 0.0
    return 0.5 * min(6, max(0, len(o.hand) - 1 - o.me.hp))


def stage(gain: float, usual: Priority) -> Priority:
    return Priority.WIN if gain > 0.6 * THE_GAME else usual


def _materials(o: Outlook, option: Option) -> list[tuple[tuple[int, ...], bool]]:
    """The cheapest cards to make the 杀 of, and whether it would be black, for each colour."""
    if option.cards is None:
        return [((), False)]
    ordered = o.cheapest(option.cards.among, len(option.cards.among))
    if option.cards.min > 1:
        cards = ordered[: option.cards.min]
        return [(cards, all(is_black(o.cards[id_]) for id_ in cards))]
    by_colour: dict[bool, tuple[int, ...]] = {}
    for id_ in ordered:
        by_colour.setdefault(is_black(o.cards.get(id_, Card(option.do))), (id_,))
    return [(cards, black) for black, cards in by_colour.items()]


def _material_cost(o: Outlook, option: Option, cards: tuple[int, ...]) -> float:
    if not cards:
        return PROVIDERS.get(option.skill, 0.3)
    # All else being equal, the plain card goes first and the conversion is not made.
    return o.total_price(cards) + 0.02 * (option.skill is not None) + 0.02 * (option.do != "slash")


def judge_wine(o: Outlook, option: Option) -> Plan | None:
    """Only with a 杀 to follow."""
    plans = []
    for attack in o.prompt.options:
        if attack.do in o.lore.slashes and attack.cards is not None and attack.skill != "guhuo":
            plan = judge_slash(o, attack)
            cards = o.fewest(option)
            if plan is not None and option.skill is not None:
                cards = o.cheapest(set(offered_cards(option)) - set(plan.cards), 1) or cards
            if plan is not None and plan.gain > 0 and not set(cards) & set(plan.cards):
                black = all(is_black(o.cards[id_]) for id_ in plan.cards if id_ in o.cards)
                sober, drunk = (slash_gain(o, plan.targets[0], attack.do, black, n) for n in (0, 1))
                plans.append(
                    Plan(drunk - sober - o.total_price(cards), "wine", cards, (), Priority.DRINK)
                )
    return best(plans)


def slashes_held(o: Outlook, seat: Seat) -> float:
    if seat == o.me.seat:
        return o.holding("slash")
    converts = "wusheng" in o[seat].skills or "longdan" in o[seat].skills
    return o.memory.cards.expected(seat, "slash") + 0.35 * o[seat].hand_count * converts


def duel_gain(o: Outlook, seat: Seat) -> float:
    """My gain from challenging a seat, the card's cost aside."""
    if shrugs_off(o.lore, o[seat], "duel") or "wuyan" in o.me.skills:
        return 0.0
    mine = o.holding("slash")
    answers = mine // 2 if "wushuang" in o[seat].skills else mine
    needed = (answers + 1) * (1 + ("wushuang" in o.me.skills))
    lose = o.chance(seat, "slash", min(needed, 2)) * 0.45 ** max(0, needed - 2)
    amount = 1 + ("luoyi" in o.memory.fired)
    gain = (1 - lose) * o.strike(seat, amount, "normal") + lose * o.harm(o.me.seat, mine=False)
    spent = min(slashes_held(o, seat), answers + 1)
    return gain + spent * (0.6 * o.card_loss(seat) - 0.4 * bool(mine))


def judge_duel(o: Outlook, option: Option) -> Plan | None:
    cards = o.fewest(option)
    cost = o.total_price(cards) + 0.02 if option.skill else sum(map(o.cost, cards))
    gains = {seat: duel_gain(o, seat) for seat in offered_targets(option)}
    return best(
        Plan(gain - cost, "duel", cards, (seat,), stage(gain, Priority.TRICK))
        for seat, gain in gains.items()
    )
