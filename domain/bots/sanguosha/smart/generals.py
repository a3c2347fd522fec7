"""Which kingdom to pick, and which general in identity mode."""

from typing import Final

from domain.bots.sanguosha.smart.outlook import Outlook
from domain.bots.sanguosha.smart.plans import Plan
from domain.bots.sanguosha.smart.strength import strength
from domain.kernel.prompts import Option

_EDGE: Final[dict[str | None, float]] = {
    **dict.fromkeys(("zhoushan", "zhouxuan"), 6.0),
    **dict.fromkeys(("diaochan", "luzhi", "fengfangnv"), 3.0),
    **dict.fromkeys(("zhangliao", "wufan", "sunquan", "guojia", "caoren", "beimihu"), 2.0),
    **dict.fromkeys(("zhouyu", "zhangsong", "xuchu", "machao", "liaohua", "chenqun"), -1.5),
    **dict.fromkeys(("zhugeliang", "zhaoyun", "ganning", "lvbu", "huanggai", "luxun"), -2.5),
    **dict.fromkeys(("sunce", "zhoutai", "shencaocao"), 2.5),
    **dict.fromkeys(("fazheng", "xunyu", "zuoci", "jiaxu"), 1.5),
    **dict.fromkeys(("shenzhaoyun", "dengai", "lusu", "pangtong"), 1.0),
    **dict.fromkeys(("masu", "xusheng", "caiwenji", "xiahouyuan", "wuguotai"), -1.0),
    **dict.fromkeys(("dianwei", "yuanshao", "yanliangwenchou", "yuji", "xuhuang"), -1.5),
    "weiyan": -2.0,
}
"""Tiers by win rate in self-play. A general not listed counts as average."""
_AS_LORD: Final[dict[str | None, float]] = {
    "caocao": 3.0,
    "liubei": 1.5,
    "sunquan": 0.5,
    "zhangjiao": 2.0,
    **dict.fromkeys(("sunce", "dongzhuo", "yuanshao"), 1.0),
    **dict.fromkeys(("liushan", "caopi"), 8.0),
}
"""For a lord skill. The last two are seldom offered, so they are taken when they are."""
_VARIETY: Final = 8.0
"""A weaker general is still picked now and then, so that tables differ."""
_LIKE: Final[dict[str | None, str]] = {"rebel": "doubles", "renegade": "one_on_one"}
"""The mode whose strengths suit a role: rebels are a small team, and a renegade ends in a duel."""
_STRENGTH: Final = 6.0
_SUITED_VARIETY: Final = 2.0


def judge_general(o: Outlook, option: Option) -> Plan:
    edge = _EDGE.get(option.mode, 0.0)
    if o.me.role == "lord":
        edge += _AS_LORD.get(option.mode, 0.0)
    elif o.me.role in _LIKE:
        edge += _STRENGTH * strength(option.mode, _LIKE[o.me.role])
        return Plan(edge + _SUITED_VARIETY * o.rng.random(), "general")
    return Plan(edge + _VARIETY * o.rng.random(), "general")


def judge_kingdom(o: Outlook, option: Option) -> Plan:
    """The lord's own, to answer his calls; a rebel loses nothing by looking loyal."""
    return Plan(float(option.mode == o[o.memory.roles.lord].kingdom), "kingdom")
