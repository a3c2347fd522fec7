"""The bots of identity mode."""

from typing import Final

from domain.bots.policy import Policy
from domain.bots.sanguosha.basic import BasicBot
from domain.bots.sanguosha.smart.bot import SmartBot
from domain.bots.sanguosha.smart.reasons import TEXTS
from domain.sanguosha.state.table import Table

__all__ = ["POLICIES", "TEXTS", "camps"]

POLICIES: Final[dict[str, Policy]] = {"basic": BasicBot(), "smart": SmartBot()}

_CAMPS: Final[dict[str | None, int]] = {"lord": 0, "loyalist": 0, "rebel": 1}


def camps(table: Table) -> list[int | None]:
    """The lord's side against the rebels. Renegades are in neither camp."""
    return [_CAMPS.get(player.role) for player in table.players]
