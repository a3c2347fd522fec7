"""The standard generals' skills."""

from typing import Final

from domain.bots.sanguosha.smart.attacks import slash_gain, slashes_held
from domain.bots.sanguosha.smart.outlook import Outlook
from domain.bots.sanguosha.smart.picks import gain_worth, handing
from domain.bots.sanguosha.smart.plans import Plan, Priority, best, offered_cards, offered_targets
from domain.bots.sanguosha.smart.skills.common import DRAW, Judge, at_best, free_gain
from domain.bots.sanguosha.smart.tricks import slash_under_way, strip_gain
from domain.bots.sanguosha.smart.worth import use_worth
from domain.kernel.cards import Seat
from domain.kernel.prompts import Option


def _fankui(o: Outlook, option: Option) -> Plan:
    source = o.prompt.source or o.me.seat
    return Plan(strip_gain(o, source, judging=False) + 0.9, "strip", (), (source,))


def _ganglie(o: Outlook, option: Option) -> Plan:
    source = o.prompt.source
    return Plan(-1.0 if source in (None, o.me.seat) else 0.1 - o.regard(source), "revenge")


def judge_raid(o: Outlook, option: Option) -> Plan:
    gains = {seat: o.card_loss(seat) + 1.05 for seat in offered_targets(option)}
    chosen = [seat for seat in sorted(gains, key=gains.__getitem__)[-2:] if gains[seat] > 0.4]
    return Plan(sum(gains[seat] for seat in chosen) - DRAW, "raid", (), tuple(chosen))


def _luoyi(o: Outlook, option: Option) -> Plan:
    if any(card.name == "indulgence" for card in o.me.judging):
        return Plan(-1.0, "bare")
    extra = 0.0
    if o.holding("slash"):
        reach = [p.seat for p in o.others if p.in_range]
        bonuses = (
            slash_gain(o, s, "slash", False, 1) - slash_gain(o, s, "slash", False) for s in reach
        )
        extra += max(bonuses, default=0.0)
    if o.holding("duel"):
        extra += 0.7 * max(o.harm(p.seat, 2) - o.harm(p.seat) for p in o.others)
    return Plan(extra - 1.0, "bare")


def judge_hand_out(o: Outlook, option: Option) -> Plan | None:
    """遗计: each card to whichever of my side needs it most."""

    def need(seat: Seat, card_id: int) -> float:
        card = o.cards[card_id]
        if seat == o.me.seat:
            has_room = len(o.hand) <= o.rules.hand_limit(seat) + 1
            return gain_worth(o, card) * (1.0 if has_room else 0.6)
        if o.sees_hand(seat):
            return handing(o, seat, card_id)
        return (
            o.gift(seat) * use_worth(o.lore, card.name) * (1.1 if seat == o.view.current else 0.8)
        )

    return best(
        Plan(need(seat, id_), "give", (id_,), (seat,))
        for id_ in offered_cards(option)
        for seat in offered_targets(option)
    )


def _rende(o: Outlook, option: Option) -> Plan | None:
    given = next((mark.value for mark in o.me.marks if mark.name == "rende"), 0)
    friend = max(offered_targets(option), key=o.gift)
    ordered = o.cheapest(offered_cards(option), len(o.hand))
    if o.sees_hand(friend) or o.regard(friend) < 0:
        ordered = tuple(sorted(ordered, key=lambda x: o.price(x) - 0.7 * handing(o, friend, x)))
    if given < 2 <= given + len(ordered) and o.me.hp < o.me.max_hp:
        cards = ordered[: 2 - given]
        gifts = sum(handing(o, friend, id_) for id_ in cards)
        gain = o.healing(o.me.seat) + gifts - o.total_price(cards)
        return Plan(gain, "give_to_heal", cards, (friend,), Priority.LATE)
    if not o.is_friend(friend):
        return None
    gain = 0.7 * handing(o, friend, ordered[0]) - o.price(ordered[0])
    return Plan(gain, "give", ordered[:1], (friend,), Priority.LAST)


