import asyncio

import pytest

from infra.batches import Batches


class Doubler:
    """A batch that holds 0 hangs until it is let go, and one that holds None fails."""

    def __init__(self):
        self.batches = []
        self.hanging, self.let_go = asyncio.Event(), asyncio.Event()
        self.add = Batches(self._double).add

    async def _double(self, numbers):
        self.batches.append(numbers)
        if 0 in numbers:
            self.hanging.set()
            await self.let_go.wait()
        return [2 * number for number in numbers]


async def test_while_a_batch_hangs_others_gather_in_the_next_and_pass_it():
    doubler = Doubler()
    hung = doubler.add(0)
    await doubler.hanging.wait()
    first = doubler.add(1)
    await asyncio.sleep(0)
    assert await asyncio.gather(first, doubler.add(2)) == [2, 4]
    assert doubler.batches == [[0], [1, 2]] and not hung.done()
    doubler.let_go.set()
    assert await hung == 0


async def test_a_lone_batch_starts_in_the_next_turn():
    doubler = Doubler()
    added = doubler.add(1)
    await asyncio.sleep(0)
    assert added.result() == 2


async def test_a_failure_reaches_every_caller_who_still_waits_and_no_later_one():
    doubler = Doubler()
    gone, *waiting = map(doubler.add, (1, 2, None))
    gone.cancel()
    for each in waiting:
        with pytest.raises(TypeError):
            await each
    assert await doubler.add(3) == 6
