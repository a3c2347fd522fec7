"""What an API process does beside its requests."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from infra.uptime import BEAT_SECONDS
from services.background import attempt, every, running
from services.context import Context
from services.matches.streams import PING_SECONDS, POLL_SECONDS


@asynccontextmanager
async def serving(context: Context) -> AsyncIterator[None]:
    """Clocks run only while some process is in this block."""
    streams, beat = context.streams, context.uptime.beat

    async def ping() -> None:
        streams.ping()

    # Before the first request, so that its deadlines already allow for the outage just ended.
    await attempt("heartbeat", beat)
    async with running(
        every(BEAT_SECONDS, "heartbeat", beat),
        every(POLL_SECONDS, "poll", streams.poll),
        every(POLL_SECONDS, "presence", streams.mark_presence),
        every(PING_SECONDS, "ping", ping),
        context.wakeups.keep_listening(),
    ):
        try:
            yield
        finally:
            streams.close()
