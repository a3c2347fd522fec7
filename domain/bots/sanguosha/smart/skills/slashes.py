"""What skills do to a 杀 and its 闪, and what it costs to have either from nothing."""

from domain.bots.sanguosha.smart.attacks import (
    DEMANDS_TWO,
    FREE_DODGE,
    PROVIDED,
    WHEN_DODGING,
    WHEN_SLASHED,
    WHEN_SLASHING,
    evasion,
)
from domain.bots.sanguosha.smart.outlook import Outlook
from domain.bots.sanguosha.smart.passives import STANDS_IN_FOR
from domain.bots.sanguosha.smart.picks import REFUSAL
from domain.bots.sanguosha.smart.plans import Plan
from domain.bots.sanguosha.smart.skills.common import OVERRULES, Judge, subject
from domain.bots.sanguosha.smart.tricks import removals, slash_under_way
from domain.kernel.prompts import Option
from domain.sanguosha.state.view import SeatView

STANDS_IN_FOR.advise(bazhen="eight_trigrams", yizhong="renwang_shield")
FREE_DODGE.advise(weijing=0.7, shifei=0.5, danying=0.7, hujia=0.2)
DEMANDS_TWO.advise(
    wushuang=lambda other, kind, owner_answers: not owner_answers,
    roulin=lambda other, kind, owner_answers: kind == "slash" and other.gender == "female",
)
PROVIDED.advise(
    eight_trigrams=lambda o, option: 0.0,
    bazhen=lambda o, option: 0.0,
    hujia=lambda o, option: 0.01,
    jijiang=lambda o, option: 0.05 if option.targets else 0.01,
    # Spent on an attack, it is no longer there to be a 闪.
    weijing=lambda o, option: 0.8 if option.targets else 0.3,
    danying=lambda o, option: 0.0 if option.targets else 0.3,
    shifei=lambda o, option: -o.gift(o.view.current or o.me.seat),
)


@OVERRULES.on("jijiang")
def _jijiang(judge: Judge, o: Outlook, option: Option) -> Plan | None:
    """For an attack: once a turn, and only if someone might answer."""
    if option.skill == "jijiang" and option.targets and o.prompt.about != "borrowed_sword":
        helpers = (p for p in o.others if p.kingdom == "shu" and p.hand_count)
        if "jijiang" in o.memory.fired or all(o.is_enemy(p.seat) for p in helpers):
            return None
    return judge(o, option)


@WHEN_DODGING.on("leiji")
def _leiji(o: Outlook, player: SeatView) -> float:
    odds = 0.25 + 0.1 * min(4, player.hand_count) * ("guidao" in player.skills)
    if o.is_friend(player.seat) or player is o.me:
        return odds * 3.0
    return odds * o.strike(o.me.seat, 2, "thunder", mine=False)


@WHEN_SLASHING.on("liegong")
def _liegong(o: Outlook, target: SeatView, dodged: float, missed: float) -> tuple[float, float]:
    easy = target.hand_count >= o.me.hp or target.hand_count <= o.rules.attack_range(o.me.seat)
    return 0.0 if easy and o.view.current == o.me.seat else dodged, missed


WHEN_SLASHING.advise(
    tieji=lambda o, target, dodged, missed: (0.5 * dodged, missed),
    mengjin=lambda o, target, dodged, missed: (dodged, missed - o.regard(target.seat)),
)


@WHEN_SLASHED.on("xiangle")
def _xiangle(o: Outlook, target: SeatView, gain: float, amount: int, dodged: float) -> float:
    return gain - 0.7 if o.holding("slash") + o.holding("dodge") > 1 else 0.0


@WHEN_SLASHED.on("liuli")
def _liuli(o: Outlook, target: SeatView, gain: float, amount: int, dodged: float) -> float:
    if o.is_enemy(target.seat) and (target.hand_count or target.equipment):
        friends = [x for x in o.within_reach(target.seat) if x != o.me.seat and o.is_friend(x)]
        gain += min([0.0, *((1 - evasion(o, x)) * o.dies(x, amount) * o.death(x) for x in friends)])
    return min(gain, 0.4 * gain) if target.hand_count and len(o.others) > 1 else gain


@WHEN_SLASHED.on("tianxiang")
def _tianxiang(o: Outlook, target: SeatView, gain: float, amount: int, dodged: float) -> float:
    if not o.is_enemy(target.seat):
        return gain
    worst = min(o.dies(p.seat, amount) * o.death(p.seat) for p in (o.me, *o.others))
    return gain + (1 - dodged) * (1 - 0.5**target.hand_count) * min(0.0, worst)


@REFUSAL.on("tiaoxin")
def _best_card(o: Outlook) -> float:
    return -min([0.0, *(gain for gain, _ in removals(o, o.me.seat, judging=False))])


@REFUSAL.on("xuanhuo")
def _two_cards(o: Outlook) -> float:
    source = o.prompt.source or o.me.seat
    if o.is_friend(source):
        return 0.0
    return _best_card(o) - o.card_loss(o.me.seat) - 2 * o.gift(source)


REFUSAL.advise(xiangle=lambda o: slash_under_way(o, subject(o)))
