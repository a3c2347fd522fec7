"""2,000 open streams on one API process: its memory, and how soon an event reaches its viewers."""

import asyncio
import gc
import random
import resource
import time
from contextlib import closing

import psutil
import uvloop

from benchmarks.harness import is_quick, method, percentile, report, store
from benchmarks.rehearsal import Follower, rehearse, send
from infra.database import Database
from tests.support.processes import Service
from tests.support.remote import sign_up
from tests.support.waiting import eventually
from tests.support.wire import Wire

SEATS = SPECTATORS = 5
ANSWERS_A_SECOND = 100
_PLAYED_BEFORE = 30


class Watched:
    def __init__(self, moves, tokens):
        self.last, *self.moves = moves[_PLAYED_BEFORE - 1 :]
        self._viewers = [*tokens, *[None] * SPECTATORS]

    async def open(self, url):
        path = self.last.path
        self.followers = [await Follower.open(url, path, token) for token in self._viewers]

    def is_caught_up(self):
        pairs = zip(self._viewers, self.followers, strict=True)
        return all(follower.seq == self.last.shown[token] for token, follower in pairs)

    async def play(self, url, answers, pause, rng):
        with closing(Wire(url)) as wire:
            for _ in range(answers):
                await asyncio.sleep(rng.uniform(0, 2 * pause))
                move = self.moves.pop(0)
                for token, follower in zip(self._viewers, self.followers, strict=True):
                    if move.shown[token] > self.last.shown[token]:
                        follower.expected.append((move.shown[token], time.perf_counter()))
                self.last = move
                await send(wire, move)


async def under_way(url, db, count, answers, rng):
    matches, length = [], _PLAYED_BEFORE + answers
    with closing(Wire(url)) as wire:
        while len(matches) < count:
            tokens = await sign_up(wire, SEATS)
            moves = await rehearse(wire, db, tokens, rng, length + 1, count_shown=True)
            # A match that ended would close its streams.
            if len(moves) > length:
                for move in moves[:_PLAYED_BEFORE]:
                    await send(wire, move)
                matches.append(Watched(moves, tokens))
    return matches


async def measure(what, matches, url, answers, rng):
    pause = len(matches) / ANSWERS_A_SECOND
    await asyncio.gather(*(match.play(url, answers, pause, rng) for match in matches))
    await eventually(lambda: all(match.is_caught_up() for match in matches), "every event")
    followers = [follower for match in matches for follower in match.followers]
    delays = [delay * 1000 for follower in followers for delay in follower.delays]
    for follower in followers:
        follower.delays.clear()
    p50, p99 = percentile(delays, 50), percentile(delays, 99)
    figure = f"p50 {p50:.0f} ms, p99 {p99:.0f} ms over {len(delays):,} deliveries"
    report(what, figure, "p99 under 100 ms", p99 < 100)


async def main(quick):
    count, answers = (20, 3) if quick else (200, 6)
    rng = random.Random(1)
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 8192), hard))
    with (
        store() as settings,
        Service("api", settings=settings) as api,
        Service("api", settings=settings) as other,
    ):
        process = psutil.Process(api.process.pid)
        idle = process.memory_info().rss / 1e6
        async with Database(settings) as db:
            matches = await under_way(other.url, db, count, 2 * answers, rng)
        gc.freeze()
        for match in matches:
            await match.open(api.url)
        await eventually(lambda: all(match.is_caught_up() for match in matches), "the streams")
        await measure("Answer to viewer, from another process", matches, other.url, answers, rng)
        await measure("Answer to viewer, in one process", matches, api.url, answers, rng)
        memory = process.memory_info().rss / 1e6
        streams = f"{count * (SEATS + SPECTATORS):,} streams"
        report(streams, f"{memory:.0f} MB ({idle:.0f} MB idle)", "under 400 MB", memory < 400)
    method(f"""{count} identity matches, {_PLAYED_BEFORE} answers in, each followed by its {SEATS}
        players and {SPECTATORS} spectators on one API process. About {ANSWERS_A_SECOND} answers a
        second at random times. The delay runs from sending an answer to a viewer having its last
        event, so it includes the commit. Memory is resident size at the end.""")


if __name__ == "__main__":
    uvloop.run(main(is_quick()))
