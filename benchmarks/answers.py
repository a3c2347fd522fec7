"""Answers over HTTP, beside boardgame.io on the same Postgres, and pgbench as the ceiling."""

import asyncio
import gc
import json
import os
import random
import re
import socket
import subprocess
import time
from contextlib import closing
from itertools import cycle
from pathlib import Path
from statistics import median
from typing import NamedTuple

import uvloop

from benchmarks.harness import cpu_seconds, is_quick, method, percentile, report, servers
from benchmarks.rehearsal import Follower, rehearse, send
from infra.database import Database, connect
from infra.event_store import APPEND, appends_json
from infra.servers.process import LOOPBACK, Guarded, free_port
from infra.servers.programs import postgres_client
from tests.support.processes import Service, machine_settings, serve
from tests.support.remote import sign_up
from tests.support.stores import settings_for
from tests.support.waiting import wait_for
from tests.support.wire import Wire

MATCHES = 32
SEATS = 5
_RIVAL = Path(__file__).with_name("boardgameio")
_WARM_UP_SHARE = 0.15


class Result(NamedTuple):
    latencies: list[float]
    seconds: float
    cpu_each: float

    @property
    def rate(self):
        return len(self.latencies) / self.seconds

    @property
    def p99(self):
        return percentile(self.latencies, 99)


async def rehearse_lanes(services, settings, answers):
    """For each lane, so many moves, through as many matches as that takes."""
    rng, lanes = random.Random(1), [[] for _ in range(MATCHES)]
    async with Database(settings) as db:
        for lane, service in zip(lanes, cycle(services)):
            with closing(Wire(service.url)) as wire:
                tokens = await sign_up(wire, SEATS)
                while len(lane) < answers:
                    lane += await rehearse(wire, db, tokens, rng, answers - len(lane))
    gc.freeze()
    return lanes


async def load(services, lanes, fetch_views=False):
    """Counts from the end of the warm-up until the first lane runs out of moves."""
    samples, ended, followers = [], [], []

    async def drive(lane, url):
        before = None
        with closing(Wire(url)) as wire:
            for move in lane:
                if before is None or move.path != before.path:
                    followers.append(await Follower.open(url, move.path))
                began = time.perf_counter()
                if fetch_views and (before is None or move.token != before.token):
                    assert (await wire.request("GET", move.path, move.token)).status == 200
                await send(wire, move)
                if ended:
                    return
                samples.append((time.perf_counter(), time.perf_counter() - began))
                before = move
        ended.append(lane)

    def cpu():
        return sum(cpu_seconds(service.process.pid) for service in services)

    cpu_before = cpu()
    await asyncio.gather(*map(drive, lanes, cycle(service.url for service in services)))
    cpu_each = (cpu() - cpu_before) / len(samples)
    assert all(follower.seq for follower in followers[:MATCHES]), "a stream delivered nothing"
    for follower in followers:
        follower.close()
    times, latencies = zip(*samples[int(len(samples) * _WARM_UP_SHARE) :], strict=True)
    return Result(latencies[1:], times[-1] - times[0], cpu_each)


def boardgame_io(postgres, seconds):
    if not (_RIVAL / "node_modules" / ".package-lock.json").exists():
        npm = ["npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]
        subprocess.run(npm, cwd=_RIVAL, check=True)
    with connect(postgres.url) as connection:
        connection.execute("drop database if exists rival with (force)")
        connection.execute("create database rival")
    port = free_port()
    environment = {**os.environ, "DATABASE_URL": postgres.url_of("rival"), "NODE_ENV": "production"}
    command = ["/usr/bin/env", "node", "server.js", str(port)]
    server = Guarded(command, environment=environment, cwd=_RIVAL)
    try:
        wait_for(lambda: _listens(port), "boardgame.io")
        cpu_before = cpu_seconds(server.pid)
        arguments = map(str, (port, MATCHES, seconds * _WARM_UP_SHARE, seconds))
        printed = subprocess.check_output(
            ["node", "load.js", *arguments], cwd=_RIVAL, timeout=seconds + 120
        )
        cpu = cpu_seconds(server.pid) - cpu_before
    finally:
        server.stop()
    played = json.loads(printed)
    return Result(played["latencies"], seconds, cpu / played["moves"])


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, port)) == 0


