"""Delivers the outbox. It runs beside the games, which only ever insert rows."""

import asyncio
from datetime import timedelta
from functools import partial
from typing import Final

import structlog

from infra import notice_channels, outbox
from infra.errors import Unavailable
from infra.outbox import Pending
from services.background import attempt, stop
from services.context import Context
from services.notices.group_jobs import tell_group
from services.notices.player_jobs import tell_player
from services.notices.putting_off import retry_later
from services.notices.sending import PATIENCE_SECONDS

GRACE: Final = timedelta(seconds=5)
"""Time for a page to open, or for a standing order to answer, before anyone is disturbed."""
LEASE: Final = timedelta(minutes=2)
POLL_SECONDS: Final = 1
_BATCH: Final = 32
_MAX_RUNS: Final = PATIENCE_SECONDS // POLL_SECONDS + 1

log = structlog.get_logger()


async def keep_delivering(context: Context) -> None:
    """Runs overlap, so that a receiver that hangs holds up no later notice."""
    runs: set[asyncio.Task[None]] = set()
    try:
        while True:
            runs = {run for run in runs if not run.done()}
            if len(runs) < _MAX_RUNS:
                runs.add(asyncio.create_task(attempt("deliver_due", partial(deliver_due, context))))
            await asyncio.sleep(POLL_SECONDS)
    finally:
        await stop(runs)


async def deliver_due(context: Context) -> None:
    """Any number of these may run at once."""
    await outbox.catch_up(context.db, context.now(), _BATCH, GRACE)
    while True:
        now = context.now()
        batch = await outbox.claim(context.db, now, now + LEASE, _BATCH, GRACE)
        await asyncio.gather(*(_settle(context, pending) for pending in batch))
        if len(batch) < _BATCH:
            return


async def _settle(context: Context, pending: Pending) -> None:
    try:
        await _deliver(context, pending)
    except Unavailable:
        log.warning("notice_interrupted", match=pending.match_id)
    except Exception:
        # One broken match must not hold up the notices of others.
        log.exception("notice_failed", match=pending.match_id)
        await retry_later(context, pending)


async def _deliver(context: Context, pending: Pending) -> None:
    channel = await notice_channels.find(context.db, pending.channel_id)
    if channel is None:
        await outbox.remove(context.db, pending)
    elif channel.player_id is None:
        await tell_group(context, pending, channel)
    else:
        await tell_player(context, pending, channel, channel.player_id)
