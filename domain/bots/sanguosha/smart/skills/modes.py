"""The skills that a mode adds: 飞扬, 跋扈, a peasant's legacy and 骁袭."""

from typing import Final

from domain.bots.sanguosha.smart.attacks import slash_gain
from domain.bots.sanguosha.smart.outlook import Outlook
from domain.bots.sanguosha.smart.picks import pay
from domain.bots.sanguosha.smart.plans import Plan, best
from domain.bots.sanguosha.smart.skills.common import Judge, Questions, at_best
from domain.bots.sanguosha.smart.tricks import curse_gain
from domain.kernel.prompts import Option


def _worst_curse(o: Outlook, option: Option) -> Plan | None:
    return best(Plan(-curse_gain(o, o.me.seat, x.name), "remove", (x.id,)) for x in o.me.judging)


def _feiyang(o: Outlook, option: Option) -> Plan | None:
    worst = _worst_curse(o, option)
    return worst and pay(o, option, worst.gain, "escape")


def _legacy(o: Outlook, option: Option) -> Plan:
    if option.mode == "recover":
        return Plan(o.healing(o.me.seat), "choice")
    return Plan(2 * o.gift(o.me.seat), "draw")


def _xiaoxi(o: Outlook, option: Option) -> Plan | None:
    return at_best(o, option, lambda seat: slash_gain(o, seat, "slash", black=False), "attack")


def _bahu(o: Outlook, option: Option) -> Plan:
    """Asked only for its place among skills. It goes before 观星, whose plan it would upset."""
    return Plan(2.0, "free_gain")


JUDGES: Final[dict[str, Judge]] = {
    "feiyang": _feiyang,
    "bahu": _bahu,
    "legacy": _legacy,
    "xiaoxi": _xiaoxi,
}
QUESTIONS: Final[Questions] = {("pick", "feiyang"): _worst_curse}
