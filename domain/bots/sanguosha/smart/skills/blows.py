"""The expansions' skills that deal damage, pass it on or follow it up."""

from typing import Final

from domain.bots.sanguosha.lore import is_black
from domain.bots.sanguosha.smart.attacks import duel_gain, slash_gain, stage
from domain.bots.sanguosha.smart.outlook import Outlook
from domain.bots.sanguosha.smart.passives import tally
from domain.bots.sanguosha.smart.plans import Plan, Priority, offered_targets
from domain.bots.sanguosha.smart.skills.common import (
    DRAW,
    OVERRULES,
    Judge,
    at_best,
    by_mode,
    play_phase_worth,
    subject,
    take_from,
    turning,
    worth_of_waiting,
)
from domain.bots.sanguosha.smart.tricks import curse_gain, forced_slash, judges_spades, strip_gain
from domain.bots.sanguosha.smart.worth import equipped_worth
from domain.kernel.cards import Seat
from domain.kernel.prompts import Option

WRATH: Final = 0.6
"""What a mark of 暴怒 is worth."""
_FIRES: Final = {"spread": (1, 1, 1), "double": (2, 1), "triple": (3,)}


def _shensu(o: Outlook, option: Option) -> Plan | None:
    if option.cards is None:
        forgone = DRAW + sum(curse_gain(o, o.me.seat, card.name) for card in o.me.judging)
    else:
        forgone = play_phase_worth(o) + 0.3 * len(o.surplus)

    def gain(seat: Seat) -> float:
        hit = slash_gain(o, seat, "slash", black=False)
        return hit - forgone if hit >= 0 else hit

    return at_best(o, option, gain, "attack")


def _leiji(o: Outlook, option: Option) -> Plan | None:
    def gain(seat: Seat) -> float:
        return o.strike(seat, 2, "thunder") * judges_spades(o, seat)

    return at_best(o, option, gain, "thunder")


def _tianxiang(o: Outlook, option: Option) -> Plan | None:
    amount, nature = o.prompt.amount, o.lore.natures.get(o.prompt.about or "", "normal")
    spared = -o.strike(o.me.seat, amount, nature, mine=False)

    def gain(seat: Seat) -> float:
        drawn = (o[seat].max_hp - o[seat].hp + amount) * (1 - o.dies(seat, amount))
        return spared + o.strike(seat, amount, nature, mine=False) + 0.7 * drawn * o.gift(seat)

    return at_best(o, option, gain, "pass_on")


def _qiangxi(o: Outlook, option: Option) -> Plan | None:
    if option.cards is None and o.me.hp <= 1:
        return None
    blood = o.hp_loss(o.me.seat) if option.cards is None else 0.0
    plan = at_best(o, option, lambda s: o.strike(s, 1, "normal") + blood, "attack")
    return plan and plan._replace(priority=stage(plan.gain, Priority.LATE))


def _tiaoxin(o: Outlook, option: Option) -> Plan | None:
    def gain(seat: Seat) -> float:
        strikes = o.chance(seat, "slash")
        struck = forced_slash(o, o.me.seat) + 0.6 * o.card_loss(seat)
        return strikes * struck + (1 - strikes) * strip_gain(o, seat, judging=False)

    return at_best(o, option, gain, "taunt", Priority.STRIP)


def _luanwu(o: Outlook, option: Option) -> Plan:
    gain = 0.0
    for seat in (other.seat for other in o.others):
        apart = {
            p.seat: o.rules.distance(seat, p.seat) for p in (o.me, *o.others) if p.seat != seat
        }
        nearest = [x for x in o.within_reach(seat) if apart[x] == min(apart.values())]
        outcomes = [o.hp_loss(seat), *(forced_slash(o, x) + o.card_loss(seat) / 2 for x in nearest)]
        armed = o.chance(seat, "slash")
        gain += armed * (max if o.is_friend(seat) else min)(outcomes) + (1 - armed) * outcomes[0]
    return Plan(gain - worth_of_waiting(o), "mass", (), (), Priority.LATE)


def _shuangxiong(o: Outlook, option: Option) -> Plan:
    """It draws one card fewer, and about half of the spare ones become 决斗."""
    duels = min(3.0, sum(o.keep[card.id] < 1.3 for card in o.hand) / 2)
    each = max(duel_gain(o, other.seat) for other in o.others) - 0.5
    return Plan(-1.0 if o.memory.benched else duels * each - DRAW / 2, "duels")