def pgbench(postgres, moves, appends_each):
    """Each client appends, to a match of its own, what the answer nearest the mean size did."""
    texts = [appends_json([move.append]) for move in moves]
    mean = sum(map(len, texts)) / len(texts)
    (given,) = json.loads(min(texts, key=lambda text: abs(len(text) - mean)))
    events = given["seq"] - given["expected"]
    with connect(postgres.url) as connection:
        major = connection.info.server_version // 10_000
        connection.execute(
            """insert into matches (id, game, header, seed, creator, public, created_at, status,
                                    seq, roster, waiting)
               select n, game, header, seed, creator, public, created_at, status, 0, roster, waiting
               from matches, generate_series(0, %s) as n where id = %s""",
            [MATCHES - 1, given["id"]],
        )
    varying = {"id": "%1$s", "expected": "%2$s", "seq": "%3$s"}
    template = json.dumps([given | varying], separators=(",", ":"), ensure_ascii=False)
    appends = "format(:template, :client_id::text, :expected::text, :seq::text)"
    statement = APPEND % {"appends": appends}
    printed = subprocess.check_output(
        [
            postgres_client(machine_settings(), "pgbench", major),
            *("--no-vacuum", "--protocol=prepared", "--file=-"),
            *(f"--client={MATCHES}", f"--transactions={appends_each}"),
            *("--define=seq=0", f"--define=template={template}"),
            postgres.url,
        ],
        input=f"\\set expected :seq\n\\set seq :seq + {events}\n{statement};\n",
        text=True,
    )
    with connect(postgres.url) as connection:
        (stored,) = connection.execute(
            "select sum(seq) from matches where length(id) < 3"
        ).fetchone()
    assert stored == events * int(re.search(r"actually processed: (\d+)", printed)[1])
    return float(re.search(r"tps = ([\d.]+)", printed)[1]), events


def spread(values, form):
    values = sorted(values)
    return f"{median(values):{form}} ({values[0]:{form}} to {values[-1]:{form}})"


def summary(rounds):
    return (
        f"{spread((each.rate for each in rounds), ',.0f')} a second, "
        f"p50 {median(percentile(each.latencies, 50) for each in rounds) * 1000:.0f} ms, "
        f"p99 {median(each.p99 for each in rounds) * 1000:.0f} ms, "
        f"{median(each.cpu_each for each in rounds) * 1000:.2f} ms of CPU each"
    )


def compare(what, our_rounds, their_rounds):
    pairs = list(zip(our_rounds, their_rounds, strict=True))
    times = [ours.rate / theirs.rate for ours, theirs in pairs]
    shares = [ours.p99 / theirs.p99 for ours, theirs in pairs]
    report(what, summary(our_rounds))
    report("  rate", f"{spread(times, '.1f')} times theirs", "at least 4", median(times) >= 4)
    report("  p99", f"{spread(shares, '.2f')} of theirs", "at most 0.5", median(shares) <= 0.5)


async def main(quick):
    rounds, answers, seconds = (1, 30, 2) if quick else (5, 400, 10)
    theirs, alone, paired, with_views = [], [], [], []
    with servers() as (postgres, redis):
        settings = settings_for(postgres, redis)
        with serve(settings) as first:
            # A shared machine's speed drifts, so each rate is set beside one of the same minute.
            for _ in range(rounds):
                more = await rehearse_lanes([first], settings, answers)
                with_views.append(await load([first], more, fetch_views=True))
                theirs.append(boardgame_io(postgres, seconds))
                lanes = await rehearse_lanes([first], settings, answers)
                alone.append(await load([first], lanes))
                with Service("api", settings=settings) as second:
                    more = await rehearse_lanes([first, second], settings, answers // 2)
                    paired.append(await load([first, second], more))
        report("boardgame.io, counter moves", summary(theirs))
        compare("Shiguan, identity answers", alone, theirs)
        compare("With a second API process", paired, theirs)
        compare("One process, each player first fetching their view", with_views, theirs)
        rate, events = pgbench(postgres, [move for lane in lanes for move in lane], answers)
        report(
            "pgbench, one answer to a statement", f"{rate:,.0f} a second, of {events} events each"
        )
    method(f"""Medians and ranges of {rounds} rounds, in each of which all take a turn.
        {MATCHES} matches at once, one request in flight in each, one Postgres with fsync on,
        pools of 10, load from the same machine, after a warm-up. Shiguan: `serve`, with {SEATS}
        people picking at random, worked out beforehand; each answer is committed, then returns its
        view and reaches one spectator's stream; a match stays with one API process. boardgame.io:
        one process, two players on WebSockets who both get each state; it replies before it
        commits. CPU is the Python or Node.js processes' own, without Postgres.""")


if __name__ == "__main__":
    uvloop.run(main(is_quick()))
