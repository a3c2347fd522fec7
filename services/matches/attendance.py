"""Who has a table open in a browser, touched or not. The bots give them time to return."""

from typing import Final

from domain.match.clocks import extended
from domain.match.members import Member
from domain.match.timer import Timer
from domain.match.times import SECOND, Millis, millis
from infra import open_tables
from infra.players import Player
from services import rates
from services.context import Context
from services.errors import Forbidden
from services.matches.renaming import rename_at

OPEN_FOR: Final = 300 * SECOND
"""Several of the page's signals: a hidden tab's come late, and a locked phone sends none."""

AFTER_CLOSING: Final = 10 * SECOND
"""Enough for a page that is only being loaded again."""


async def say_open(context: Context, player: Player, match_id: str) -> None:
    member = await _note(context, player, match_id, OPEN_FOR)
    if member.name != player.name:
        # The rename raced with sitting down, was cut short, or came after conceding.
        await rename_at(context, player.id, match_id)


async def say_closed(context: Context, player: Player, match_id: str) -> None:
    await _note(context, player, match_id, AFTER_CLOSING)


async def with_table_open(context: Context, match_id: str) -> list[str]:
    """Players' ids. No page can be heard from during an outage, so that time does not count."""
    now, outages = millis(context.now()), context.uptime.outages
    timers = await open_tables.timers_at(context.db, match_id)
    return [player for player, timer in timers.items() if extended(timer, outages).deadline > now]


async def _note(context: Context, player: Player, match_id: str, open_for: Millis) -> Member:
    await context.limiter.take(rates.OPEN_TABLE_SIGNALS, player.id)
    room, now = (await context.matches.load(match_id)).room, millis(context.now())
    place = room.place_of(player.id)
    if place is None:
        raise Forbidden("not_seated", "you are not at this table")
    await open_tables.note(context.db, match_id, player.id, Timer(now, now + open_for))
    return room.at(place)
