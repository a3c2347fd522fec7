"""When a row of the outbox that cannot go now is looked at again."""

from datetime import datetime, timedelta
from typing import Final

import structlog
from msgspec.structs import replace

from infra import outbox
from infra.outbox import Pending
from services.context import Context

SHORTEST_PAUSE: Final = timedelta(seconds=1)
FIRST_RETRY: Final = timedelta(seconds=30)
MAX_ATTEMPTS: Final = 10

log = structlog.get_logger()


async def retry_later(context: Context, pending: Pending, deadline: datetime | None = None) -> None:
    failed, now = replace(pending, attempts=pending.attempts + 1), context.now()
    pause = FIRST_RETRY * 2**pending.attempts
    if deadline is not None:
        pause = min(pause, max((deadline - now) / 2, SHORTEST_PAUSE))
    if failed.attempts < MAX_ATTEMPTS:
        await outbox.postpone(context.db, failed, now + pause)
    else:
        log.warning("notice_given_up", match=pending.match_id, channel=pending.channel_id)
        await outbox.remove(context.db, pending)
