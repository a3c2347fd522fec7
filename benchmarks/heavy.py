"""What one user's heavy reads, hostile files and long matches cost, beside ordinary ones."""

import asyncio
import gc
import gzip
import multiprocessing
import os
import random
import time
from contextlib import asynccontextmanager, closing, nullcontext, suppress
from itertools import islice
from statistics import median
from unittest.mock import patch

import httpx
import uvloop

from benchmarks.harness import is_quick, method, percentile, report, store
from benchmarks.rehearsal import rehearse, send
from domain.audit.audit import verify
from domain.bots.kinds import policy_for
from domain.bots.policy import Policy
from domain.kernel.errors import BadInput
from domain.kernel.prompts import first_pick, timeout_answer
from domain.match import runner, upkeep
from domain.replay.reader import read_replay
from domain.replay.writer import write_replay
from infra.database import Database
from tests.support.processes import Service
from tests.support.records import bot_game, sealed_match, store_match
from tests.support.remote import sign_up
from tests.support.tables import Table
from tests.support.wire import Wire

FLOOD = 24
_SLOWER = 1.5
_SAME = 1.25
_PAUSE_SECONDS = 0.01
_HARMLESS = (
    "ex_nihilo",
    "amazing_grace",
    "peach_garden",
    "nullification",
    "dismantle",
    "snatch",
    "iron_chain",
    "fire_attack",
    "wine",
)


def ordinary(name="m1"):
    return sealed_match(bot_game(seats=8, kind="basic"), id=name)


def flood(url, settings, names, cached, begun):
    """In a process of its own, so that reading pages does not hold up the timing of answers."""

    async def keep_downloading(client, db, name):
        while True:
            if not cached:
                await db.execute("update matches set due_at = null where id = %s", [name])
            async with client.stream("GET", f"/api/matches/{name}/replay.html") as reply:
                async for _ in reply.raise_for_status().aiter_raw():
                    begun.set()

    async def main():
        async with (
            Database(settings) as db,
            httpx.AsyncClient(base_url=url, trust_env=False, timeout=600) as client,
            asyncio.timeout(600),
        ):
            await asyncio.gather(*(keep_downloading(client, db, name) for name in names))

    # Real clients have machines of their own.
    os.nice(19)
    uvloop.run(main())


@asynccontextmanager
async def flooded(api, settings, names, cached):
    spawning = multiprocessing.get_context("spawn")
    begun = spawning.Event()
    process = spawning.Process(target=flood, args=(api.url, settings, names, cached, begun))
    process.start()
    try:
        assert await asyncio.to_thread(begun.wait, 300), "no page came"
        yield
        assert process.is_alive(), "the flood failed"
    finally:
        process.kill()
        process.join()
    # It takes its turn after whatever the flood has left running.
    with api.client() as client:
        client.get("/api/leaderboard").raise_for_status()


async def answers_under_floods(settings, answers, rounds):
    """Each load's name, and the seconds that each answer took under it."""
    with Service("api", settings=settings) as api, closing(Wire(api.url)) as wire:
        async with Database(settings) as db:
            names = [await store_match(db, ordinary(f"m{n}")) for n in range(FLOOD)]
            tokens, rng, moves = await sign_up(wire, 8), random.Random(1), []
            while len(moves) < 3 * answers * rounds:
                moves += await rehearse(wire, db, tokens, rng)
        loads = {
            "quiet": nullcontext,
            "one match": lambda: flooded(api, settings, names[:1] * FLOOD, cached=True),
            "as many matches, uncached": lambda: flooded(api, settings, names, cached=False),
        }
        gc.freeze()
        taken, moves = {name: [] for name in loads}, iter(moves)
        for name, load in [*loads.items()] * rounds:
            async with load():
                for move in islice(moves, answers):
                    await asyncio.sleep(_PAUSE_SECONDS)
                    taken[name].append(await send(wire, move))
    return taken


