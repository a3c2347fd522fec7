"""Soul Sync's bots. They read a card by its effects, so they can play an operator's deck too."""

from typing import Final

from domain.bots.policy import Policy
from domain.bots.soul_sync.basic import BasicBot
from domain.bots.soul_sync.reasons import TEXTS
from domain.bots.soul_sync.smart import SmartBot

POLICIES: Final[dict[str, Policy]] = {"basic": BasicBot(), "smart": SmartBot()}

__all__ = ["POLICIES", "TEXTS"]