def _mengjin(o: Outlook, option: Option) -> Plan:
    return Plan(strip_gain(o, subject(o), judging=False), "strip")


def _pojun(o: Outlook, option: Option) -> Plan:
    return Plan(turning(o, subject(o), min(5, o[subject(o)].hp)), "turn_over")


def _wuhun(o: Outlook, option: Option) -> Plan | None:
    return at_best(o, option, o.death, "take_along")


def _qinyin(o: Outlook, option: Option) -> Plan:
    seats = [player.seat for player in (o.me, *o.others)]
    if option.mode == "recover":
        return Plan(sum(map(o.healing, seats)), "garden")
    return Plan(sum(map(o.hp_loss, seats)), "mass")


def _yeyan(o: Outlook, option: Option) -> Plan:
    targets: list[Seat] = []
    gain = 0.0
    for amount in _FIRES[option.mode or ""]:
        burns = {
            s: o.strike(s, amount, "fire") for s in offered_targets(option) if s not in targets
        }
        seat = max(burns, key=burns.__getitem__, default=None)
        if seat is not None and (burns[seat] > 0.5 or not targets):
            targets.append(seat)
            gain += burns[seat]
    if option.mode == "spread":
        # While there is HP to pay with, the greater fires are still to be had.
        gain -= 3.5 * worth_of_waiting(o) if o.me.hp > 3 else 2 * worth_of_waiting(o)
    else:
        gain += o.hp_loss(o.me.seat, 3) - 3.0
    # The greater fires need their four suits before any is spent.
    priority = stage(gain, Priority.LATE) if option.mode == "spread" else Priority.WIN
    return Plan(gain, "inferno", (), tuple(targets), priority)


def _wuqian(o: Outlook, option: Option) -> Plan | None:
    """Only for a 杀 that is about to be used, and seldom with 神愤 in sight."""
    slashes = [x for x in o.prompt.options if x.do in o.lore.slashes and x.cards is not None]
    if not slashes or "wuqian" in o.memory.fired:
        return None
    name, near = slashes[0].do, offered_targets(slashes[0])
    black = all(is_black(o.cards[id_]) for id_ in o.fewest(slashes[0]))
    plain = max([0.0, *(slash_gain(o, seat, name, black) for seat in near)])
    price = WRATH * (2 if tally(o.me, "wrath") in range(4, 8) and len(o.others) > 2 else 1)

    def gain(seat: Seat) -> float:
        return (seat in near) * slash_gain(o, seat, name, black, unstoppable=True) - plain - price

    return at_best(o, option, gain, "weaken")


def _shenfen(o: Outlook, option: Option) -> Plan:
    """Each point of its damage brings a mark back."""
    gain = turning(o, o.me.seat) - WRATH * max(0, 6 - len(o.others))
    for other in o.others:
        lost = sum(equipped_worth(o.lore, other, card.name) for card in other.equipment)
        lost += min(4, other.hand_count)
        gain += o.strike(other.seat, 1, "normal") - o.regard(other.seat) * lost
    return Plan(gain, "mass", (), (), stage(gain, Priority.STRIP))


@OVERRULES.on("wumou")
def _with_wumou_paid(judge: Judge, o: Outlook, option: Option) -> Plan | None:
    plan, card = judge(o, option), o.lore.cards.get(option.do)
    if plan is None or card is None or card.kind != "trick":
        return plan
    toll = WRATH if tally(o.me, "wrath") else -o.hp_loss(o.me.seat)
    return plan._replace(gain=plan.gain - toll)


def _wumou(o: Outlook, option: Option) -> Plan:
    return by_mode(option, "spare", wrath=-WRATH, hp=o.hp_loss(o.me.seat))


def _benghuai(o: Outlook, option: Option) -> Plan:
    """Max HP costs nothing while there is some to spare."""
    return by_mode(option, "spare", max_hp=o.me.max_hp - o.me.hp, hp=0.5)


JUDGES: Final[dict[str, Judge]] = {
    "shensu": _shensu,
    "leiji": _leiji,
    "tianxiang": _tianxiang,
    "qiangxi": _qiangxi,
    "tiaoxin": _tiaoxin,
    "luanwu": _luanwu,
    "shuangxiong": _shuangxiong,
    "mengjin": _mengjin,
    "xuanfeng": take_from,
    "pojun": _pojun,
    "wuhun": _wuhun,
    "qinyin": _qinyin,
    "yeyan": _yeyan,
    "wuqian": _wuqian,
    "shenfen": _shenfen,
    "wumou": _wumou,
    "benghuai": _benghuai,
}
