"""Work that runs beside a process's requests or jobs, and outlives any failure."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterable
from contextlib import asynccontextmanager
from typing import Any, Final

import structlog

from infra.errors import Unavailable

_CANCEL_AGAIN_SECONDS: Final = 0.5

log = structlog.get_logger()


@asynccontextmanager
async def running(*coroutines: Coroutine[Any, Any, None]) -> AsyncIterator[None]:
    """Runs them for as long as the block does."""
    tasks = [asyncio.create_task(coroutine) for coroutine in coroutines]
    try:
        yield
    finally:
        await stop(tasks)


async def stop(tasks: Iterable[asyncio.Task[Any]]) -> None:
    """Leaves none of them running, even if it is cancelled itself meanwhile."""
    tasks, interruption = list(tasks), None
    # Python 3.11's `wait_for`, which redis-py and the pool use, can swallow a cancellation.
    while pending := [task for task in tasks if task.cancel()]:
        try:
            await asyncio.wait(pending, timeout=_CANCEL_AGAIN_SECONDS)
        except asyncio.CancelledError as error:
            interruption = error
    await asyncio.gather(*tasks, return_exceptions=True)
    if interruption is not None:
        raise interruption


async def attempt(name: str, work: Callable[[], Awaitable[object]], **fields: str) -> None:
    """Not a coroutine but its function, so that a task cancelled before it starts leaves none."""
    try:
        await work()
    except Unavailable:
        log.debug("postponed", work=name, **fields)
    except Exception:
        log.exception("work_failed", work=name, **fields)


async def every(seconds: float, name: str, work: Callable[[], Awaitable[object]]) -> None:
    while True:
        await attempt(name, work)
        await asyncio.sleep(seconds)
