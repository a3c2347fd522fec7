"""Requests that come at about the same time share one statement."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Final, Generic, TypeVar

MAX_BATCH: Final = 16
_MAX_TURNS: Final = 4
"""Of the event loop. When it is idle they pass at once, so a hung statement holds up no other."""

ItemT = TypeVar("ItemT")
ResultT = TypeVar("ResultT")


class Batches(Generic[ItemT, ResultT]):
    """A batch starts at once if none is running, and otherwise first gathers for a few turns.

    Nothing joins one that has started, so a statement sees all that its callers knew to be stored.
    """

    def __init__(self, run: Callable[[list[ItemT]], Awaitable[Sequence[ResultT]]]) -> None:
        """`run` gives a result for each item, in their order. What it raises, all callers get."""
        self._run = run
        self._gathering: dict[asyncio.Future[ResultT], ItemT] | None = None
        self._running = 0
        self._tasks: set[asyncio.Task[None]] = set()

    def add(self, item: ItemT) -> asyncio.Future[ResultT]:
        """Cancelling it stops nothing but the caller's wait."""
        loop = asyncio.get_running_loop()
        if self._gathering is None or len(self._gathering) == MAX_BATCH:
            self._gathering = {}
            task = loop.create_task(self._serve(self._gathering))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.remove)
        future = loop.create_future()
        self._gathering[future] = item
        return future

    async def _serve(self, batch: dict[asyncio.Future[ResultT], ItemT]) -> None:
        for _ in range(_MAX_TURNS):
            if self._running and len(batch) < MAX_BATCH:
                await asyncio.sleep(0)
        if batch is self._gathering:
            self._gathering = None
        self._running += 1
        try:
            results = await self._run(list(batch.values()))
            for future, result in zip(batch, results, strict=True):
                if not future.done():
                    future.set_result(result)
        except Exception as error:
            for future in batch:
                if not future.done():
                    future.set_exception(error)
        finally:
            self._running -= 1
