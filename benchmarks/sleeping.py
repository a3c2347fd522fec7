"""What 100,000 sleeping matches cost an idle server, and whether timeouts still fire on time."""

import asyncio
import time
from datetime import datetime

import httpx
from redis.asyncio import Redis

from benchmarks.harness import cpu_seconds, is_quick, method, percentile, report, servers
from infra import pubsub
from infra.database import connect
from services.background import running
from tests.support.census import family_of
from tests.support.processes import serve
from tests.support.stores import settings_for
from tests.support.waiting import eventually
from tests.support.wire import Wire

FEW = 100
_COPY = """
    with copies as (
        insert into matches (id, game, header, seed, creator, public, created_at, status, seq,
                             roster, waiting, due_at)
        select copy, game, replace(header::text, id, copy)::json, seed, creator, public, created_at,
               status, seq, roster, waiting, due_at + n * interval '1 second'
        from matches, generate_series(1, %(copies)s) as n, left(md5(id || n), 24) as copy
        where id = %(id)s
        returning id)
    insert into events (match_id, seq, at, digest, body)
    select copies.id, seq, at, digest, body from copies, events where match_id = %(id)s
"""


async def start_match(wire, tokens, clock_seconds):
    body = {"game": "identity", "seats": 2, "clock_seconds": clock_seconds}
    table = await wire.call("POST", "/api/matches", tokens[0], body)
    return await wire.call("POST", f"/api/matches/{table['id']}/join", tokens[1], table)


async def add_sleepers(settings, url, tokens, number):
    view = await start_match(Wire(url), tokens, 14 * 86400)
    with connect(settings.database_url) as connection:
        connection.execute(_COPY, {"id": view["id"], "copies": number - 1})
        connection.execute("vacuum analyze")
        connection.execute("checkpoint")


def idle_cost(pids, seconds):
    """Percent of a core for all of them, and the megabytes of the first."""
    # An API process first looks through the unfinished matches for packs that it lacks.
    time.sleep(seconds)
    before = sum(map(cpu_seconds, pids))
    time.sleep(seconds)
    share = 100 * (sum(map(cpu_seconds, pids)) - before) / seconds
    return share, sum(process.memory_info().rss for process in family_of(pids[0])) / 2**20


async def lateness(settings, url, tokens, number):
    deadlines, late, wire = {}, {}, Wire(url)

    def hear(changes):
        for match_id in changes.logs.keys() & deadlines.keys():
            if time.time() > deadlines[match_id]:
                late.setdefault(match_id, time.time() - deadlines[match_id])

    async with Redis.from_url(settings.redis_url) as redis, running(pubsub.listen(redis, hear)):
        for _ in range(number):
            view = await start_match(wire, tokens, 10)
            deadline = min(awaited["deadline"] for awaited in view["room"]["awaited"])
            deadlines[view["id"]] = datetime.fromisoformat(deadline).timestamp()
            await asyncio.sleep(0.03)
        await eventually(lambda: len(late) == number, "every timeout")
    return list(late.values())


def main():
    many, timeouts, seconds = (2000, 20, 3) if is_quick() else (100_000, 200, 15)
    with servers() as (postgres, redis):
        settings, costs, tokens = settings_for(postgres, redis), [], []
        for added in (FEW, many - FEW):
            with serve(settings) as service:
                for name in ("one", "two")[len(tokens) :]:
                    url = f"{service.url}/api/players"
                    tokens.append(
                        httpx.post(url, json={"name": name}, trust_env=False).json()["token"]
                    )
                asyncio.run(add_sleepers(settings, service.url, tokens, added))
            with serve(settings) as service:
                pids = [service.process.pid, postgres.process.pid, redis.process.pid]
                costs.append(idle_cost(pids, seconds))
        with serve(settings) as service:
            late = asyncio.run(lateness(settings, service.url, tokens, timeouts))
    (_, few_mb), (share, many_mb), p99 = *costs, percentile(late, 99)
    report("A due timeout fires after, p99", f"{p99:.2f} s", "within 1 s", p99 <= 1)
    report("Idle CPU", f"{share:.1f}% of a core", "under 5%", share < 5)
    figure = f"{many_mb:.0f} MB with {many:,} matches, {few_mb:.0f} MB with {FEW}"
    report("Idle memory", figure, "no more, within 1 MB", many_mb <= few_mb + 1)
    method(
        f"""{many:,} copies of a started match with a 14-day clock, under a freshly started
        `shiguan serve`. CPU is that of the API, the worker, Postgres and Redis together over
        {seconds} s, after as long to settle; memory is the resident size of the API and the worker.
        Then {timeouts} matches with a 10 s clock: from each deadline until the committed timeout is
        announced."""
    )


if __name__ == "__main__":
    main()
