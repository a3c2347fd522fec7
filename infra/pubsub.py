"""Tells every API process that a match has changed. The events themselves come from Postgres."""

import asyncio
from collections.abc import Callable
from contextlib import aclosing, suppress
from typing import Final

import msgspec
from msgspec import Struct
from redis import RedisError
from redis.asyncio import Redis

from infra.queue import warn_if_refused

CHANNEL: Final = "shiguan:changes"
UNSEATED: Final = "*"
"""In place of a player: whoever is signed in and has no seat."""
_RECONNECT_SECONDS: Final = 0.5
_PING_SECONDS: Final = 15


class Changes(Struct, array_like=True):
    sender: str
    logs: dict[str, int] = {}
    """The last `seq` of each match that has new events."""
    chats: set[str] = set()
    private_chats: set[tuple[str, str]] = set()
    """A match and a player, for a change that the others there must not learn of."""


async def announce_chats(redis_url: str, match_ids: set[str]) -> None:
    """For a command, which is gone before `Wakeups` would have sent it."""
    redis = Redis.from_url(redis_url, socket_connect_timeout=1, socket_timeout=2)
    with suppress(RedisError, OSError):
        async with aclosing(redis):
            await redis.publish(CHANNEL, msgspec.msgpack.encode(Changes("", chats=match_ids)))


async def listen(redis: Redis, hear: Callable[[Changes], None]) -> None:
    """Runs until cancelled, through any restart of Redis. What it misses meanwhile is lost."""
    decode = msgspec.msgpack.Decoder(Changes).decode
    while True:
        try:
            async with redis.pubsub() as subscription:
                await subscription.subscribe(CHANNEL)
                while True:
                    message = await subscription.get_message(timeout=_PING_SECONDS)
                    if message is None:
                        await subscription.ping()
                    elif message["type"] == "message":
                        hear(decode(message["data"]))
        except (RedisError, OSError, msgspec.DecodeError) as error:
            warn_if_refused(error)
        await asyncio.sleep(_RECONNECT_SECONDS)