def judge_exchange(o: Outlook, option: Option) -> Plan:
    """Keeps what it is about to use, and one 闪; the rest is better changed."""
    can_attack = o.me.seat not in o.memory.slashers and any(
        p.in_range and o.is_enemy(p.seat) for p in o.others
    )
    slashes = sorted((c.id for c in o.hand if c.name in o.lore.slashes), key=lambda x: -o.keep[x])
    most = o.rules.slash_limit(o.me.seat)
    kept = set(slashes[:most] if can_attack else ())
    if kept:
        kept |= {card.id for card in o.hand if card.name == "wine"}
    stale = [id_ for id_ in offered_cards(option) if id_ not in kept and o.keep[id_] < 0.88]
    return Plan(0.01 * len(stale), "exchange", tuple(stale), (), Priority.TRICK)


def _kurou(o: Outlook, option: Option) -> Plan:
    """Only for cards that can be used or kept, and down to 1 HP only behind a crossbow."""
    me = o.me
    prey = any(p.in_range and o.is_enemy(p.seat) for p in o.others)
    hunting = prey and o.wears(me.seat, "crossbow")
    unarmed = prey and not o.holding("slash") and me.seat not in o.memory.slashers
    floor = 1 if hunting else 2 if unarmed or len(o.hand) < 2 else 3
    safe = me.hp > 1 and me.hp + o.holding("peach") - 1 >= floor + (me.role == "lord")
    useful = hunting or unarmed or len(o.hand) - 2 * o.holding("peach") + 2 < me.hp
    return Plan(0.5 if safe and useful else -1.0, "draw", (), (), Priority.LATE)


def _fanjian(o: Outlook, option: Option) -> Plan | None:
    lost = sum(o.cost(card.id) for card in o.hand) / len(o.hand)
    rescues = sum(card.name in ("peach", "wine") for card in o.hand) / len(o.hand)

    def gain(seat: Seat) -> float:
        return 0.72 * (1 - rescues) * o.strike(seat, 1, "normal") + 0.8 * o.gift(seat) - lost

    return at_best(o, option, gain, "attack", Priority.LATE)


def _liuli(o: Outlook, option: Option) -> Plan | None:
    spared = -slash_under_way(o, o.me.seat)
    return at_best(o, option, lambda seat: spared + slash_under_way(o, seat), "deflect")


def _jieyin(o: Outlook, option: Option) -> Plan | None:
    own = o.healing(o.me.seat)
    return at_best(o, option, lambda seat: own + o.healing(seat), "heal_ally", Priority.LATE)


def _qingnang(o: Outlook, option: Option) -> Plan | None:
    return at_best(o, option, o.healing, "heal_ally", Priority.EQUIP)


def _lijian(o: Outlook, option: Option) -> Plan | None:
    def duel(user: Seat, rival: Seat) -> float:
        """The rival must answer first, and so tends to lose."""
        lead = slashes_held(o, rival) - slashes_held(o, user)
        upset = o.chance(rival, "slash") * max(0.2, min(0.9, 0.55 + 0.25 * lead))
        return upset * o.harm(user, mine=False) + (1 - upset) * o.harm(rival, mine=False)

    if o.prompt.follows:
        return at_best(o, option, lambda rival: duel(o.memory.aimed[0], rival), "sow_discord")
    men = [p.seat for p in o.others if p.gender == "male"]

    def gain(user: Seat) -> float:
        rivals = [seat for seat in o.rules.targets(user, "duel") if seat in men]
        return max((duel(user, rival) for rival in rivals), default=-1.0)

    return at_best(o, option, gain, "sow_discord", Priority.PREPARE)


JUDGES: Final[dict[str, Judge]] = {
    **dict.fromkeys(("jianxiong", "tiandu", "yiji", "luoshen", "guanxing", "jizhi"), free_gain),
    **dict.fromkeys(("keji", "yingzi", "lianying", "xiaoji", "biyue"), free_gain),
    "fankui": _fankui,
    "ganglie": _ganglie,
    "tuxi": judge_raid,
    "luoyi": _luoyi,
    "rende": _rende,
    "zhiheng": judge_exchange,
    "kurou": _kurou,
    "fanjian": _fanjian,
    "liuli": _liuli,
    "jieyin": _jieyin,
    "qingnang": _qingnang,
    "lijian": _lijian,
}
