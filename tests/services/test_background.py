import asyncio
from contextlib import suppress

from services.background import attempt, every, running, stop
from tests.support.waiting import eventually


async def test_stopping_outlasts_tasks_that_swallow_cancellations():
    ended = []

    async def stubborn():
        for _ in range(2):
            with suppress(asyncio.CancelledError):
                await asyncio.Event().wait()
        ended.append(True)

    async def parent():
        async with running(stubborn()):
            started.set()
            await asyncio.Event().wait()

    started = asyncio.Event()
    task = asyncio.create_task(parent())
    await started.wait()
    await stop([task])
    assert ended and task.cancelled()


async def test_repeated_work_goes_on_after_a_failure():
    calls = []

    async def failing():
        calls.append(True)
        raise ValueError

    async with running(every(0, "failing", failing)):
        await eventually(lambda: len(calls) > 1)


async def test_work_that_is_stopped_before_its_turn_is_never_begun():
    """A coroutine made for it would end a clean shutdown with a "never awaited" warning."""
    begun = []

    def work():
        begun.append(True)
        return asyncio.sleep(0)

    await stop([asyncio.create_task(attempt("early", work))])
    assert not begun
    await attempt("in time", work)
    assert begun == [True]
