"""An answer's cost late in a match and in a store ten times the size; the bytes of a match."""

import gc
import random
from contextlib import closing
from statistics import median

import uvloop

from benchmarks.harness import is_quick, method, report, store
from benchmarks.rehearsal import rehearse, send
from infra.database import Database
from tests.support.processes import Service
from tests.support.remote import sign_up
from tests.support.waiting import eventually
from tests.support.wire import Wire

_SAME = 1.25
_BYTES = """select sum(pg_total_relation_size(oid))::bigint from pg_class
            where relkind = 'r' and relnamespace = 'public'::regnamespace"""
_COPY_MATCHES = """
    with copies as materialized (
        select id as original, md5(random()::text) as copy
        from unnest(%s::text[]) as id, generate_series(1, %s)),
    heads as (
        insert into matches (id, game, header, seed, creator, public, created_at, status, seq,
                             roster, waiting, finished_at)
        select copy, game, header, seed, creator, public, created_at, status, seq,
               roster, waiting, finished_at
        from copies join matches on id = original)
    insert into events (match_id, seq, at, digest, body)
    select copy, seq, at, digest, body
    from copies, lateral (select * from events where match_id = original offset 0) as log"""


async def play_with_bots(wire, db, settings, count):
    """Reports what whole matches take on disk, and gives their ids."""
    (token,) = await sign_up(wire, 1)
    (before,) = await db.fetch_one(_BYTES)
    body = {"game": "identity", "seats": 5, "bots": 5, "bot_kind": "basic"}

    async def all_in_the_history():
        return await db.fetch_one("select count(*) from history_matches") == (count,)

    with Service("worker", settings=settings):
        ids = [(await wire.call("POST", "/api/matches", token, body))["id"] for _ in range(count)]
        await eventually(all_in_the_history, "the bots' matches", 600)
    (after,) = await db.fetch_one(_BYTES)
    events, answers = await db.fetch_one(
        "select count(*), count(*) filter (where body ->> 'type' = 'answered') from events"
    )
    report(
        "Stored for a 5-seat match, indexes and history included",
        f"{(after - before) / count / 1000:,.0f} kB: {answers / count:.0f} answers, "
        f"{events / count:,.0f} events, {(after - before) / events:.0f} bytes an event",
    )
    return ids


async def time_matches(wire, db, count, rng):
    """Each match's answers in milliseconds, in order."""
    tokens = await sign_up(wire, 8)
    matches = [await rehearse(wire, db, tokens, rng) for _ in range(count)]
    gc.freeze()
    return [[await send(wire, move) * 1000 for move in moves] for moves in matches]


def compare(what, first, second):
    ratio = second / first
    figure = f"{first:.2f} ms, then {second:.2f} ms"
    report(what, figure, f"the same, within {_SAME - 1:.0%}", ratio <= _SAME)


async def main(quick):
    originals, copies, timed = (4, 2, 2) if quick else (50, 6, 10)
    rng = random.Random(1)
    with (
        store() as settings,
        Service("api", settings=settings) as api,
        closing(Wire(api.url)) as wire,
    ):
        async with Database(settings) as db:
            ids = await play_with_bots(wire, db, settings, originals)
            await time_matches(wire, db, 1, rng)
            sizes, runs = [], []
            for more in (copies - 1, copies * 9):
                await db.execute(_COPY_MATCHES, [ids, more])
                await db.execute("vacuum analyze")
                await db.execute("checkpoint")
                sizes.append((await db.fetch_one("select count(*) from matches"))[0])
                runs.append(await time_matches(wire, db, timed, rng))
    matches = [*runs[0], *runs[1]]
    early = median(ms for each in matches for ms in each[len(each) // 10 : len(each) // 5])
    late = median(ms for each in matches for ms in each[-len(each) // 10 :])
    compare(f"Early and late in a match of {median(map(len, matches)):.0f} answers", early, late)
    small, large = (median(ms for each in run for ms in each) for run in runs)
    compare(f"With {sizes[0]:,} and {sizes[1]:,} stored matches", small, large)
    method(f"""Median time of one answer over HTTP on an otherwise idle API process, in {timed}
        8-seat matches of random picks at each size. Early is a match's second tenth, after the
        choice of generals; late is its last. The store is filled with copies of {originals} matches
        that `basic` bots played, under random ids.""")


if __name__ == "__main__":
    uvloop.run(main(is_quick()))
