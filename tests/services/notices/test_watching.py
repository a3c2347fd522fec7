"""Which activity holds a notice back, and for how long."""

from datetime import timedelta
from types import SimpleNamespace

import pytest

from domain.match.times import millis
from tests.support.api import refusal
from tests.support.streams import following
from tests.support.waiting import eventually

DAY = 24 * 3600


async def look(api, play, who):
    response = await api.post(f"{play.table}/watching", headers=play.people[who])
    assert response.status_code == 204, response.text


async def record_outage(api, started, ended):
    query = "insert into outages (started, ended) values (%s, %s)"
    await api.context.db.execute(query, [started, ended])


async def test_a_forgotten_tab_silences_nothing(api, play):
    headers = play.people[play.first]
    async with following(api, SimpleNamespace(path=play.table), headers) as stream:
        await eventually(lambda: stream.events)
        for route in ("", "/events", "/chat", "/since"):
            assert (await api.get(play.table + route, headers=headers)).is_success
        assert {(play.first, "started"), (play.first, "waiting")} <= (await play.deliver()).keys()
        assert (await play.deliver(0.8 * DAY)).keys() == {(play.first, "reminder")}


async def test_a_person_at_the_page_is_told_only_after_they_stop(api, play):
    await look(api, play, play.first)
    assert (await play.deliver()).keys() == {(play.second, "started")}
    for _ in range(3):
        await look(api, play, play.first)
        assert await play.deliver(40) == {}
    assert (await play.deliver(5)).keys() == {(play.first, "waiting")}


@pytest.mark.parametrize(
    ("route", "body"), [("orders/preset", {}), ("chat", {"text": "稍等"})], ids=["orders", "chat"]
)
async def test_acting_at_the_table_holds_a_notice_back(api, play, route, body):
    me = play.people[play.first]
    assert (await api.post(f"{play.table}/{route}", json=body, headers=me)).is_success
    assert (play.first, "waiting") not in await play.deliver(19)
    assert (await play.deliver(1)).keys() == {(play.first, "waiting")}


async def test_an_answer_holds_back_the_notice_of_the_next_move(api, play):
    await play.answer(play.first)
    await play.answer(play.second)
    assert {kind for _, kind in await play.deliver(19)} == {"started"}
    assert {kind for _, kind in await play.deliver(1)} == {"waiting"}


@pytest.mark.parametrize("comes_back", [False, True])
async def test_news_is_dropped_only_if_the_page_was_used_after_it(api, play, clock, comes_back):
    clock.advance(-1)
    await look(api, play, play.second)
    assert (play.second, "started") not in await play.deliver(6)
    if comes_back:
        await look(api, play, play.second)
    assert ((play.second, "started") in await play.deliver(60)) != comes_back


@pytest.mark.parametrize("clock_seconds", [1000])
async def test_a_held_reminder_still_comes_before_the_timeout(api, play):
    await play.deliver()
    await play.deliver(785)
    for _ in range(6):
        await look(api, play, play.first)
        assert await play.deliver(30) == {}
    sent = await play.deliver(10)
    assert sent.keys() == {(play.first, "reminder")}
    assert "20 " in sent[play.first, "reminder"]["body"]


@pytest.mark.parametrize("clock_seconds", [10])
async def test_the_shortest_clock_has_its_reminder_and_time_for_a_retry(api, play, clock, receiver):
    deadline = (await play.deliver())[play.first, "waiting"]["deadline"]
    left = clock().fromisoformat(deadline) - clock()
    assert await play.deliver(left.total_seconds() - 2.5) == {}
    receiver.status = 500
    assert (await play.deliver(0.5)).keys() == {(play.first, "reminder")}
    receiver.status = 200
    assert (await play.deliver(1)).keys() == {(play.first, "reminder")}


async def test_an_outage_moves_the_reminder_and_the_time_left(api, play, clock):
    began = millis(clock())
    await record_outage(api, began, began + 10 * 3600_000)
    waiting = (await play.deliver(10 * 3600))[play.first, "waiting"]
    assert " 24 " in f" {waiting['body']}"
    assert await play.deliver(0.79 * DAY) == {}
    reminder = (await play.deliver(0.02 * DAY))[play.first, "reminder"]
    assert reminder["deadline"] == waiting["deadline"]


async def test_a_reminder_waits_for_an_outage_to_end(api, play, clock):
    began = millis(clock())
    await play.deliver()
    for _ in range(2):
        assert await play.deliver(0.9 * DAY, is_up=False) == {}
    await record_outage(api, began, millis(clock()))
    assert await play.deliver(0.79 * DAY) == {}
    assert (await play.deliver(0.02 * DAY)).keys() == {(play.first, "reminder")}


async def test_the_signal_is_for_the_seated_and_changes_no_view(api, play):
    async def seen():
        everyone = (*play.people.values(), {})
        return [(await api.get(play.table, headers=who)).json() for who in everyone]

    before = await seen()
    await look(api, play, play.first)
    assert await seen() == before
    path = f"{play.table}/watching"
    assert refusal(await api.post(path, headers=await api.player("路人"))) == (403, "not_seated")
    assert (await api.post(path)).status_code == 401


async def test_a_notice_that_goes_out_during_an_outage_names_no_deadline(play):
    waiting = (await play.deliver(3600, is_up=False))[play.first, "waiting"]
    assert waiting["deadline"] is None and "UTC" not in waiting["body"]


@pytest.mark.parametrize("clock_seconds", [100])
async def test_a_reminder_due_as_an_outage_begins_waits_and_tells_the_true_second(api, play, clock):
    before = clock().fromisoformat((await play.deliver())[play.first, "waiting"]["deadline"])
    assert await play.deliver((before - clock()).total_seconds() - 20.5) == {}
    began = millis(clock())
    assert await play.deliver(1, is_up=False) == {}
    await record_outage(api, began, began + 30_000)
    reminder = (await play.deliver(30))[play.first, "reminder"]
    true = before + timedelta(seconds=30)
    assert clock().fromisoformat(reminder["deadline"]) == true
    assert f"{true:%H:%M:%S} UTC" in reminder["body"]