def report_floods(quick):
    answers, rounds = (20, 1) if quick else (150, 4)
    with store() as settings:
        taken = uvloop.run(answers_under_floods(settings, answers, rounds))
    quiet = taken.pop("quiet")
    for name, seconds in taken.items():
        ratio = median(seconds) / median(quiet)
        figure = (
            f"median {median(quiet) * 1000:.1f} ms, then {median(seconds) * 1000:.1f} ms "
            f"({ratio:.2f} times); 95th percentile {percentile(quiet, 95) * 1000:.1f} ms, "
            f"then {percentile(seconds, 95) * 1000:.1f} ms"
        )
        what = f"An answer, quiet and under {FLOOD} replay.html requests for {name}"
        report(what, figure, f"within {_SLOWER} times", ratio <= _SLOWER)
    method(f"""{answers * rounds} answers over HTTP under each load, in alternating rounds. Each of
        {FLOOD} anonymous clients asks again as soon as it has its page, with rate limits off. For
        uncached work a match's row is rewritten before each request.""")


def cpu_to_check(file):
    began = time.process_time()
    with suppress(BadInput):
        verify(read_replay(file))
    return time.process_time() - began


def report_bomb():
    file = write_replay(ordinary())
    header, first, *_ = file.splitlines()
    line = b'%b,"x":[%b[]]}\n' % (first[:-1], b"[]," * 333_000)
    bomb = gzip.compress(header + b"\n" + line * 31)
    usual, hostile = (median(cpu_to_check(each) for _ in range(5)) for each in (file, bomb))
    figure = f"{usual * 1000:.0f} ms, then {hostile * 1000:.0f} ms ({hostile / usual:.2f} times)"
    report("Verifying a replay, and refusing a gzip bomb", figure, "no dearer", hostile <= usual)
    method(f"""CPU time. The replay is of 8 bots. The bomb is {len(bomb) / 1000:.0f} kB: the same
        header, then 31 lines that each hold 1 MB of `[],`.""")


class Pacifist(Policy):
    """It thinks as `smart` does but hurts nobody, so a match lasts to its last round."""

    def __init__(self, game_id, kind):
        self.best = policy_for(game_id, kind)
        self.new_memory, self.observe = self.best.new_memory, self.best.observe

    def decide(self, memory, view, prompt, rng):
        self.best.decide(memory, view, prompt, rng)
        for index, option in enumerate(prompt.options):
            if option.do in _HARMLESS and option.skill is None:
                return first_pick(prompt, index)
        return timeout_answer(prompt)


def report_long_match(quick):
    """Two tables of one seed take turns, so that the machine's moods fall on both alike."""
    most, window = (4000, 1000) if quick else (32_000, 5000)

    def step(table):
        began, before = time.process_time(), table.match.seq
        for _ in upkeep.brief_bots(table.match):
            pass
        table.do(upkeep.run_bots)
        return time.process_time() - began, table.match.seq - before

    with patch.object(runner, "policy_for", Pacifist):
        young, old = (Table(0, 10, kind="smart", options={"asking": "everyone"}) for _ in range(2))
        for table, start in ((young, most // 20), (old, most - window)):
            while table.match.seq < start:
                assert step(table)[1], "the match ended too soon"
        steps = []
        while old.match.seq < most and not old.match.is_over:
            steps.append((step(young), step(old)))
    early, late = (
        sum(seconds for seconds, _ in each) / sum(events for _, events in each) * 1e6
        for each in zip(*steps, strict=True)
    )
    figure = f"{early:.0f} µs, then {late:.0f} µs ({late / early:.2f} times)"
    what = f"CPU for an event, early and late in a match of {old.match.seq:,}"
    report(what, figure, f"the same, within {_SAME - 1:.0%}", late / early <= _SAME)
    method(f"""Ten `smart` bots, which think but never attack, played in memory as a worker
        plays them. Each figure is over about {window:,} events.""")


if __name__ == "__main__":
    quick = is_quick()
    report_floods(quick)
    report_bomb()
    report_long_match(quick)
