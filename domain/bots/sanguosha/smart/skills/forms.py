"""化身: which skill to borrow for my own turn, and which for the others'."""

from typing import Final

from domain.bots.sanguosha.smart.outlook import Outlook
from domain.bots.sanguosha.smart.plans import Plan
from domain.bots.sanguosha.smart.reasons import WHY_DECLINED
from domain.bots.sanguosha.smart.skills.common import Judge
from domain.kernel.prompts import Option


def _tiers(*tiers: tuple[float, str]) -> dict[str, float]:
    return {skill: worth for worth, skills in tiers for skill in skills.split()}


_IN_MY_TURN: Final = _tiers(
    (2.0, "shelie lijian luoshen tuxi haoshi miyun gongxin dimeng"),
    (1.4, "yingzi biyue zhiheng qingnang guanxing guose qixi duanliang qiaobian jushou mingce"),
    (0.7, "tieji liegong wushuang mashu mengjin jizhi keji kuanggu lieren pojun jujian shensu"),
)
_IN_OTHERS_TURNS: Final = _tiers(
    (2.0, "guixin yiji jieming fangzhu buqu tianxiang bazhen shibei weijing"),
    (1.4, "ganglie fankui enyuan jianxiong leiji qingguo jijiu liuli yizhong xiangle beige"),
    (1.0, "feiying kanpo zhichi wuyan weimu longdan guicai guidao shangshi luoying guzheng buyi"),
    (0.6, "qianxun kongcheng lianying longhun guhuo duanchang huilei wuhun xingshang"),
)
_WITH_WOUNDS: Final = _tiers((0.9, "yinghun juejing"), (0.6, "zaiqi"))
"""In my turn, for each HP lost."""
_USELESS: Final = _tiers((-2.0, "benghuai wumou"), (0.0, "shenfen wuqian dawu kuangfeng"))
"""They harm their owner, or spend what another skill supplies."""


def _worth(o: Outlook, skill: str | None, *, own_turn: bool) -> float:
    if skill is None or skill in _USELESS:
        return _USELESS.get(skill or "", 0.0)
    if skill in _WITH_WOUNDS:
        return own_turn * _WITH_WOUNDS[skill] * (o.me.max_hp - o.me.hp)
    if skill in _IN_MY_TURN or skill in _IN_OTHERS_TURNS:
        return (_IN_MY_TURN if own_turn else _IN_OTHERS_TURNS).get(skill, 0.1)
    traits, advice = o.lore.traits.get(skill, ()), o.lore.advice.get(skill)
    if "action" in traits:
        worth = 1.0 if own_turn else 0.1
    else:
        worth = 0.6 if "converts" in traits and own_turn else 0.3 if own_turn else 0.5
    return -1.0 if advice == "never" else worth * (1.5 if advice else 1.0)


def _huashen(o: Outlook, option: Option) -> Plan:
    own_turn = o.prompt.kind == "invoke" and not o.memory.under_way
    now = max((_worth(o, skill, own_turn=own_turn) for skill in o.me.lent), default=0.0)
    gain = _worth(o, option.mode, own_turn=own_turn) - now
    return Plan(gain, "form.own" if own_turn else "form.others")


JUDGES: Final[dict[str, Judge]] = {"huashen": _huashen}
WHY_DECLINED.advise(huashen="hint.pass.form")
