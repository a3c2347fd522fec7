"""Real matches write the outbox; the tests stand in for the worker by calling `deliver_due`."""

import asyncio

import pytest
from msgspec.structs import replace

from infra import outbox
from services.background import running
from services.notices import jobs, putting_off, sending
from services.worker.jobs import advance
from tests.support.api import bearer
from tests.support.playing import any_answer
from tests.support.processes import serve
from tests.support.waiting import eventually, wait_for

DAY = 24 * 3600


async def queued(api):
    return [kind for (kind,) in await api.context.db.fetch_all("select kind from outbox")]


async def test_a_start_and_a_wait_are_told_once_in_each_players_language(play):
    assert await play.deliver(0) == {}
    sent = await play.deliver()
    assert sent.keys() == {("zh", "started"), ("en", "started"), (play.first, "waiting")}
    assert sent["zh", "started"]["title"] == "对局开始了"
    assert sent["en", "started"]["title"] == "Your match has started"
    waiting = sent[play.first, "waiting"]
    assert waiting["url"] == f"http://shiguan.test{play.table.removeprefix('/api')}"
    assert {"zh": "还剩 23 小时", "en": "23 hours left"}[play.first] in waiting["body"]
    assert await play.deliver(3600) == {}


async def test_a_notice_does_not_depend_on_the_seat_role_or_hand(api, play):
    await api.context.db.execute("update notice_channels set language = 'en'")
    sent = await play.deliver()
    one, other = ({**sent[who, "started"], "id": None} for who in ("zh", "en"))
    assert one == other
    assert sent[play.first, "waiting"].keys() == {*one}
    assert sent[play.first, "waiting"]["body"].startswith(f"{one['body']} 23 hours left, until ")


async def test_a_reminder_comes_at_four_fifths_of_the_clock(play):
    await play.deliver()
    assert await play.deliver(0.79 * DAY) == {}
    assert (await play.deliver(0.02 * DAY)).keys() == {(play.first, "reminder")}


async def test_nothing_is_sent_for_an_answered_prompt(api, play):
    await play.answer(play.first)
    sent = (await play.deliver()).keys() | (await play.deliver(0.9 * DAY)).keys()
    about_prompts = {each for each in sent if each[1] != "started"}
    assert about_prompts == {(play.second, "waiting"), (play.second, "reminder")}
    assert await queued(api) == []


async def test_the_end_is_told_with_the_result(api, play):
    await api.post(f"{play.table}/concede", headers=play.people["zh"])
    me = play.people["en"]
    while (view := (await api.get(play.table, headers=me)).json())["status"] != "finished":
        if view["prompt"]:
            await play.answer("en")
        else:
            await advance(api.context, view["id"])
    sent = await play.deliver()
    assert sent.keys() == {("en", "ended")}
    won = "You won." if view["you"] in view["winners"] else "You lost."
    assert sent["en", "ended"]["body"].endswith(won if view["result"] == "victory" else "won.")


async def test_a_pause_moves_the_reminder(api, play):
    await play.deliver()
    await api.post(f"{play.table}/proposal", json={"kind": "pause"}, headers=play.people["zh"])
    await api.post(f"{play.table}/vote", json={"agree": True}, headers=play.people["en"])
    assert await play.deliver(0.9 * DAY) == {}
    await api.post(f"{play.table}/resume", headers=play.people["zh"])
    assert (await play.deliver(0.7 * DAY)).keys() == {(play.first, "waiting")}
    assert (await play.deliver(0.2 * DAY)).keys() == {(play.first, "reminder")}


async def test_only_the_chosen_kinds_go_to_a_channel_that_still_exists(api, play):
    for who, method in ((play.first, "PATCH"), (play.second, "DELETE")):
        me = play.people[who]
        (channel,) = (await api.get("/api/me/notices", headers=me)).json()["channels"]
        path = f"/api/me/notices/{channel['id']}"
        await api.request(method, path, json={"kinds": ["waiting"]}, headers=me)
    assert (await play.deliver()).keys() == {(play.first, "waiting")}


