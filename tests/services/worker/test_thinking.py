"""What goes on while bots think."""

import asyncio
import dataclasses

import pytest
from msgspec.structs import replace

from domain.kernel.events import Answered
from services.background import running
from services.context import open_context
from services.matches import hints
from services.matches.cache import MatchCache
from services.worker import schedule
from services.worker.jobs import advance
from services.worker.schedule import LEASE, Schedule
from tests.support.api import Api, open_api, refusal
from tests.support.playing import Party, any_answer, sweep
from tests.support.pondering import KIND, pondering
from tests.support.waiting import PATIENCE_SECONDS, eventually

MANY = 10
"""More than a worker has places for."""


@pytest.fixture(autouse=True)
def policy():
    with pondering() as installed:
        yield installed


async def thinking_tables(api, count):
    """In 2v2 all pick their generals at once, so the bots need not wait for the person."""
    owner = await api.player(None, language="en")
    fields = {"game": "doubles", "seats": 4, "bots": 3, "bot_kind": KIND}
    return [Party(api, await api.table(owner, **fields), [owner]) for _ in range(count)]


async def bots_answers(party):
    match = await party.api.context.matches.load(party.id)
    return sum(type(event) is Answered and event.by == "bot" for event in match.played)


async def test_timeouts_and_other_bots_go_on_while_many_tables_think(api, clock, policy):
    policy.is_held = True
    hog = await thinking_tables(api, MANY)
    quick = await Party.seated(api, 1, game="doubles", bots=3, bot_kind="basic")
    timed = await Party.seated(api, game="soul_sync", clock_seconds=3600)
    _, prompt = await timed.awaited()
    async with Schedule(api.context) as worker:
        for party in hog:
            await worker.attend(party.id, "hog")
        await eventually(lambda: len(policy.begun) == MANY)
        await worker.attend(quick.id, "hog")
        await eventually(lambda: bots_answers(quick))
        clock.advance(3600)
        await api.context.uptime.beat()
        await worker.sweep()
        await eventually(lambda: timed.answers_to(prompt))
        assert [await bots_answers(party) for party in hog] == [0] * MANY
        policy.is_held = False
        await worker.until_idle()
    assert all([await bots_answers(party) for party in hog])


async def test_owners_take_turns_at_steps_with_other_work_between_each_two(api):
    order = []

    def steps(name):
        for _ in range(3):
            order.append(name)
            yield

    async def other_work():
        while True:
            order.append(".")
            await asyncio.sleep(0)

    thoughts = [("hog", "a"), ("hog", "b"), ("hog", "c"), ("me", "m")]
    async with running(other_work()):
        await asyncio.gather(*(api.context.thinker.run(who, steps(x)) for who, x in thoughts))
    assert "".join(order).replace(".", " ").split() == list("amamambbbccc")


async def test_a_claim_holds_while_a_bot_thinks_and_lapses_with_its_worker(
    api, settings, clock, policy
):
    policy.is_held = True
    [party] = await thinking_tables(api, 1)
    async with open_context(settings, clock) as elsewhere:
        async with Schedule(api.context) as worker, Schedule(elsewhere) as rival:
            await worker.attend(party.id)
            await eventually(lambda: len(policy.stepped) > 2)
            for _ in range(2 * LEASE.seconds):
                await worker.sweep()
                clock.advance(1)
                await rival.sweep()
                await asyncio.wait_for(rival.until_idle(), PATIENCE_SECONDS)
            assert len(policy.begun) == 1
        policy.is_held = False
        clock.advance(LEASE.seconds)
        await sweep(elsewhere)
    assert await bots_answers(party) == 3


