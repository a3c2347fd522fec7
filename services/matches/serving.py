"""What an API process does beside its requests."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from infra.presence import FLUSH_SECONDS
from infra.uptime import BEAT_SECONDS
from services.background import attempt, every, running
from services.context import Context
from services.matches.pack_watch import WATCH_SECONDS, PackWatch
from services.matches.streams import CHECK_SECONDS, PING_SECONDS, POLL_SECONDS


@asynccontextmanager
async def serving(context: Context) -> AsyncIterator[None]:
    """Clocks run only while some process is in this block."""
    streams, beat = context.streams, context.uptime.beat

    async def ping() -> None:
        streams.ping()

    async def check_tokens() -> None:
        for token in await streams.end_revoked():
            context.sessions.forget(token)

    # Before the first request, so that its deadlines already allow for the outage just ended.
    await attempt("heartbeat", beat)
    await attempt("cookie marks", context.sessions.cookie_marks)
    async with running(
        every(BEAT_SECONDS, "heartbeat", beat),
        every(POLL_SECONDS, "poll", streams.poll),
        every(CHECK_SECONDS, "tokens", check_tokens),
        every(FLUSH_SECONDS, "presence", context.presence.flush),
        every(PING_SECONDS, "ping", ping),
        every(WATCH_SECONDS, "packs", PackWatch(context).look),
        context.wakeups.keep_listening(),
    ):
        try:
            yield
        finally:
            streams.close()
