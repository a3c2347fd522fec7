"""Which judgement applies to an option."""

from functools import partial
from typing import Final

from domain.bots.sanguosha.lore import MASS_ATTACKS
from domain.bots.sanguosha.smart import attacks, choosing, generals, picks, tricks, unknown
from domain.bots.sanguosha.smart.contests import judge_contest
from domain.bots.sanguosha.smart.equipping import judge_equip
from domain.bots.sanguosha.smart.outlook import Outlook
from domain.bots.sanguosha.smart.plans import Plan, offered_cards
from domain.bots.sanguosha.smart.responses import judge_response
from domain.bots.sanguosha.smart.sequels import in_order
from domain.bots.sanguosha.smart.skills.common import OVERRULES, Judge, Questions
from domain.bots.sanguosha.smart.skills.index import ASKERS, QUESTIONS, SKILLS
from domain.bots.sanguosha.smart.skills.judgements import judge_arrangement
from domain.kernel.prompts import Option

CARDS: Final[dict[str, Judge]] = {
    "slash": attacks.judge_slash,
    **dict.fromkeys(MASS_ATTACKS, tricks.judge_mass_attack),
    "wine": attacks.judge_wine,
    "duel": attacks.judge_duel,
    "peach": tricks.judge_peach,
    "dismantle": tricks.judge_strip,
    "snatch": tricks.judge_strip,
    "indulgence": tricks.judge_curse,
    "supply_shortage": tricks.judge_curse,
    "lightning": tricks.judge_lightning,
    "peach_garden": tricks.judge_peach_garden,
    "harvest": tricks.judge_harvest,
    "ex_nihilo": tricks.judge_draw,
    "borrowed_sword": tricks.judge_borrowed_sword,
    "iron_chain": tricks.judge_iron_chain,
    "recast": tricks.judge_recast,
    "fire_attack": tricks.judge_fire_attack,
}

_ABOUT_CARDS: Final = ("discard", "give", "show", "pick")
_BY_CAUSE: Final[Questions] = {
    **QUESTIONS,
    ("target", "borrowed_sword"): tricks.judge_victim,
}
_BY_KIND: Final[dict[str, Judge]] = {
    "discard": picks.judge_discard,
    "give": picks.judge_give,
    "show": picks.judge_show,
    "pick": picks.judge_pick,
    "order": picks.judge_order,
    "suit": picks.judge_suit,
    "redraw": picks.judge_redraw,
    "arrange": judge_arrangement,
    "general": generals.judge_general,
    "kingdom": generals.judge_kingdom,
}


def plan_for(o: Outlook, option: Option) -> Plan | None:
    """The option's judgement, overruled by any advice to use it `always` or `never`."""
    lore = o.lore
    if option.skill is not None and option.cards is None and _has_provided(o, option.skill):
        return None
    judge = _judge_for(o, option)
    for overrule in OVERRULES.of(lore, o.me.skills):
        judge = partial(overrule, judge)
    plan = judge(o, option)
    if plan is not None and o.prompt.kind == "play":
        plan = in_order(o, option, plan, plan_for)
    if not lore.advice:
        return plan
    advice = lore.advice.get(option.do), lore.advice.get(option.skill)
    if "never" in advice:
        # It is still the answer where there is no other.
        return plan and plan._replace(gain=min(plan.gain, 0.0) - 1.0)
    if plan is None or plan.gain > 0 or "always" not in advice:
        return plan
    if advice[0] == "always":
        return plan._replace(gain=0.1, why="always")
    # A card that is made for nothing must still be worth using.
    return plan._replace(gain=plan.gain + o.total_price(plan.cards))


def is_advised(o: Outlook, option: Option) -> bool:
    """False if its price is only a guess."""
    return _judge_for(o, option) not in (
        unknown.judge_card,
        unknown.judge_skill,
        unknown.judge_question,
    )


def _has_provided(o: Outlook, skill: str) -> bool:
    """A card from nothing may have a price that no prompt shows, so it is had once a turn."""
    had = o.prompt.kind == "play" and skill in o.memory.actions
    return had and attacks.PROVIDED.get(o.lore, skill) is None


def _judge_for(o: Outlook, option: Option) -> Judge:
    kind, about, do = o.prompt.kind, o.prompt.about, option.do
    if kind in ("play", "use"):
        return _judge_of_use(o, option)
    if kind == "respond":
        aimed = option.targets is not None and not _is_known(o, about)
        return _judge_of_use(o, option) if aimed else judge_response
    if o.lore.open_sides and kind in choosing.JUDGES:
        return choosing.JUDGES[kind]
    if do == "contest":
        return judge_contest
    if kind in _ABOUT_CARDS and not _is_known(o, about):
        return unknown.judge_question
    by_cause = None if about in o.lore.unadvised else _BY_CAUSE.get((kind, about))
    return by_cause or _BY_KIND.get(kind) or _judge_of_skill(o, do)


def _judge_of_skill(o: Outlook, skill: str) -> Judge:
    return (skill not in o.lore.unadvised and SKILLS.get(skill)) or unknown.judge_skill


def _judge_of_use(o: Outlook, option: Option) -> Judge:
    do, lore = option.do, o.lore
    if judge := CARDS.get(lore.kind_of(do)):
        return judge
    if do in lore.slots and not _is_action_of_worn(o, option):
        return judge_equip
    if do in lore.cards and do not in lore.slots:
        return unknown.judge_card
    return _judge_of_skill(o, do)


def _is_action_of_worn(o: Outlook, option: Option) -> bool:
    """Putting a card on and using the one that is worn go by the same name."""
    if option.skill is not None or not o.wears(o.me.seat, option.do):
        return False
    names = {o.cards[id_].name for id_ in offered_cards(option)}
    return option.targets is not None or names != {option.do}


def _is_known(o: Outlook, about: str | None) -> bool:
    """Whether the judges understand the questions that this card or skill asks."""
    if about in o.lore.unadvised:
        return False
    return about is None or about in SKILLS or about in ASKERS or o.lore.kind_of(about) in CARDS
