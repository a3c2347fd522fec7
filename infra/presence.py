"""When each player was last active at each table. Without Redis, nobody ever was."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from typing import Final, Literal, NamedTuple, TypeAlias

from redis import RedisError
from redis.asyncio import Redis

from domain.match.clocks import is_ahead
from domain.match.times import millis, moment

FLUSH_SECONDS: Final = 1
_KEPT_SECONDS: Final = 300

Sign: TypeAlias = Literal["acted", "looked"]


class Activity(NamedTuple):
    acted: datetime | None
    """The last answer, order, vote or chat message."""
    looked: datetime | None
    """The last time that a client said a person was using it."""


class Presence:
    def __init__(self, redis: Redis, now: Callable[[], datetime]) -> None:
        self._redis = redis
        self._now = now
        self._unsent: dict[str, datetime] = {}

    def note(self, sign: Sign, match_id: str, player_id: str) -> None:
        """Kept until the next `flush`, so that no answer waits for Redis."""
        self._unsent[_key(sign, match_id, player_id)] = self._now()

    async def flush(self) -> None:
        unsent, self._unsent = self._unsent, {}
        pipeline = self._redis.pipeline(transaction=False)
        for key, at in unsent.items():
            pipeline.setex(key, _KEPT_SECONDS, millis(at))
        with suppress(RedisError, OSError):
            await pipeline.execute()

    async def activity(self, match_id: str, player_id: str) -> Activity:
        keys = [_key(sign, match_id, player_id) for sign in Activity._fields]
        with suppress(RedisError, OSError):
            times = [None if at is None else int(at) for at in await self._redis.mget(keys)]
            now = millis(self._now())
            # One that lies ahead was noted before the clock was set back.
            return Activity(*(moment(at) if at and not is_ahead(at, now) else None for at in times))
        return Activity(None, None)


def _key(sign: str, match_id: str, player_id: str) -> str:
    return f"shiguan:{sign}:{match_id}:{player_id}"
