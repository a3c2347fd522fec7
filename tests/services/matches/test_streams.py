import asyncio

import pytest
from msgspec.structs import replace

from infra import players, sessions
from infra.errors import Unavailable
from services.api import stream as stream_route
from services.matches import serving, streams
from tests.support.api import bearer, open_api, refusal
from tests.support.playing import Party
from tests.support.processes import shiguan
from tests.support.routes import reader_of
from tests.support.streams import following
from tests.support.waiting import eventually


async def test_a_stream_from_the_lobby_to_the_end_is_the_callers_own_feed(api):
    party = await Party.seated(api, 1, seats=3)
    (host,) = party.people
    async with following(api, party, host) as own, following(api, party) as public:
        await party.post(host, "/bots", {"kind": "basic"})
        await party.play(answers=3)
        await party.give_up()
        await eventually(lambda: own.task.done() and public.task.done())
    for stream, person in ((own, host), (public, None)):
        assert stream.events[:500] == (await party.get(person, "/events"))["events"]
        assert stream.events[-1]["type"] == "finished"
    assert len(api.context.streams) == 0


async def test_last_event_id_resumes_and_outranks_the_address(api):
    party = await Party.seated(api)
    async with following(api, party, {"Last-Event-ID": "2"}, "after=1") as stream:
        assert stream.events == (await party.get(None, "/events?after=2"))["events"]
    bad = await api.get(f"{party.path}/stream", headers={"Last-Event-ID": "x"})
    assert refusal(bad) == (422, "invalid_request")
    assert refusal(await api.get("/api/matches/00/stream")) == (404, "unknown_match")


async def test_redis_wakes_another_process_even_after_a_restart(settings, own_redis, monkeypatch):
    monkeypatch.setattr(serving, "POLL_SECONDS", 3600)
    settings = replace(settings, redis_url=own_redis.url)
    async with open_api(settings) as api, open_api(settings) as second:
        party = await Party.seated(api)

        async def is_heard(stream):
            heard = stream.text.count("event: chat")
            api.context.wakeups.chat(party.id)
            await asyncio.sleep(0.1)
            return stream.text.count("event: chat") > heard

        async with following(second, party, query="chat=1&ping=1") as stream:
            assert "event: ping" in stream.text
            for _ in range(2):
                await eventually(lambda: is_heard(stream))
                await party.play(answers=1)
                await stream.reaches(party)
                own_redis.kill()
                own_redis.start()


async def test_without_redis_a_stream_catches_up_from_postgres(settings, own_redis):
    own_redis.stop()
    settings = replace(settings, redis_url=own_redis.url)
    async with open_api(settings) as api, open_api(settings) as second:
        party = await Party.seated(api)
        async with following(second, party) as stream:
            await party.play(answers=2)
            await stream.reaches(party)


async def test_a_secret_event_sends_others_not_one_byte(api):
    party = await Party.seated(api)
    one, two = party.people
    async with following(api, party, one) as own, following(api, party, two) as other:
        before = other.text
        await party.post(one, "/orders/preset")
        await own.reaches(party, one)
        assert other.text.replace(":\n\n", "") == before.replace(":\n\n", "")


async def test_a_stalled_reader_is_dropped_and_holds_nobody_up(api, monkeypatch):
    party = await Party.seated(api)
    async with following(api, party) as stalled, following(api, party) as healthy:
        monkeypatch.setattr(stream_route, "STALL_SECONDS", 0.05)
        stalled.reading.clear()
        await party.play(answers=2)
        await eventually(stalled.task.done)
        await healthy.reaches(party)
        resume = {"Last-Event-ID": str(stalled.events[-1]["seq"])}
        async with following(api, party, resume) as resumed:
            assert stalled.events + resumed.events == healthy.events


async def test_streams_end_at_shutdown(api):
    async with following(api, await Party.seated(api)) as stream:
        api.context.streams.close()
        await eventually(stream.task.done)


async def test_a_player_has_only_so_many_streams(settings, monkeypatch):
    monkeypatch.setattr(streams, "MAX_PER_PLAYER", 1)
    async with open_api(replace(settings, rate_limits=True)) as api:
        party = await Party.seated(api)
        one, two = party.people
        async with following(api, party, one), following(api, party, two) as other:
            refused = await api.get(f"{party.path}/stream", headers=one)
            assert refusal(refused) == (429, "too_many_streams")
            assert other.events
        async with following(api, party, one) as again:
            assert again.events


PASSWORD = "red cliffs 208"
LOGIN = {"name": "阿青", "password": PASSWORD}


async def log_out(api, token, _):
    await api.post("/api/logout", headers=token)


async def change_password(api, *_):
    change = {"password": "a new password", "current_password": PASSWORD}
    await api.patch(
        "/api/me", json=change, headers=bearer(await api.post("/api/login", json=LOGIN))
    )


async def push_out(api, *_):
    player = await players.find_by_name(api.context.db, "阿青")
    async with api.context.db.connection() as connection:
        for _ in range(sessions.MAX_SESSIONS):
            await sessions.open_session(connection, player.id)


def command(name):
    async def run(_, __, settings):
        await asyncio.to_thread(shiguan, name, "阿青", settings=settings)

    return run


@pytest.mark.parametrize(
    "revoke", [log_out, change_password, push_out, command("ban"), command("reset-password")]
)
async def test_a_stream_ends_with_its_token_in_any_process_without_redis(
    settings, monkeypatch, revoke
):
    monkeypatch.setattr(serving, "CHECK_SECONDS", 0.05)
    monkeypatch.setattr(sessions, "CACHE_SECONDS", 3600)
    settings = replace(settings, redis_url="unix:///nowhere/redis.sock")
    async with open_api(settings) as api, open_api(settings) as second:
        one, two = await api.player(**LOGIN), await api.player("阿红")
        party = Party(api, await api.table(one, two), [two])
        async with following(second, party, one) as own, following(second, party, two) as other:
            await revoke(api, one, settings)
            await eventually(own.task.done, "the stream to end")
            assert (await second.get(party.path, headers=one)).status_code in (401, 403)
            await party.post(two, "/orders/preset")
            await other.reaches(party, two)


async def test_a_stream_does_not_open_on_a_cached_token(api, settings, monkeypatch):
    monkeypatch.setattr(sessions, "CACHE_SECONDS", 3600)
    party = await Party.seated(api)
    one = party.people[0]
    async with open_api(settings) as second:
        await second.post("/api/logout", headers=one)
    async with reader_of(api.app) as client:
        response = await client.get(f"{party.path}/stream", headers=one)
    assert refusal(response) == (401, "unauthenticated")


async def test_a_stream_waits_while_its_token_cannot_be_checked(settings, monkeypatch):
    async def unavailable(*_):
        raise Unavailable("the database is too busy")

    monkeypatch.setattr(serving, "CHECK_SECONDS", 0.05)
    async with open_api(settings) as api:
        party = await Party.seated(api)
        one, two = party.people
        async with (
            following(api, party, one) as revoked,
            following(api, party, two) as kept,
            following(api, party) as public,
        ):
            with monkeypatch.context() as outage:
                outage.setattr(sessions, "revoked_among", unavailable)
                await asyncio.sleep(streams.TRUST_SECONDS)
                before = revoked.events, kept.events
                await party.play(answers=2)
                await api.post("/api/logout", headers=one)
                await public.reaches(party)
                assert (revoked.events, kept.events) == before
            await kept.reaches(party, two)
            await eventually(revoked.task.done)
            assert revoked.events == before[0]
