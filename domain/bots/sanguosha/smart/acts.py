"""What each public act says about its actor's feeling for its target: -1 hostile, 1 friendly."""

from typing import Final

CARD_KINDNESS: Final = {
    "slash": -1.0,
    "duel": -1.0,
    "fire_attack": -0.9,
    "indulgence": -1.0,
    "supply_shortage": -1.0,
    "dismantle": -0.9,
    "snatch": -0.7,
    "borrowed_sword": -0.3,
    "peach": 1.0,
}
SKILL_KINDNESS: Final = {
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
}
ADVISED: Final = 0.7
"""The weight of a card or skill of which only the catalog tells."""
FOR_CURRENT: Final = frozenset({"xiantu", "zhuangshu"})
"""Skills that fall on the current player without naming them."""
HELPFUL_TRICKS: Final = frozenset({"ex_nihilo", "peach_garden", "harvest"})
GIFT_SKILLS: Final = frozenset({"yiji", "miyun"})
"""Skills whose cards go wherever their owner likes."""
HELD_BACK: Final = 0.35
"""Throwing away a 杀 that could have been used on the lord."""
SPARED: Final = 0.3
"""Attacking someone else with the lord in reach."""
LET_DIE: Final = -0.8
"""Keeping a 桃 that everyone has seen while a player dies."""
