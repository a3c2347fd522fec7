"""What each public act says about its actor's feeling for its target: -1 hostile, 1 friendly."""

from typing import Final

from domain.bots.sanguosha.smart.hooks import Hook, Knack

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
SKILL_KINDNESS: Final = Hook[float]()
ADVISED: Final = 0.7
"""The weight of a card or skill of which only the catalog tells."""
HELPFUL_TRICKS: Final = frozenset({"ex_nihilo", "peach_garden", "harvest"})
DEMANDS: Final = Knack()
"""A 杀 that answers such a card or skill says little."""
DEMANDS.belongs_to("borrowed_sword", "green_dragon_blade")
HELD_BACK: Final = 0.35
"""Throwing away a 杀 that could have been used on the lord."""
SPARED: Final = 0.3
"""Attacking someone else with the lord in reach."""
LET_DIE: Final = -0.8
"""Keeping a 桃 that everyone has seen while a player dies."""
