import asyncio

from domain.match.times import iso, millis
from infra import match_heads
from services.context import open_context
from services.worker.jobs import advance
from services.worker.schedule import LEASE
from tests.support.api import open_api
from tests.support.playing import Party, any_answer, sweep, tick

THREE_DAYS = 3 * 86400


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


async def test_a_match_claimed_by_a_worker_that_died_is_taken_up_again(api, clock):
    party = await Party.seated(api, clock_seconds=3600)
    _, prompt = await party.awaited()
    clock.advance(3600)
    claim = {"now": clock(), "clocks_at": clock(), "until": clock() + LEASE, "limit": 5}
    claim["era"] = api.context.uptime.era
    assert [due.match_id for due in await match_heads.claim_due(api.context.db, **claim)] == [
        party.id
    ]
    await tick(api.context)
    assert await party.answers_to(prompt) == []
    clock.advance(LEASE.seconds)
    await tick(api.context)
    assert len(await party.answers_to(prompt)) == 1


async def test_a_broken_match_holds_up_no_other(api, settings, clock):
    broken, sound = [await Party.seated(api, 1, seats=2) for _ in range(2)]
    garbage = "insert into events select 0, seq + 1, id, '', '{}' from matches where id = %s"
    await api.context.db.execute(garbage, [broken.id])
    clock.advance(days=14)
    async with open_context(settings, now=clock) as worker:
        await tick(worker)
    assert (await sound.get())["result"] == "expired"


async def time_out_alone(api, clock, *signals):
    """A lone player's page sends these, and their time runs out until the bot takes over."""
    party = await Party.seated(api, people=1, bots=2, clock_seconds=10)
    [person] = party.people
    await party.awaited()
    for method in signals:
        assert (await api.request(method, f"{party.path}/open", headers=person)).status_code == 204
    while "taken_over" not in [event["type"] for event in await party.stored()]:
        clock.advance(30)
        await api.context.redis.flushall()
        await tick(api.context)
    return party


async def test_the_wait_for_a_lone_player_survives_restarts_and_then_ends(settings, clock):
    async with open_api(settings, now=clock) as api:
        party = await time_out_alone(api, clock, "POST")
    for seconds, status in ((299, "playing"), (1, "finished")):
        clock.advance(seconds)
        async with open_api(settings, now=clock) as party.api:
            await party.api.context.redis.flushall()
            await tick(party.api.context)
            assert (await party.get())["status"] == status


async def test_a_table_that_nobody_has_open_is_finished_without_a_wait(api, clock):
    for signals in ((), ("POST", "DELETE")):
        party = await time_out_alone(api, clock, *signals)
        assert (await party.get())["status"] == "finished"
    stranger = await api.player("Stranger")
    assert (await party.post(stranger, "/open")).json()["code"] == "not_seated"
