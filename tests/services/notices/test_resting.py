"""A player's own notices wait for the end of their quiet hours and their vacation."""

from datetime import timedelta
from zoneinfo import ZoneInfo

import pytest

HOUR = 3600
ZONE = "Asia/Shanghai"


@pytest.fixture
def sleep(api, play, clock):
    async def sleep(who, after=-1, hours=8):
        """Their quiet hours begin so many hours from now."""
        begins = clock().astimezone(ZoneInfo(ZONE)) + timedelta(hours=after)
        quiet = {"from": f"{begins:%H:%M}", "to": f"{begins + timedelta(hours=hours):%H:%M}"}
        body = {"timezone": ZONE, "quiet_hours": quiet}
        assert (await api.patch("/api/me", json=body, headers=play.people[who])).is_success

    return sleep


async def nudge(api, play):
    seat = (await api.get(play.table, headers=play.people[play.first])).json()["you"]
    body = {"seat": seat}
    response = await api.post(f"{play.table}/nudge", json=body, headers=play.people[play.second])
    assert response.status_code == 204, response.text


async def test_every_kind_waits_for_the_morning_and_gives_local_time(api, play, sleep):
    await sleep(play.first)
    await nudge(api, play)
    assert (await play.deliver()).keys() == {(play.second, "started")}
    assert await play.deliver(6.9 * HOUR) == {}
    sent = await play.deliver(0.2 * HOUR)
    assert sent.keys() == {(play.first, kind) for kind in ("started", "waiting", "nudge")}
    assert "UTC+8" in sent[play.first, "waiting"]["body"]


async def test_a_retry_waits_too(play, sleep, receiver):
    await sleep(play.first, after=1)
    receiver.status = 500
    assert (play.first, "waiting") in await play.deliver()
    receiver.status = 200
    assert (await play.deliver(2 * HOUR)).keys() == {(play.second, "started")}
    assert (play.first, "waiting") in await play.deliver(7.1 * HOUR)


async def test_what_is_stale_by_the_morning_is_dropped(api, play, sleep):
    await sleep(play.first)
    await nudge(api, play)
    await play.deliver()
    await api.post(f"{play.table}/watching", headers=play.people[play.first])
    await play.answer(play.first)
    await api.context.presence.flush()
    await api.context.redis.flushdb()
    assert (await play.deliver(8 * HOUR)).keys() == {(play.second, "waiting")}


@pytest.mark.parametrize("clock_seconds", [None])
async def test_a_vacation_holds_notices_until_it_is_ended(api, play):
    me = play.people[play.first]
    assert (await api.post("/api/me/vacation", json={"days": 7}, headers=me)).is_success
    assert (await play.deliver()).keys() == {(play.second, "started")}
    assert await play.deliver(48 * HOUR) == {}
    await api.delete("/api/me/vacation", headers=me)
    assert (await play.deliver(1)).keys() == {(play.first, "started"), (play.first, "waiting")}
