"""What the use of a skill says of its owner's side: -1 is hostile, and 1 friendly."""

from typing import Final

from domain.bots.sanguosha.smart.acts import DEMANDS, SKILL_KINDNESS
from domain.bots.sanguosha.smart.memory import SIGNS, UNANSWERABLE, Memory
from domain.sanguosha.state import events as ev

_TO_TARGETS: Final = {
    "tuxi": -0.5,
    "fanjian": -0.8,
    "liuli": -0.6,
    "kuangfeng": -0.7,
    "rende": 0.7,
    "jieyin": 0.6,
    "qingnang": 0.9,
    "fangquan": 1.0,
    "dawu": 0.9,
    "xiantu": 0.7,
    "zhuangshu": 0.6,
    "wumei": 0.7,
    "yingyuan": 0.6,
    **dict.fromkeys(("qiangxi", "yeyan", "leiji"), -1.0),
    **dict.fromkeys(("tiaoxin", "xianzhen", "xuanfeng", "wuqian"), -0.7),
    **dict.fromkeys(("tianxiang", "gongxin", "qiaobian"), -0.5),
    **dict.fromkeys(("zhiba", "xuanhuo"), 0.4),
    **dict.fromkeys(("jieming", "jujian", "mingce", "zhijian", "huangtian", "fenji"), 0.8),
}
_TO_THE_HURT: Final = {"buyi": 0.9, "beige": 0.5}
"""Skills that fall on whoever last lost HP."""

SKILL_KINDNESS.advise(**_TO_TARGETS)
DEMANDS.belongs_to("luanwu", "tiaoxin", "xuanhuo")
UNANSWERABLE.belongs_to("liegong", "tianxiang")


@SIGNS[ev.SkillFired].on("xiantu", "zhuangshu", "fenji")
def _for_the_current_player(memory: Memory, event: ev.SkillFired) -> None:
    if not event.targets:
        memory.witness(event.seat, memory.current, _TO_TARGETS[event.skill])


@SIGNS[ev.SkillFired].on(*_TO_THE_HURT)
def _for_the_hurt(memory: Memory, event: ev.SkillFired) -> None:
    memory.witness(event.seat, memory.hurt, _TO_THE_HURT[event.skill])


@SIGNS[ev.SkillFired].on("dimeng")
def _alliance(memory: Memory, event: ev.SkillFired) -> None:
    memory.notes.add("swapping")
    held = memory.cards.held
    poorer, richer = sorted(event.targets, key=held.__getitem__)
    if held[poorer] < held[richer]:
        memory.witness(event.seat, poorer, 0.6)
        memory.witness(event.seat, richer, -0.6)


@SIGNS[ev.CardsMoved].on("dimeng")
def _swap(memory: Memory, event: ev.CardsMoved) -> bool:
    """It comes as a move each way, unless one hand is empty."""
    if event.reason != "give" or event.cards:
        return False
    if "swapping" in memory.notes:
        memory.cards.swap(event.source.seat, event.to.seat)
    memory.notes.discard("swapping")
    return True


@SIGNS[ev.CardsMoved].on("yinghun")
def _yinghun(memory: Memory, event: ev.CardsMoved) -> None:
    if event.reason == "draw":
        owner = memory.current
        lost = memory.max_hp[owner] - memory.hp[owner]
        memory.witness(owner, event.to.seat, 0.8 if event.count >= lost else -0.8)


@SIGNS[ev.CardsMoved].on("yiji", "miyun", "haoshi")
def _gift(memory: Memory, event: ev.CardsMoved) -> None:
    """Their cards go wherever their owner likes."""
    if event.reason == "give" and event.by:
        memory.witness(event.by, event.to.seat, 0.6)


@SIGNS[ev.CardUsed].on("lijian")
def _discord(memory: Memory, event: ev.CardUsed) -> bool:
    """The 决斗 is not its user's choice."""
    memory.witness(memory.current, event.targets[0], -0.8)
    return True


@SIGNS[ev.CardPlayed].on("hujia", "jijiang")
def _call_answered(memory: Memory, event: ev.CardPlayed) -> None:
    memory.witness(event.seat, memory.roles.lord, 1.0)


@SIGNS[ev.Declared].on("challenge")
def _challenge(memory: Memory, event: ev.Declared) -> None:
    memory.witness(event.seat, memory.claimant, -0.5)


@SIGNS[ev.Declared].on("mingce", "xuanhuo")
def _victim_named(memory: Memory, event: ev.Declared) -> None:
    if event.on:
        memory.witness(event.seat, event.on, -0.4)


@SIGNS[ev.Judged].on("baonue")
def _tribute(memory: Memory, event: ev.Judged) -> None:
    memory.witness(event.seat, memory.roles.lord, 0.6)
