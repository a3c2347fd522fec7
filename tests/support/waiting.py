"""Tests wait for conditions, never for a length of time."""

import asyncio
import inspect
import time

PATIENCE_SECONDS = 90
_POLL_SECONDS = 0.05


def wait_for(condition, what="the condition", seconds=PATIENCE_SECONDS):
    """The first true value of `condition()`."""
    give_up_at = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < give_up_at, f"gave up waiting for {what}"
        time.sleep(_POLL_SECONDS)
    return value


async def eventually(condition, what="the condition", seconds=PATIENCE_SECONDS):
    """`wait_for` in an async test. The condition may be async too."""
    give_up_at = time.monotonic() + seconds
    while True:
        value = condition()
        if value := await value if inspect.isawaitable(value) else value:
            return value
        assert time.monotonic() < give_up_at, f"gave up waiting for {what}"
        await asyncio.sleep(_POLL_SECONDS)
