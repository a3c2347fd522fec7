"""The expansions' skills that bring their owner cards, phases and turns."""

from typing import Final

from domain.bots.sanguosha.smart.outlook import Outlook
from domain.bots.sanguosha.smart.passives import tally
from domain.bots.sanguosha.smart.picks import gain_worth, pay
from domain.bots.sanguosha.smart.plans import Plan, Priority, best, offered_cards
from domain.bots.sanguosha.smart.skills.common import (
    DRAW,
    Judge,
    Questions,
    at_best,
    by_mode,
    free_gain,
    play_phase_worth,
    subject,
    turning,
)
from domain.bots.sanguosha.smart.skills.judgements import judge_retrial
from domain.bots.sanguosha.smart.skills.standard import judge_exchange, judge_raid
from domain.bots.sanguosha.smart.skills.turns import judge_exile, judge_relocation
from domain.bots.sanguosha.smart.tricks import curse_gain, strip_gain
from domain.bots.sanguosha.smart.worth import use_worth
from domain.kernel.prompts import Option


def _less(plan: Plan | None, price: float) -> Plan | None:
    return plan and plan._replace(gain=plan.gain - price)


def _take_all(o: Outlook, option: Option) -> Plan:
    cards = offered_cards(option)[: option.cards.max if option.cards else 0]
    return Plan(sum(gain_worth(o, o.cards[id_]) for id_ in cards), "take", cards)


def _order_for_next(o: Outlook, option: Option) -> Plan:
    """The best on top for a friend, the worst for anyone else."""
    sign = -1 if _next_is_friend(o) else 1
    cards = sorted(offered_cards(option), key=lambda x: sign * use_worth(o.lore, o.cards[x].name))
    return Plan(1.0, "order", tuple(cards))


def _next_is_friend(o: Outlook) -> bool:
    seats = len(o.view.seats)
    upcoming = min(o.others, key=lambda p: (p.face_down, (p.seat - o.me.seat) % seats))
    return o.is_friend(upcoming.seat)


def _xinzhan(o: Outlook, option: Option) -> Plan:
    return Plan(1.0, "free_gain", (), (), Priority.WIN)


def _zaiqi(o: Outlook, option: Option) -> Plan:
    return Plan((o.me.max_hp - o.me.hp) * (0.75 + 0.25 * o.healing(o.me.seat)) - DRAW, "draw")


def _zhiji(o: Outlook, option: Option) -> Plan:
    """The max HP that it then loses would take a last point back."""
    healed = o.healing(o.me.seat) * (o.me.max_hp - o.me.hp > 1)
    return by_mode(option, "choice", recover=healed, draw=2 * o.gift(o.me.seat))


def _niepan(o: Outlook, option: Option) -> Plan:
    """It would discard the cards that can save me, so they go first."""
    return Plan(0.5 - o.me.hp - o.holding("peach") - o.holding("wine"), "survive")


def _qiaobian(o: Outlook, option: Option) -> Plan | None:
    match option.mode:
        case "judge":
            cursed = sum(curse_gain(o, o.me.seat, x.name, certain=True) for x in o.me.judging)
            return pay(o, option, -0.75 * cursed, "skip")
        case "draw":
            raid, cards = judge_raid(o, option), o.fewest(option)
            return _less(raid._replace(cards=cards), o.total_price(cards))
        case "play":
            return _less(judge_relocation(o, option), play_phase_worth(o))
        case "discard":
            return Plan(len(o.hand) - o.rules.hand_limit(o.me.seat) - 1, "skip", o.fewest(option))
    return judge_relocation(o, option)


def _gongxin(o: Outlook, option: Option) -> Plan | None:
    if option.mode is None:
        return at_best(
            o, option, lambda s: (0.3 - o.regard(s)) * o[s].hand_count, "look", Priority.DRAW
        )
    passed_on = (0.5 if _next_is_friend(o) else -0.5) * (option.mode == "top")
    return best(
        Plan(
            (passed_on - o.regard(subject(o))) * use_worth(o.lore, o.cards[x].name), "remove", (x,)
        )
        for x in offered_cards(option)
    )


def _guixin(o: Outlook, option: Option) -> Plan:
    holders = [p.seat for p in o.others if p.hand_count or p.equipment or p.judging]
    return Plan(sum(1 + strip_gain(o, seat) for seat in holders) + turning(o, o.me.seat), "draw")


def _jilve(o: Outlook, option: Option) -> Plan | None:
    """The last mark is kept for a retrial or a 放逐."""
    mark = 1.1 if tally(o.me, "patience") == 1 else 0.4
    match option.mode:
        case "guicai":
            return _less(judge_retrial(o, option), mark)
        case "fangzhu":
            return _less(judge_exile(o, option), mark)
        case "jizhi":
            return Plan(1.0 - mark, "draw")
        case "zhiheng":
            plan = judge_exchange(o, option)
            return plan._replace(gain=0.35 * len(plan.cards) - mark)
    slashes = any(x.do in o.lore.slashes for x in o.prompt.options)
    prey = [p.seat for p in o.others if slashes and p.in_range and p.hp == 1]
    gain = max((0.2 * o.death(seat) for seat in prey), default=0.0)
    return Plan(gain - mark, "no_quarter", (), (), Priority.WIN)


JUDGES: Final[dict[str, Judge]] = {
    **dict.fromkeys(("tuntian", "jiang", "xinsheng", "shangshi"), free_gain),
    **dict.fromkeys(("shelie", "jiushi", "lianpo"), free_gain),
    "luoying": _take_all,
    "xinzhan": _xinzhan,
    "zaiqi": _zaiqi,
    "zhiji": _zhiji,
    "niepan": _niepan,
    "qiaobian": _qiaobian,
    "gongxin": _gongxin,
    "guixin": _guixin,
    "jilve": _jilve,
}
QUESTIONS: Final[Questions] = {
    ("pick", "shelie"): _take_all,
    ("pick", "xinzhan"): _take_all,
    ("order", "xinzhan"): _order_for_next,
}
