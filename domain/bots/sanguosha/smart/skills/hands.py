"""What skills make cards worth to their owner: to keep, to use and to lose."""

from collections.abc import Sequence
from functools import partial
from typing import Final

from domain.bots.sanguosha.lore import Lore
from domain.bots.sanguosha.smart.attacks import judge_slash
from domain.bots.sanguosha.smart.outlook import EMPTY_HAND, HOARDS, WHEN_STRIPPED, Outlook
from domain.bots.sanguosha.smart.passives import LIKES_LOSING_GEAR
from domain.bots.sanguosha.smart.picks import TAKES_ITS_PICK
from domain.bots.sanguosha.smart.plans import Plan
from domain.bots.sanguosha.smart.responses import REFILLS_HAND
from domain.bots.sanguosha.smart.skills.common import OVERRULES, Judge, turning
from domain.bots.sanguosha.smart.tricks import RECAST, TRICK_REWARD, WHEN_CURSED
from domain.bots.sanguosha.smart.worth import KEPT_FOR
from domain.kernel.cards import Card
from domain.kernel.prompts import Option
from domain.sanguosha.state.view import SeatView

_MATERIAL: Final[dict[str, dict[str | None, float]]] = {
    "tianxiang": {"heart": 1.6},
    "guidao": {"spade": 1.1},
    "kanpo": {"spade": 0.9, "club": 0.9},
    "longhun": {"heart": 2.0, "club": 1.2, "spade": 0.8},
}
"""The least that a card of a suit is worth to a skill's owner."""

LIKES_LOSING_GEAR.belongs_to("xiaoji", "xuanfeng")
REFILLS_HAND.belongs_to("lianying")
TAKES_ITS_PICK.belongs_to("fankui", "miyun", "guixin", "lieren", "xuanhuo", "qiaobian")
EMPTY_HAND.advise(lianying=0.9, kongcheng=0.7)
TRICK_REWARD.advise(jizhi=0.9)
HOARDS.advise(
    keji=lambda o: o.me.seat not in o.memory.slashers,
    baiyin=lambda o: "jilve" not in o.me.skills,
)
WHEN_CURSED.advise(
    # He discards nothing after a lost play phase.
    keji=lambda p, kind: -0.55 * max(0, p.hand_count + 2 - p.hp) * (kind == "indulgence"),
    yingzi=lambda p, kind: 0.8 * (kind == "supply_shortage"),
)


def _by_suit(skill: str, lore: Lore, hand: Sequence[Card], worths: dict[int, float]) -> None:
    for card in hand:
        worths[card.id] = max(worths[card.id], _MATERIAL[skill].get(card.suit, 0.0))


KEPT_FOR.advise(**{skill: partial(_by_suit, skill) for skill in _MATERIAL})


@KEPT_FOR.on("jujian")
def _jujian(lore: Lore, hand: Sequence[Card], worths: dict[int, float]) -> None:
    """It comes after the discard phase."""
    if fees := [card.id for card in hand if lore.type_of(card.name) != "basic"]:
        fee = min(fees, key=worths.__getitem__)
        worths[fee] = max(worths[fee], 1.2)


@WHEN_STRIPPED.on("shangshi")
def _shangshi(o: Outlook, player: SeatView, worth: float) -> float:
    return 0.0 if player.hand_count <= min(2, player.max_hp - player.hp) else worth


@WHEN_STRIPPED.on("tuntian")
def _tuntian(o: Outlook, player: SeatView, worth: float) -> float:
    return worth - 0.5 * (player.seat != o.view.current)


@OVERRULES.on("keji")
def _keji(judge: Judge, o: Outlook, option: Option) -> Plan | None:
    """The first 杀 costs what would have been kept, unless a crossbow is about to spend that."""
    plan, me = judge(o, option), o.me
    if plan is None or o.prompt.kind != "play" or me.seat in o.memory.slashers:
        return plan
    if o.wears(me.seat, "crossbow") and o.holding("slash") > 2:
        return plan
    lost = 0.5 * min(6, max(0, len(o.hand) - 1 - o.rules.hand_limit(me.seat)))
    if option.do == "wine":
        attacks = [judge_slash(o, x) for x in o.prompt.options if x.do in o.lore.slashes]
        return plan if any(attack and attack.gain > lost for attack in attacks) else None
    return plan._replace(gain=plan.gain - lost) if option.do in o.lore.slashes else plan


@OVERRULES.on("longhun")
def _longhun(judge: Judge, o: Outlook, option: Option) -> Plan | None:
    """At 1 HP each single card converts and one more is drawn, so a heart waits for the dying."""
    plan = judge(o, option)
    heals = plan is not None and option.do == "peach" and o.prompt.kind in ("play", "use")
    return plan._replace(gain=-1.0) if plan and heals and o.surplus.isdisjoint(plan.cards) else plan


@OVERRULES.on("lianhuan")
def _lianhuan(judge: Judge, o: Outlook, option: Option) -> Plan | None:
    """The card could be recast instead."""
    plan = judge(o, option)
    if plan is None or (option.skill, option.do) != ("lianhuan", "iron_chain"):
        return plan
    return plan._replace(gain=plan.gain - max(0.3, RECAST - o.total_price(plan.cards)))


@OVERRULES.on("jiushi")
def _jiushi(judge: Judge, o: Outlook, option: Option) -> Plan | None:
    plan = judge(o, option)
    if plan is None or option.skill != "jiushi":
        return plan
    return plan._replace(gain=plan.gain + turning(o, o.me.seat))