async def test_a_failed_notice_is_retried_ever_later_under_the_same_id(api, play, receiver):
    receiver.status = 500
    failed = await play.deliver()
    for pause in (30, 60, 120):
        assert await play.deliver(pause - 1) == {}
        assert (await play.deliver(6)).keys() == failed.keys()
    receiver.status = 200
    sent = await play.deliver(245)
    assert {n["id"] for n in sent.values()} == {n["id"] for n in failed.values()}
    assert await queued(api) == ["reminder"]


async def test_a_notice_is_given_up_in_the_end(api, play, receiver, monkeypatch):
    monkeypatch.setattr(putting_off, "MAX_ATTEMPTS", 2)
    receiver.status = 500
    assert [len(await play.deliver(600)) for _ in range(3)] == [3, 3, 0]
    assert await queued(api) == ["reminder"]


async def test_racing_workers_send_each_notice_once(api, play, clock, receiver):
    clock.advance(5)
    await asyncio.gather(*(jobs.deliver_due(api.context) for _ in range(4)))
    assert len(receiver.requests) == 3


async def test_a_dead_workers_notices_are_taken_over(api, play, clock):
    assert len(await outbox.claim(api.context.db, clock(), clock() + jobs.LEASE, 10)) == 3
    assert await play.deliver() == {}
    assert len(await play.deliver(jobs.LEASE.total_seconds())) == 3


async def test_a_hanging_receiver_delays_no_answer(api, play, receiver, monkeypatch):
    monkeypatch.setattr(sending, "PATIENCE_SECONDS", 3600)
    receiver.answering.clear()
    delivering = asyncio.create_task(play.deliver())
    await eventually(lambda: len(receiver.requests) == 3)
    await play.answer(play.first)
    assert not delivering.done()
    receiver.answering.set()
    await delivering


async def test_a_hanging_receiver_delays_no_later_notice(api, play, receiver, clock, monkeypatch):
    monkeypatch.setattr(jobs, "POLL_SECONDS", 0.05)
    monkeypatch.setattr(sending, "PATIENCE_SECONDS", 3600)
    receiver.answering.clear()
    clock.advance(5)
    async with running(jobs.keep_delivering(api.context)):
        await eventually(lambda: len(receiver.requests) == 3)
        await play.answer(play.first)
        clock.advance(5)
        await eventually(lambda: len(receiver.requests) == 4)
        assert receiver.requests[-1].path == f"/{play.second}"
        receiver.answering.set()


def test_a_running_server_sends_e_mail_by_itself(settings, mailbox):
    settings = replace(
        settings, notice_allow=(f"mailto://{mailbox.address}",), public_url="https://sgs.test"
    )
    with serve(settings) as server, server.client() as client:
        client.headers.update(bearer(client.post("/api/players", json={"name": "阿青"})))
        url = f"mailto://{mailbox.address}?from=shiguan@home.test&to=qing@home.test"
        client.post("/api/me/notices", json={"url": url, "language": "zh", "kinds": ["waiting"]})
        match = client.post("/api/matches", json={"game": "identity", "seats": 2, "bots": 1}).json()
        (message,) = wait_for(lambda: mailbox.messages, "the e-mail")
    assert message["Subject"] == "轮到你了"
    text = message.get_body(("plain",)).get_content()
    assert f"https://sgs.test/matches/{match['id']}" in text and match["invite"] not in text


@pytest.mark.parametrize(
    ("game", "seats", "task"), [("one_on_one", 2, "draft"), ("landlord", 3, "bid")]
)
async def test_a_notice_says_when_it_is_time_to_bid_or_draft(api, play, game, seats, task):
    await play.deliver()
    third = [await api.player("阿红")][: seats - 2]
    await api.context.db.execute("update notice_channels set language = 'en'")
    people = [*play.people.values(), *third]
    table = await api.table(*people, game=game)
    if third and (prompt := (await api.get(table, headers=third[0])).json()["prompt"]):
        await api.post(f"{table}/answers", json=any_answer(prompt), headers=third[0])
    sent = await play.deliver()
    (waiting,) = [notice for (_, kind), notice in sent.items() if kind == "waiting"]
    assert waiting["body"] == f"{sent['en', 'started']['body']} It is your turn to {task}."
