import random
from contextlib import closing

import httpx
import redis
from msgspec.structs import replace

from tests.support.processes import Service, serve
from tests.support.remote import Table, random_answer, sign_up
from tests.support.stores import settings_for
from tests.support.waiting import PATIENCE_SECONDS, eventually
from tests.support.wire import Wire


def asks_for_a_rescue(view):
    """A card, its damage and the dying that it caused are all still resolving."""
    return view["prompt"].get("wants") == "peach"


async def at_a_rescue(wire, rng):
    while True:
        tokens = await sign_up(wire, 2)
        options = {"asking": "everyone"}
        table = await Table.seat(wire, tokens, bots=2, bot_kind="basic", options=options)
        # A match may end in a draw with nobody dying.
        if (await table.play(rng, until=asks_for_a_rescue))["status"] == "playing":
            return table


async def require_a_sound_finish(table, rng):
    assert (await table.play(rng))["result"] in ("victory", "draw")
    assert (await table.client.call("GET", f"{table.path}/audit"))["ok"]
    replay = await table.client.request("GET", f"{table.path}/replay.jsonl")
    assert b'"answered"' in replay.body
    assert b'"abandoned"' not in replay.body


async def test_kill_9_in_a_nested_resolution_shows_the_same_prompt_and_the_match_ends(tmp_path):
    rng = random.Random(1)
    service = Service("serve", "--data", tmp_path, SHIGUAN_RATE_LIMITS="off")
    with service, closing(Wire(service.url)) as wire:
        table = await at_a_rescue(wire, rng)
        before = await table.views()
        service.kill()
        wire.close()
        service.start()
        assert await table.views() == before
        await require_a_sound_finish(table, rng)


async def test_emptying_redis_loses_neither_the_prompt_nor_the_bots_turn(settings):
    rng = random.Random(2)
    with (
        Service("api", settings=settings) as api,
        Service("worker", settings=settings) as worker,
        closing(Wire(api.url)) as wire,
        redis.Redis.from_url(settings.redis_url) as cache,
    ):
        table = await at_a_rescue(wire, rng)
        before = await table.views()
        worker.kill()
        cache.flushdb()
        assert await table.views() == before

        # With no worker, this match's first job is still queued when Redis is emptied.
        body = {"game": "identity", "seats": 2, "bots": 2, "bot_kind": "random"}
        created = await wire.call("POST", "/api/matches", table.tokens[0], body)
        await eventually(lambda: cache.keys("arq:job:*"), "the job")
        cache.flushdb()
        worker.start()
        assert (await Table(wire, created["id"], [None]).play(rng))["status"] == "finished"
        await require_a_sound_finish(table, rng)


async def test_people_answer_while_redis_is_down_even_with_rate_limits_on(settings, own_redis):
    rng = random.Random(3)
    limited = replace(settings, redis_url=own_redis.url, rate_limits=True)
    with Service("api", settings=limited) as api, closing(Wire(api.url)) as wire:
        table = await Table.seat(wire, await sign_up(wire, 3))
        own_redis.kill()
        for _ in range(5):
            token, view = await table.next_turn()
            assert (await table.answer(token, random_answer(view["prompt"], rng)))["receipt"]
        assert (await wire.call("GET", "/healthz"))["status"] == "degraded"
        own_redis.start()

        async def recovered():
            return (await wire.call("GET", "/healthz"))["status"] == "ok"

        await eventually(recovered)


async def test_postgres_down_is_a_503_with_retry_after_and_then_play_goes_on(
    own_postgres, own_redis
):
    rng = random.Random(4)
    with (
        serve(settings_for(own_postgres, own_redis)) as service,
        closing(Wire(service.url)) as wire,
    ):
        table = await Table.seat(wire, await sign_up(wire, 1), bots=1, bot_kind="basic")
        token, view = await table.next_turn()
        answer = random_answer(view["prompt"], rng)
        own_postgres.stop()
        async with httpx.AsyncClient(
            base_url=service.url,
            headers={"Authorization": f"Bearer {token}"},
            timeout=PATIENCE_SECONDS,
            trust_env=False,
        ) as client:
            for refused in (
                await client.post(f"{table.path}/answers", json=answer),
                await client.get(table.path),
                await client.get("/healthz"),
            ):
                assert refused.status_code == 503
                assert int(refused.headers["Retry-After"]) > 0
        own_postgres.start()
        service.wait_until_healthy()
        assert (await table.answer(token, answer))["receipt"]
        await require_a_sound_finish(table, rng)
        assert "restarting" not in service.output
