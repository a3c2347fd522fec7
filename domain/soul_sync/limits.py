"""The numbers of the rules."""

from typing import Final

STARTING_HAND: Final = 6
STARTING_AP: Final = 2
AP_PER_TURN: Final = 3
HAND_LIMIT: Final = 6
TRAP_LIMIT: Final = 3
EQUIPMENT_LIMIT: Final = 2
ATTACK_AP: Final = 1
TRAP_AP: Final = 1
SYNC_AP: Final = 1
UPKEEP_AP: Final = 1
LAST_ROUND: Final = 100
MAGIC_PER_TURN: Final = 20
"""Stops an operator's deck from making a turn endless, as two free cards that draw would."""
