"""Which judgement applies to an option."""

from typing import Final

from domain.bots.sanguosha.lore import MASS_ATTACKS, SLASHES, SLOT
from domain.bots.sanguosha.smart import attacks, generals, picks, tricks
from domain.bots.sanguosha.smart.equipping import judge_equip
from domain.bots.sanguosha.smart.responses import judge_response
from domain.bots.sanguosha.smart.skills import gear, judgements, standard, timing, turns
from domain.bots.sanguosha.smart.skills.common import Judge
from domain.kernel.prompts import Option, Prompt

CARDS: Final[dict[str, Judge]] = {
    **dict.fromkeys(SLASHES, attacks.judge_slash),
    **dict.fromkeys(SLOT, judge_equip),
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
SKILLS: Final = gear.JUDGES | judgements.JUDGES | standard.JUDGES | timing.JUDGES | turns.JUDGES

_BY_CAUSE: Final[dict[tuple[str, str | None], Judge]] = {
    ("give", "yiji"): standard.judge_hand_out,
    ("give", "miyun"): timing.judge_delivery,
    ("pick", "qixing"): turns.judge_stars,
    ("pick", "dawu"): turns.judge_stars,
    ("pick", "kuangfeng"): turns.judge_stars,
    ("pick", "zhuangshu"): timing.judge_comb,
    ("target", "borrowed_sword"): tricks.judge_victim,
}
_BY_KIND: Final[dict[str, Judge]] = {
    "respond": judge_response,
    "discard": picks.judge_discard,
    "give": picks.judge_give,
    "show": picks.judge_show,
    "pick": picks.judge_pick,
    "order": picks.judge_order,
    "suit": picks.judge_suit,
    "redraw": picks.judge_redraw,
    "arrange": judgements.judge_arrangement,
    "general": generals.judge_general,
    "kingdom": generals.judge_kingdom,
}


def judge_for(prompt: Prompt, option: Option) -> Judge:
    kind, do = prompt.kind, option.do
    if kind in ("play", "use"):
        return CARDS.get(do) or SKILLS.get(do, picks.judge_unknown)
    judge = _BY_CAUSE.get((kind, prompt.about)) or _BY_KIND.get(kind)
    return judge or SKILLS.get(do, picks.judge_unknown)
