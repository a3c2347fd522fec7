"""How long a process that has never seen an 8-seat match takes to be ready for its next answer."""

import time
from statistics import median

from benchmarks.harness import is_quick, method, report, store
from domain.bots.kinds import DEFAULT_KIND
from domain.kernel.events import Answered
from domain.match.head import head_of
from domain.match.match import Match
from domain.match.showing import view_of
from infra import event_store, players
from infra.database import Database
from services.hosting.runtime import run_process
from services.matches.cache import MatchCache
from tests.support.tables import Table

TARGET_MS = 50


async def store_all_but_the_last_answer(db, creator, seed):
    table = Table(0, 8, seed=seed, kind=DEFAULT_KIND, id=f"{seed:024x}")
    table.run_bots()
    last = max(i for i, event in enumerate(table.match.events) if type(event) is Answered)
    match, entries = Match(table.header, table.seed), table.entries[:last]
    match.absorb(entries)
    head = head_of(match.state, table.now, ())
    await event_store.create(db, match.header, table.seed, entries, head, [], creator=creator.id)
    return match.id


async def rebuild(db, match_id):
    began = time.perf_counter()
    match = await MatchCache(db).load(match_id)
    resumed = match.runner.resume(match.room, [])
    view_of(match, None)
    elapsed = time.perf_counter() - began
    assert resumed.flow.prompts and not resumed.faults
    return 1000 * elapsed, match.seq


async def measure(settings, matches, results):
    async with Database(settings) as db:
        async with db.connection() as connection:
            creator = await players.insert(connection, "creator", None)
        ids = [await store_all_but_the_last_answer(db, creator, seed) for seed in range(matches)]
        results += [await rebuild(db, match_id) for match_id in ids]


def main():
    matches = 5 if is_quick() else 40
    results = []
    with store() as settings:
        run_process(measure(settings, matches, results))
    typical, (worst, its_events) = median(ms for ms, _ in results), max(results)
    figure = f"{typical:.1f} ms for {median(events for _, events in results):,.0f} events"
    report("Cold rebuild, median", figure, f"under {TARGET_MS} ms", typical < TARGET_MS)
    figure = f"{worst:.1f} ms for {its_events:,} events"
    report("Cold rebuild, slowest", figure, f"under {TARGET_MS} ms", worst < TARGET_MS)
    method(
        f"""{matches} seeded 8-seat identity matches between `smart` bots, each stored up to its
        very last prompt. Timed with an empty cache: reading the log from Postgres, folding it,
        re-running the script from the last checkpoint, and making a view. The event loop and the
        garbage collector are set up as in the service."""
    )


if __name__ == "__main__":
    main()
