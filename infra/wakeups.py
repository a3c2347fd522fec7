"""Wakes workers and other processes through Redis, in the background: nobody waits for it."""

import asyncio
import secrets
from collections.abc import Callable, Iterable
from datetime import datetime
from itertools import count
from typing import Final

import msgspec
from redis import RedisError
from redis.asyncio import Redis

from domain.match.times import millis
from infra import pubsub
from infra.pubsub import Changes
from infra.queue import add_job, warn_if_refused

_GATHER_SECONDS: Final = 0.01
"""Under load, one round trip carries all that piled up in this time."""
_RETRY_SECONDS: Final = 0.5


class Wakeups:
    """What cannot be sent is dropped. The sweep and the streams' polling make up for it."""

    def __init__(
        self, redis: Redis, hear: Callable[[Changes], None], now: Callable[[], datetime]
    ) -> None:
        self._now = now
        self._redis = redis
        self._hear = hear
        self._sender = secrets.token_hex(8)
        self._numbers = count()
        self._changes = Changes(self._sender)
        self._jobs: set[tuple[str, tuple[str, ...]]] = set()
        self._unsent = asyncio.Event()

    def appended(self, match_id: str, seq: int) -> None:
        self._hear(Changes(self._sender, logs={match_id: seq}))
        self._changes.logs[match_id] = seq
        self._unsent.set()

    def chat(self, match_id: str) -> None:
        self._hear(Changes(self._sender, chats={match_id}))
        self._changes.chats.add(match_id)
        self._unsent.set()

    def private_chat(self, match_id: str, players: Iterable[str]) -> None:
        readers = {(match_id, player) for player in players}
        self._hear(Changes(self._sender, private_chats=readers))
        self._changes.private_chats |= readers
        self._unsent.set()

    def enqueue(self, function: str, *arguments: str) -> None:
        self._jobs.add((function, arguments))
        self._unsent.set()

    async def keep_sending(self) -> None:
        while True:
            await self._unsent.wait()
            await asyncio.sleep(_GATHER_SECONDS if await self._send() else _RETRY_SECONDS)

    async def keep_listening(self) -> None:
        def hear_others(changes: Changes) -> None:
            if changes.sender != self._sender:
                self._hear(changes)

        await pubsub.listen(self._redis, hear_others)

    async def _send(self) -> bool:
        self._unsent.clear()
        changes, self._changes = self._changes, Changes(self._sender)
        jobs, self._jobs = self._jobs, set()
        pipeline = self._redis.pipeline(transaction=False)
        if changes.logs or changes.chats or changes.private_chats:
            pipeline.publish(pubsub.CHANNEL, msgspec.msgpack.encode(changes))
        for function, arguments in jobs:
            # arq drops a job whose id is still running, so no id is used twice.
            job_id = f"{self._sender}-{next(self._numbers)}"
            add_job(pipeline, job_id, function, arguments, millis(self._now()))
        try:
            await pipeline.execute()
        except (RedisError, OSError) as error:
            warn_if_refused(error)
            return False
        return True
