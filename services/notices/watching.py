"""Who is watching a table, and so need not be told. Only recent activity counts: an open stream
or a request that reads may come from a tab that was forgotten."""

from datetime import datetime, timedelta
from typing import Final

from infra import outbox
from infra.players import Player
from infra.presence import Activity
from services import rates
from services.context import Context
from services.errors import Forbidden

AFTER_ACTING: Final = timedelta(seconds=20)
AFTER_LOOKING: Final = timedelta(seconds=45)


async def say_watching(context: Context, player: Player, match_id: str) -> None:
    await context.limiter.take(rates.WATCHING_SIGNALS, player.id)
    if (await context.matches.load(match_id)).room.place_of(player.id) is None:
        raise Forbidden("not_seated", "only the players at this table get its notices")
    context.presence.note("looked", match_id, player.id)
    await outbox.drop_held_news(context.db, player.id, match_id)


def watching_until(activity: Activity, now: datetime) -> datetime:
    """No later than `now` if the player is away."""
    spans = ((activity.acted, AFTER_ACTING), (activity.looked, AFTER_LOOKING))
    return max((at + span for at, span in spans if at is not None), default=now)
