"""The one place where a process's parts are wired together."""

from collections.abc import AsyncIterator, Callable
from contextlib import aclosing, asynccontextmanager
from dataclasses import dataclass
from datetime import UTC, datetime

from redis.asyncio import Redis

from infra.database import Database
from infra.group_commit import GroupCommit
from infra.rate_limits import Buckets
from infra.sessions import SessionCache
from infra.settings import Settings
from infra.uptime import Uptime
from infra.wakeups import Wakeups
from services.background import every, running
from services.matches.cache import MatchCache
from services.matches.streams import Streams
from services.rates import Limiter


def utc_now() -> datetime:
    return datetime.now(UTC)


@dataclass(frozen=True, kw_only=True)
class Context:
    settings: Settings
    db: Database
    group_commit: GroupCommit
    redis: Redis
    now: Callable[[], datetime]
    sessions: SessionCache
    limiter: Limiter
    matches: MatchCache
    streams: Streams
    uptime: Uptime
    wakeups: Wakeups


@asynccontextmanager
async def open_context(
    settings: Settings, now: Callable[[], datetime] = utc_now
) -> AsyncIterator[Context]:
    """Opens at once even if Postgres or Redis is away."""
    redis = Redis.from_url(settings.redis_url, socket_connect_timeout=1, socket_timeout=2)
    async with aclosing(redis), Database(settings) as db:
        matches = MatchCache(db)
        streams = Streams(db, redis, matches, limited=settings.rate_limits)
        wakeups = Wakeups(redis, streams.hear)
        async with running(wakeups.keep_sending(), every(1, "watch", db.cut_off_if_frozen)):
            yield Context(
                settings=settings,
                db=db,
                group_commit=GroupCommit(db),
                redis=redis,
                now=now,
                sessions=SessionCache(db),
                limiter=Limiter(Buckets(redis), enabled=settings.rate_limits),
                matches=matches,
                streams=streams,
                uptime=Uptime(db, now),
                wakeups=wakeups,
            )
