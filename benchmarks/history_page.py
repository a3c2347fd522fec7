"""How long a page of history takes over HTTP, with 100,000 matches projected."""

import asyncio
import time
from datetime import timedelta
from random import Random
from urllib.parse import urlencode

from msgspec.structs import replace

from benchmarks.harness import is_quick, method, percentile, report, store
from domain.replay.record import open_record
from infra import sessions
from infra.database import Database
from projections import rows
from projections.summary import summarize
from tests.support.processes import Service
from tests.support.records import FIRST_GAME, bot_game, new_players, sealed_match
from tests.support.wire import Wire

TARGET_MS = 20
PLAYERS = 2000
BATCH = 2000
_HEADS = """
    insert into matches (id, game, header, seed, creator, public, created_at, status, seq, roster,
                         waiting)
    select unnest(%s::text[]), %s, '{}', '', %s, false, now(), 'finished', 0, '{}', '[]'
"""


async def fill(db, count, rng):
    """The first player sits in every tenth match. Returns the players and the sample summaries."""
    people = await new_players(db, *(f"p{number}" for number in range(PLAYERS)))
    samples = [
        summarize(open_record(sealed_match(bot_game(FIRST_GAME, 5, number), people[:5])), "")
        for number in range(20)
    ]
    for start in range(0, count, BATCH):
        batch = []
        for number in range(start, start + BATCH):
            sample, seated = rng.choice(samples), rng.sample(people[1:], 5)
            if number % 10 == 0:
                seated[rng.randrange(5)] = people[0]
            summary = replace(
                sample,
                seats=tuple(
                    replace(seat, player_id=player.id)
                    for seat, player in zip(sample.seats, seated, strict=True)
                ),
                id=rng.randbytes(12).hex(),
                public=rng.random() < 0.3,
                rated=rng.random() < 0.25,
                finished_at=sample.finished_at + timedelta(minutes=5 * number),
            )
            batch.append(rows.Projected(summary, 0))
        ids = [match.summary.id for match in batch]
        async with db.transaction() as connection:
            await connection.execute(_HEADS, [ids, FIRST_GAME, people[0].id])
            await rows.replace(connection, ids, batch)
    await db.execute("vacuum analyze")
    return people, samples


def some_filters(rng, people, samples):
    seat = rng.choice(rng.choice(samples).seats)
    choices = {
        "game": FIRST_GAME,
        "role": seat.role,
        "general": seat.character,
        "result": seat.result,
        "with": rng.choice(people).name,
        "until": f"2030-{rng.randint(1, 12):02}-15",
    }
    return dict(rng.sample(sorted(choices.items()), rng.choice((0, 0, 1, 2))))


async def measure(settings, count, requests):
    rng, times = Random(0), []
    async with Database(settings) as db:
        people, samples = await fill(db, count, rng)
        async with db.connection() as connection:
            tokens = {
                each: await sessions.open_session(connection, each.id) for each in people[:50]
            }
    with Service("api", settings=settings) as api:
        wire = Wire(api.url)
        while len(times) < requests:
            player = people[0] if rng.random() < 0.3 else rng.choice(people[1:50])
            token = rng.choice((tokens[player], tokens[player], tokens[people[49]], None))
            query = some_filters(rng, people, samples)
            for _ in range(3):
                path = f"/api/players/{player.name}/matches?{urlencode(query)}"
                began = time.perf_counter()
                reply = await wire.request("GET", path, token)
                times.append((time.perf_counter() - began) * 1000)
                assert reply.status == 200, reply
                if (cursor := reply.json()["next"]) is None:
                    break
                query["cursor"] = cursor
        wire.close()
    return times


def main():
    count, requests = (4000, 300) if is_quick() else (100_000, 3000)
    with store() as settings:
        times = asyncio.run(measure(settings, count, requests))
    p99 = percentile(times, 99)
    figure = f"median {percentile(times, 50):.1f} ms, p99 {p99:.1f} ms"
    report("A page of history", figure, f"p99 under {TARGET_MS} ms", p99 < TARGET_MS)
    method(
        f"""{count:,} five-seat matches among {PLAYERS:,} players, written by the projection's own
        writer from the summaries of 20 bot games. {requests:,} requests in turn to one API
        process, 20 matches a page, up to three pages deep, half with one or two filters, as the
        player, a stranger or nobody. Three in ten lists are those of a player with
        {count // 10:,} matches."""
    )


if __name__ == "__main__":
    main()