async def test_an_answer_and_a_timeout_at_the_same_table_do_not_wait_for_a_thought(
    api, clock, policy
):
    policy.is_held = True
    party = await Party.seated(api, game="doubles", bots=2, bot_kind=KIND, clock_seconds=3600)
    prompts = [(await party.get(person))["prompt"] for person in party.people]
    async with Schedule(api.context) as worker:
        await worker.attend(party.id)
        await eventually(lambda: len(policy.stepped) > 2)
        assert (await party.post(party.people[0], "/answers", any_answer(prompts[0]))).is_success
        clock.advance(3600)
        await api.context.uptime.beat()
        await worker.sweep()
        await eventually(lambda: party.answers_to(prompts[1]))
        assert await bots_answers(party) == 0
        policy.is_held = False
        await worker.until_idle()
    authors = [[event["by"] for event in await party.answers_to(each)] for each in prompts]
    assert authors == [["player"], ["clock"]] and await bots_answers(party) >= 2


async def test_a_match_of_bots_waits_for_one_thought_of_another_owners(
    api, clock, policy, monkeypatch
):
    turns = []

    async def noted(context, match_id):
        turns.append(match_id)
        return await advance(context, match_id)

    monkeypatch.setattr(schedule, "advance", noted)
    policy.is_held = True
    slow = await Party.seated(api, 1, seats=8, bots=8, bot_kind=KIND)
    clock.advance(1)
    async with Schedule(api.context) as worker, running(worker.play_unattended()):
        await eventually(lambda: len(policy.stepped) > 2)
        quick = await Party.seated(api, 1, seats=8, bots=8, bot_kind="basic")
        clock.advance(1)
        policy.is_held = False
        await eventually(lambda: quick.id in turns)
    assert turns[:3] == [slow.id, slow.id, quick.id]


@pytest.fixture
def cramped(api):
    """Its cache keeps only the latest match."""
    return dataclasses.replace(api.context, matches=MatchCache(api.context.db, max_bytes=0))


async def test_tables_that_evict_each_other_lose_no_thought(api, cramped, policy):
    parties = await thinking_tables(api, 2)
    async with Schedule(cramped) as worker:
        for party in parties:
            await worker.attend(party.id)
        idle = asyncio.create_task(worker.until_idle())
        await eventually(lambda: idle.done() or len(policy.begun) > 6)
    assert len(policy.begun) == 6
    assert [await bots_answers(party) for party in parties] == [3, 3]


async def test_an_evicted_match_of_bots_loses_no_thought(api, cramped, clock, policy):
    party = await Party.seated(api, 1, game="doubles", seats=4, bots=4, bot_kind=KIND)
    other = await Party.seated(api)
    await cramped.matches.hold(other.id)

    async def keep_evicting():
        while True:
            await cramped.matches.hold(other.id)
            await asyncio.sleep(0)

    clock.advance(1)
    async with Schedule(cramped) as worker, running(keep_evicting(), worker.play_unattended()):
        await eventually(lambda: len(policy.begun) > 2)
    assert policy.begun[0] != policy.begun[1]
    assert await bots_answers(party)


@pytest.fixture
async def limited(settings):
    async with open_api(replace(settings, rate_limits=True)) as api:
        yield api


async def test_a_flood_of_hints_is_limited_and_holds_up_no_answer(limited, policy, monkeypatch):
    api = limited
    monkeypatch.setattr(hints, "MOST_AT_ONCE", 3)
    flooded, other = [await Party.seated(api, 1, bots=1, bot_kind="basic") for _ in range(2)]
    (flooder, prompt), (person, asked) = await flooded.awaited(), await other.awaited()
    policy.is_held = True
    flood = [asyncio.create_task(api.get(f"{flooded.path}/hint", headers=flooder)) for _ in "abc"]
    await eventually(lambda: api.context.thinker.under_way("192.0.2.1") == 3)
    assert refusal(await api.get(f"{flooded.path}/hint", headers=flooder)) == (429, "rate_limited")
    async with Api(api.app, "192.0.2.2") as neighbour:
        hint = asyncio.create_task(neighbour.get(f"{other.path}/hint", headers=person))
        await eventually(lambda: len(policy.begun) == 2)
        assert (await other.post(person, "/answers", any_answer(asked))).is_success
        assert refusal(await hint) == (409, "no_prompt")
    policy.is_held = False
    replies = [reply.json() for reply in await asyncio.gather(*flood)]
    assert replies == [replies[0]] * 3 and replies[0]["answer"]["prompt"] == prompt["id"]
    assert len(policy.begun) == 2
