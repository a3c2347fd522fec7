"""The one place where a process's parts are wired together."""

from collections.abc import AsyncIterator, Callable
from contextlib import aclosing, asynccontextmanager
from dataclasses import dataclass
from datetime import datetime

from redis.asyncio import Redis

from infra.database import Database
from infra.group_commit import GroupCommit
from infra.packs import load_packs
from infra.presence import Presence
from infra.rate_limits import Buckets
from infra.sessions import SessionCache
from infra.settings import Settings
from infra.signing_key import SigningKey
from infra.uptime import Uptime
from infra.wakeups import Wakeups
from services.background import attempt, every, running
from services.lane.lane import Lane
from services.matches.cache import MatchCache
from services.matches.streams import Streams
from services.matches.thinker import Thinker
from services.rates import Limiter


@dataclass(frozen=True, kw_only=True)
class Context:
    settings: Settings
    db: Database
    group_commit: GroupCommit
    redis: Redis
    now: Callable[[], datetime]
    sessions: SessionCache
    signing_key: SigningKey
    limiter: Limiter
    lane: Lane
    matches: MatchCache
    streams: Streams
    thinker: Thinker
    presence: Presence
    uptime: Uptime
    wakeups: Wakeups


@asynccontextmanager
async def open_context(
    settings: Settings, now: Callable[[], datetime] | None = None
) -> AsyncIterator[Context]:
    """Opens even if Postgres or Redis is away. `now` stands in for Postgres's clock."""
    load_packs(settings.packs_folder)
    redis = Redis.from_url(settings.redis_url, socket_connect_timeout=1, socket_timeout=2)
    async with aclosing(redis), Database(settings) as db, aclosing(Lane(settings)) as lane:
        matches = MatchCache(db)
        streams = Streams(db, matches, limited=settings.rate_limits)
        uptime = Uptime(db, now)
        wakeups = Wakeups(redis, streams.hear, uptime.now)
        async with running(wakeups.keep_sending(), every(1, "watch", db.cut_off_hung)):
            await attempt("clock", uptime.refresh)
            yield Context(
                settings=settings,
                db=db,
                group_commit=GroupCommit(db),
                redis=redis,
                now=uptime.now,
                sessions=SessionCache(db),
                signing_key=SigningKey(db),
                limiter=Limiter(Buckets(redis), enabled=settings.rate_limits),
                lane=lane,
                matches=matches,
                streams=streams,
                thinker=Thinker(),
                presence=Presence(redis, uptime.now),
                uptime=uptime,
                wakeups=wakeups,
            )
