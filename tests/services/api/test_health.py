import asyncio

from msgspec.structs import replace
from prometheus_client.parser import text_string_to_metric_families

from infra.migrate import migrate
from services.admin import health
from tests.support.api import open_api, refusal
from tests.support.stores import frozen
from tests.support.waiting import PATIENCE_SECONDS, eventually

NAMED = {"name": "阿青"}


async def readings(api):
    families = text_string_to_metric_families((await api.get("/metrics")).text)
    return {family.name: sum(sample.value for sample in family.samples) for family in families}


async def test_without_redis_the_server_is_only_degraded(settings, own_redis, monkeypatch):
    monkeypatch.setattr(health, "_REDIS_PATIENCE_SECONDS", PATIENCE_SECONDS)
    async with open_api(replace(settings, redis_url=own_redis.url, rate_limits=True)) as api:
        assert (await api.get("/healthz")).json() == {"status": "ok", "redis": True}
        assert (await api.head("/healthz")).status_code == 200
        own_redis.stop()
        assert (await api.get("/healthz")).json() == {"status": "degraded", "redis": False}
        await api.player("阿青")


async def is_healthy(api):
    return (await api.get("/healthz")).is_success


async def test_without_postgres_it_answers_503_and_then_recovers(settings, own_postgres):
    migrate(own_postgres.url)
    async with open_api(replace(settings, database_url=own_postgres.url)) as api:
        own_postgres.stop()
        for response in (await api.get("/healthz"), await api.post("/api/players", json=NAMED)):
            assert refusal(response) == (503, "unavailable")
            assert int(response.headers["Retry-After"]) >= 1
        assert (await api.head("/healthz")).status_code == 503
        assert (await readings(api))["shiguan_database_up"] == 0

        own_postgres.start()
        await eventually(lambda: is_healthy(api))


async def test_a_frozen_postgres_leaves_no_request_hanging(settings, own_postgres):
    migrate(own_postgres.url)
    async with open_api(replace(settings, database_url=own_postgres.url)) as api:
        # Spare connections, so that a request is sure to be sent on one that is already open.
        await asyncio.gather(*(api.context.db.execute("select pg_sleep(0.1)") for _ in range(8)))
        with frozen(own_postgres):
            async with asyncio.timeout(PATIENCE_SECONDS):
                for _ in range(2):
                    assert refusal(await api.post("/api/players", json=NAMED)) == (
                        503,
                        "unavailable",
                    )
        await eventually(lambda: is_healthy(api))


async def test_metrics_show_a_timeout_that_no_worker_has_fired(api, clock):
    await api.table(await api.player("阿青"), await api.player("阿红"), clock_seconds=60)
    before = await readings(api)
    assert (before["shiguan_overdue_timeouts"], before["shiguan_timeout_lag_seconds"]) == (0, 0)
    counted = ("answers", "answer_seconds", "queue_lag_seconds", "abandoned_resolutions")
    assert {f"shiguan_{name}" for name in counted} <= before.keys()

    clock.advance(minutes=10)
    after = await readings(api)
    assert after["shiguan_overdue_timeouts"] == 1
    assert 500 < after["shiguan_timeout_lag_seconds"] <= 540
