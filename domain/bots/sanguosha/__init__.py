"""The bots of every Sanguosha mode."""

from typing import Final

from domain.bots.policy import Policy
from domain.bots.sanguosha.basic import BasicBot
from domain.bots.sanguosha.expert.bot import ExpertBot
from domain.bots.sanguosha.odds.course import odds_over
from domain.bots.sanguosha.smart.bot import SmartBot
from domain.bots.sanguosha.smart.reasons import TEXTS
from domain.sanguosha.state.table import Table

__all__ = ["POLICIES", "TEXTS", "camps", "odds_over"]

POLICIES: Final[dict[str, Policy]] = {
    "basic": BasicBot(),
    "smart": SmartBot(),
    "expert": ExpertBot(),
}

_CAMPS: Final[dict[str | None, int]] = {
    **dict.fromkeys(("lord", "loyalist", "landlord", "dragon", "first"), 0),
    **dict.fromkeys(("rebel", "peasant", "tiger", "second"), 1),
}


def camps(table: Table) -> list[int | None] | None:
    """None until the roles are given out. Renegades are in neither camp."""
    if any(player.role is None for player in table.players):
        return None
    return [_CAMPS.get(player.role) for player in table.players]
