"""Who has a table open just now. It lapses by itself, and without Redis nobody has."""

from collections.abc import Collection
from contextlib import suppress
from typing import Final

from redis import RedisError
from redis.asyncio import Redis

LIFE_SECONDS: Final = 25

Watcher = tuple[str, str]
"""A match's id and a player's."""


def _key(watcher: Watcher) -> str:
    return "shiguan:watching:{}:{}".format(*watcher)


async def mark(redis: Redis, here: Collection[Watcher], gone: Collection[Watcher]) -> None:
    pipeline = redis.pipeline(transaction=False)
    for watcher in gone:
        pipeline.delete(_key(watcher))
    for watcher in here:
        pipeline.setex(_key(watcher), LIFE_SECONDS, 1)
    with suppress(RedisError, OSError):
        await pipeline.execute()


async def is_marked(redis: Redis, watcher: Watcher) -> bool:
    with suppress(RedisError, OSError):
        return bool(await redis.exists(_key(watcher)))
    return False
