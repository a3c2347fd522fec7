"""The speed and memory of `shiguan projections rebuild`, at two sizes of store."""

import asyncio
import subprocess
import time
from random import Random

import psutil

from benchmarks.harness import is_quick, method, report, store
from infra.database import Database
from tests.support.processes import SHIGUAN, environment
from tests.support.records import (
    FIRST_GAME,
    NEW_YEAR,
    bot_game,
    new_players,
    sealed_match,
    store_match,
)

TARGET_RATE = 50_000
GROWTH = 5


def rebuild(settings):
    """The command's wall seconds and its peak resident megabytes."""
    began, peak = time.perf_counter(), 0
    command = psutil.Popen(
        [*SHIGUAN, "projections", "rebuild"], env=environment(settings), stdout=subprocess.DEVNULL
    )
    while command.poll() is None:
        peak = max(peak, command.memory_info().rss)
        time.sleep(0.02)
    assert command.returncode == 0
    return time.perf_counter() - began, peak / 1e6


async def measure(settings, small):
    rng, events, peaks = Random(0), 0, []
    async with Database(settings) as db:
        people = await new_players(db, *(f"player {number}" for number in range(200)))
        for numbers in (range(small), range(small, small * GROWTH)):
            for number in numbers:
                seats = (5, 8)[number % 2]
                sealed = sealed_match(
                    bot_game(FIRST_GAME, seats, number % 10, "basic"),
                    rng.sample(people, seats),
                    id=rng.randbytes(12).hex(),
                    at=NEW_YEAR + number,
                )
                await store_match(db, sealed)
                events += sealed.length
            await db.execute("truncate history_matches, history_seats, ratings")
            seconds, peak = rebuild(settings)
            assert await db.fetch_one("select count(*) from history_matches") == (numbers.stop,)
            peaks.append(peak)
    return events, seconds, peaks


def main():
    small = 10 if is_quick() else 200
    with store() as settings:
        events, seconds, (before, after) = asyncio.run(measure(settings, small))
    rate = events / seconds
    report("Rebuild", f"{rate:,.0f} events/s", f"{TARGET_RATE:,} or more", rate >= TARGET_RATE)
    memory = f"{before:.0f} MB at {small:,} matches, {after:.0f} MB at {small * GROWTH:,}"
    report("Peak memory", memory, "flat", after < before * 1.1)
    method(
        f"""The whole command, start-up and ratings included, into empty tables: {events:,} events
        in {small * GROWTH:,} rated matches of 5 and 8 seats among 200 players. The logs are ten
        bot games, sealed again for each match."""
    )


if __name__ == "__main__":
    main()
