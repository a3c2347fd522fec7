"""All the advice on skills. Importing it gives the hooks their answers."""

from typing import Final

from domain.bots.sanguosha.smart.skills import (
    blows,
    bluffs,
    favours,
    forms,
    gear,
    hands,
    judgements,
    modes,
    signs,
    slashes,
    standard,
    supplies,
    timing,
    turns,
    wagers,
    wounds,
)
from domain.bots.sanguosha.smart.skills.common import Judge, Questions

__all__ = ["ASKERS", "QUESTIONS", "SKILLS", "hands", "signs", "slashes", "wounds"]

SKILLS: Final[dict[str, Judge]] = {
    **gear.JUDGES,
    **judgements.JUDGES,
    **standard.JUDGES,
    **timing.JUDGES,
    **turns.JUDGES,
    **blows.JUDGES,
    **bluffs.JUDGES,
    **favours.JUDGES,
    **forms.JUDGES,
    **supplies.JUDGES,
    **wagers.JUDGES,
    **modes.JUDGES,
}
ASKERS: Final = frozenset({"danying", "green_dragon_blade", "xiangle"})
"""They have no option of their own to judge, only questions."""
QUESTIONS: Final[Questions] = {
    **favours.QUESTIONS,
    **supplies.QUESTIONS,
    **modes.QUESTIONS,
    ("give", "yiji"): standard.judge_hand_out,
    ("give", "miyun"): timing.judge_delivery,
    ("pick", "qixing"): turns.judge_stars,
    ("pick", "dawu"): turns.judge_stars,
    ("pick", "kuangfeng"): turns.judge_stars,
    ("pick", "zhuangshu"): timing.judge_comb,
}
