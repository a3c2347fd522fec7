"""Where a process's bots and hints think: in the gaps between its other work."""

import asyncio
import time
from collections import Counter
from collections.abc import Generator
from typing import Final, TypeVar
from weakref import WeakValueDictionary

_STINT_SECONDS: Final = 0.002
"""Of thinking, after which the process rests."""
_REST_SECONDS: Final = 0.001
_QUIET_SECONDS: Final = 0.0003
"""A rest in which the process did more work than this is followed by another."""
_MOST_RESTS: Final = 8

ResultT = TypeVar("ResultT")


class Thinker:
    """A turn of the event loop has one step at most, however many thoughts are under way.

    Owners take turns at steps, and an owner's thoughts run one after another.
    """

    def __init__(self) -> None:
        self._owners: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._under_way: Counter[str] = Counter()
        self._stepping = asyncio.Lock()
        self._since_rest = 0.0

    def under_way(self, owner: str) -> int:
        return self._under_way[owner]

    async def run(self, owner: str, steps: Generator[None, None, ResultT]) -> ResultT:
        self._under_way[owner] += 1
        try:
            async with self._owners.setdefault(owner, asyncio.Lock()):
                return await self._step_through(steps)
        finally:
            self._under_way -= Counter([owner])

    async def _step_through(self, steps: Generator[None, None, ResultT]) -> ResultT:
        while True:
            async with self._stepping:
                await self._give_way()
                began = time.thread_time()
                try:
                    next(steps)
                except StopIteration as end:
                    result: ResultT = end.value
                    return result
                finally:
                    self._since_rest += time.thread_time() - began

    async def _give_way(self) -> None:
        """An answer takes many turns of the loop, and should not wait for a step in each."""
        await asyncio.sleep(0)
        if self._since_rest < _STINT_SECONDS:
            return
        self._since_rest = 0
        for _ in range(_MOST_RESTS):
            began = time.thread_time()
            await asyncio.sleep(_REST_SECONDS)
            if time.thread_time() - began < _QUIET_SECONDS:
                return
