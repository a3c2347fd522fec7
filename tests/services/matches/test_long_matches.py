"""A long match costs its process no more at a time than a short one."""

import asyncio
import weakref

import pytest

from domain.bots import seated
from domain.match import runner, upkeep
from domain.match.draft import Draft
from domain.match.match import Match
from infra.database import Database
from services.matches import cache as caching
from services.matches.cache import MatchCache
from tests.support.records import bot_game, sealed_match, store_match, with_orders
from tests.support.tables import Table


@pytest.fixture
async def db(settings):
    async with Database(settings) as db:
        yield db


async def store_table(db, table):
    await store_match(db, table.sealed(), "playing")


async def test_a_match_weighs_its_bytes_and_a_finished_one_evicts_none_in_play(db):
    for name, orders in (("a1", 0), ("a2", 0), ("b1", 100)):
        await store_match(db, with_orders(sealed_match(bot_game(seats=2), id=name), orders))
    await store_table(db, Table())
    cache = MatchCache(db, max_bytes=4 * 2**20)
    held = [weakref.ref(await cache.hold(name)) for name in ("ab", "a1", "a2")]
    assert all(each() for each in held)
    held.append(weakref.ref(await cache.hold("b1")))
    assert [each() is not None for each in held] == [True, False, False, True]


async def test_other_work_runs_during_a_long_fold_and_sees_only_whole_appends(db, monkeypatch):
    monkeypatch.setattr(caching, "_STEP_BYTES", 2000)
    table, ends = Table(5), {0}
    while table.match.seq < 1200:
        ends.add(table.match.seq)
        table.now += 1
        table.answer(table.prompts[0])
    ends.add(table.match.seq)
    await store_table(db, table)

    cache, match, seen = MatchCache(db), Match(table.header, table.seed), set()
    catching_up = asyncio.create_task(cache.catch_up(match))
    while not catching_up.done():
        seen.add(match.seq)
        await asyncio.sleep(0)
    assert len(seen) > 10 and seen <= ends
    assert match.state == (await cache.read("ab")).state == table.match.state


def test_a_lost_race_costs_the_bots_neither_the_whole_log_nor_their_memory(monkeypatch):
    monkeypatch.setattr(runner, "BRIEFING_GAP", 100)
    steady, racing = (Table(1, 7, kind="smart") for _ in range(2))
    seen, see = [], seated.see
    monkeypatch.setattr(seated, "see", lambda *given: seen.append(given[2]) or see(*given))
    while steady.match.seq < 1200 and not steady.match.is_over:
        if steady.prompts:
            for table in (steady, racing):
                table.answer(table.prompts[0])
            continue
        steady.do(upkeep.run_bots)
        list(upkeep.brief_bots(racing.match))
        upkeep.run_bots(Draft(racing.match, racing.now))
        list(racing.match.runner.prepare_script())
        seen.clear()
        added = racing.do(upkeep.run_bots)
        assert max(map(seen.count, set(seen)), default=0) <= 100 + len(added)
    assert racing.match.seq > 600 and racing.entries == steady.entries
