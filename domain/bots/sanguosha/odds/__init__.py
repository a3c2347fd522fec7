"""Each side's chance of winning, on a table where everything is known."""

from domain.bots.sanguosha.odds.model import chances

__all__ = ["chances"]
