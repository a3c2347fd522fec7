import asyncio

import pytest

from domain.match.times import iso, millis
from infra import match_heads, uptime
from services.background import every
from services.context import open_context
from services.matches import serving
from services.worker.jobs import advance
from services.worker.sweep import LEASE, sweep
from tests.support.api import open_api
from tests.support.playing import Party, any_answer, tick
from tests.support.racing import overtake

THREE_DAYS = 3 * 86400


@pytest.fixture(autouse=True)
def slow_machines_have_no_outages(monkeypatch):
    monkeypatch.setattr(uptime, "OUTAGE_SECONDS", 600)


@pytest.fixture(autouse=True)
def the_tests_alone_beat(monkeypatch):
    """A server's own beat, sent before the clock moves, could land after the test's and undo it."""

    def all_but_the_beat(seconds, name, work):
        return asyncio.sleep(0) if name == "heartbeat" else every(seconds, name, work)

    monkeypatch.setattr(serving, "every", all_but_the_beat)


async def test_a_three_day_deadline_survives_restarts_and_fires_once(settings, clock):
    async with open_api(settings, now=clock) as api:
        party = await Party.seated(api, clock_seconds=THREE_DAYS)
        person, prompt = await party.awaited()
    for seconds, fired in ((86400, 0), (2 * 86400 - 1, 0), (1, 1), (60, 1)):
        clock.advance(seconds)
        async with open_api(settings, now=clock) as party.api:
            await party.api.context.redis.flushall()
            await tick(party.api.context)
            assert [e["by"] for e in await party.answers_to(prompt)] == ["clock"] * fired
            assert ((await party.get(person))["prompt"] == prompt) is not bool(fired)


async def test_an_answer_racing_its_timeout_leaves_exactly_one(api, settings, clock):
    async with open_context(settings, now=clock) as worker:
        for head_start in range(6):
            party = await Party.seated(api, clock_seconds=3600)
            person, prompt = await party.awaited()
            await worker.matches.load(party.id)
            clock.advance(3600)
            await worker.uptime.beat()
            await worker.uptime.refresh()

            async def answer(party=party, person=person, prompt=prompt, delay=head_start / 1000):
                await asyncio.sleep(delay)
                return await party.post(person, "/answers", any_answer(prompt))

            reply, _ = await asyncio.gather(answer(), advance(worker, party.id))
            (winner,) = await party.answers_to(prompt)
            assert (reply.status_code, winner["by"]) in ((200, "player"), (409, "clock"))


async def test_time_during_which_no_api_was_up_is_given_back(settings, clock):
    async with open_api(settings, now=clock) as api:
        party = await Party.seated(api, clock_seconds=3600)
        person, prompt = await party.awaited()
        clock.advance(3000)
        await tick(api.context)
    clock.advance(days=2)
    async with open_context(settings, now=clock) as worker:
        await worker.db.execute("update heartbeat set beat_at = beat_at - interval '3 days'")
        await sweep(worker)
    async with open_api(settings, now=clock) as party.api, open_api(settings, now=clock):
        deadline = iso(millis(clock()) + 600_000)
        assert (await party.get(person))["prompt"] == prompt | {"deadline": deadline}
        pending = (await party.api.get("/api/me/pending", headers=person)).json()["matches"]
        assert pending[0]["deadline"] == deadline
        clock.advance(599)
        await tick(party.api.context)
        assert await party.answers_to(prompt) == []
        assert (await party.stored())[-1]["type"] == "time_given_back"
        clock.advance(1)
        await tick(party.api.context)
        assert len(await party.answers_to(prompt)) == 1


async def test_a_stall_that_holds_up_a_beat_is_given_back(api, clock, monkeypatch):
    party, db = await Party.seated(api, clock_seconds=3600), api.context.db
    person, prompt = await party.awaited()

    async def stall():
        clock.advance(hours=2)
        await db.execute("update heartbeat set beat_at = beat_at - interval '2 hours'")

    overtake(monkeypatch, db, "fetch_all", stall)
    await api.context.uptime.beat()
    await tick(api.context)
    assert await party.answers_to(prompt) == []
    assert (await party.get(person))["prompt"]["deadline"] == iso(millis(clock()) + 3_600_000)


async def test_a_match_claimed_by_a_worker_that_died_is_taken_up_again(api, clock):
    party = await Party.seated(api, clock_seconds=3600)
    _, prompt = await party.awaited()
    clock.advance(3600)
    claim = {"now": clock(), "clocks_at": clock(), "until": clock() + LEASE, "limit": 5}
    assert await match_heads.claim_due(api.context.db, **claim) == [party.id]
    await tick(api.context)
    assert await party.answers_to(prompt) == []
    clock.advance(LEASE.seconds)
    await tick(api.context)
    assert len(await party.answers_to(prompt)) == 1


async def test_a_broken_match_holds_up_no_other(api, settings, clock):
    broken, sound = [await Party.seated(api, 1, seats=2) for _ in range(2)]
    await api.context.db.execute("insert into events values (0, 2, %s, '', '{}')", [broken.id])
    clock.advance(days=14)
    async with open_context(settings, now=clock) as worker:
        await tick(worker)
    assert (await sound.get())["result"] == "expired"
