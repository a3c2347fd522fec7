"""Finds in Postgres what is due, so that a lost job or an emptied Redis loses nothing."""

import asyncio
from datetime import timedelta
from functools import partial
from typing import Final

from domain.match.times import moment
from infra import match_heads
from services.background import attempt
from services.context import Context
from services.worker.jobs import attend_claimed

SWEEP_SECONDS: Final = 0.2
LEASE: Final = timedelta(seconds=5)
"""After this, a match that a dead or failing worker claimed is tried again."""
_BATCH: Final = 16


async def sweep(context: Context) -> None:
    """Does the work itself rather than queue it, so that it goes on while Redis is away."""
    while True:
        await context.uptime.refresh()
        now = context.now()
        claimed = await match_heads.claim_due(
            context.db,
            now=now,
            clocks_at=min(now, moment(context.uptime.up_until)),
            until=now + LEASE,
            limit=_BATCH,
        )
        await asyncio.gather(
            *(
                attempt("sweep", partial(attend_claimed, context, each), match=each)
                for each in claimed
            )
        )
        if len(claimed) < _BATCH:
            return
