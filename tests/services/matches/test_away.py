"""Quiet hours, vacations, autopilot, substitutes and a table's terms, through the API."""

import asyncio
from datetime import timedelta

import pytest

from domain.match.times import iso, millis
from services.players import rest
from tests.support.api import refusal
from tests.support.playing import Party, any_answer, sweep, tick

NIGHT_IN_SHANGHAI = {"timezone": "Asia/Shanghai", "quiet_hours": {"from": "23:00", "to": "08:00"}}
HOUR = 3600


def after(clock, **time):
    return iso(millis(clock() + timedelta(**time)))


async def test_hours_are_kept_as_people_type_them_and_changed_one_at_a_time(api):
    me = await api.player("阿青", timezone="Europe/Berlin")

    async def change(**body):
        changed = (await api.patch("/api/me", json=body, headers=me)).json()
        assert changed == (await api.get("/api/me", headers=me)).json()
        return changed["timezone"], changed["quiet_hours"]

    hours = {"from": "00:00", "to": "07:30"}
    assert await change(quiet_hours={"from": "24:00", "to": " ７：30"}) == ("Europe/Berlin", hours)
    assert await change(timezone="america/new york") == ("America/New_York", hours)
    assert await change(name="阿红") == ("America/New_York", hours)
    assert await change(quiet_hours=None) == ("America/New_York", None)
    stranger = await api.player("Ann", timezone="Mars/Olympus")
    assert (await api.get("/api/me", headers=stranger)).json()["timezone"] is None


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"timezone": "UTC+8"}, "unknown_zone"),
        ({"timezone": "../zoneinfo/UTC"}, "unknown_zone"),
        ({"quiet_hours": {"from": "25:00", "to": "08:00"}}, "not_a_time_of_day"),
        ({"quiet_hours": {"from": "08:00", "to": "08:00"}}, "quiet_hours_out_of_range"),
        ({"quiet_hours": {"from": "20:00", "to": "08:01"}}, "quiet_hours_out_of_range"),
    ],
)
async def test_bad_hours_name_their_cause_and_change_nothing(api, body, cause):
    me = await api.player("阿青")
    refused = await api.patch("/api/me", json=body | {"name": "阿红"}, headers=me)
    assert (refused.status_code, refused.json()["cause"]["code"]) == (422, cause)
    assert (await api.get("/api/me", headers=me)).json()["name"] == "阿青"


async def test_hours_reach_a_table_at_joining_and_in_play_but_move_no_running_clock(api, clock):
    early, late = await api.player("early"), await api.player("late")
    await api.patch("/api/me", json=NIGHT_IN_SHANGHAI, headers=early)
    party = Party(api, await api.table(early, late, clock_seconds=4 * HOUR), [early, late])
    await api.patch("/api/me", json=NIGHT_IN_SHANGHAI, headers=late)
    person, prompt = await party.awaited()
    # It is eight in the evening there.
    assert prompt["deadline"] == after(clock, hours=13 if person is early else 4)
    await party.post(person, "/answers", any_answer(prompt))
    assert (await party.awaited())[1]["deadline"] == after(clock, hours=13)


async def test_the_worker_carries_a_change_whose_request_was_cut_short(api, clock, monkeypatch):
    party = await Party.seated(api, clock_seconds=HOUR, vacation_days=2)
    person, prompt = await party.awaited()
    with monkeypatch.context() as patched:
        patched.setattr(rest, "_tell_tables", lambda *_: asyncio.sleep(0))
        await api.post("/api/me/vacation", json={"days": 5}, headers=person)
    assert (await party.get(person))["prompt"] == prompt
    clock.advance(rest.SECOND_LOOK.seconds)
    await rest.tell_tables_due(api.context)
    assert (await party.get(person))["prompt"]["deadline"] == after(clock, hours=49, seconds=-10)
    assert await api.context.db.fetch_all("select from players where rest_due_at is not null") == []


async def test_the_bank_gives_back_whole_days_and_refills_after_a_year(api, clock):
    me = await api.player("阿青")

    async def go(days):
        return await api.post("/api/me/vacation", json={"days": days}, headers=me)

    assert (await go(10)).json()["vacation"] == {"until": after(clock, days=10), "days_left": 11}
    assert refusal(await go(1)) == (409, "on_vacation")
    clock.advance(days=2, hours=1)
    back = await api.delete("/api/me/vacation", headers=me)
    assert back.json()["vacation"] == {"until": None, "days_left": 18}
    assert [(await go(days)).json()["cause"]["code"] for days in (0, 19)] == [
        "vacation_too_short",
        "too_few_vacation_days",
    ]
    clock.advance(days=363)
    assert (await go(21)).json()["vacation"]["days_left"] == 0


async def test_a_match_on_autopilot_waits_for_playback_only_while_its_table_is_open(api, clock):
    party = await Party.seated(api, 1, bots=4, game="soul_sync", seats=5, clock_seconds=60)
    (me,) = party.people
    await party.post(me, "/open")
    view = (await party.post(me, "/autopilot")).json()
    assert view["room"]["members"][view["you"] - 1]["autopilot"]
    for _ in range(3):
        clock.advance(1)
        await tick(api.context)
    assert (await party.post(me, "/return")).json()["status"] == "playing"
    await party.post(me, "/autopilot")
    await api.delete(f"{party.path}/open", headers=me)
    clock.advance(30)
    await tick(api.context)
    assert (await party.get())["status"] == "finished"


async def test_of_two_who_race_for_a_seat_one_gets_it_and_the_lists_follow(api):
    party = await Party.seated(api, 3)
    person, prompt = await party.awaited()
    seat = (await party.get(person))["you"]
    invite = (await party.post(person, "/substitutes", {"seat": seat})).json()
    other = next(each for each in party.people if each is not person)
    assert refusal(await party.post(other, "/join", invite)) == (403, "seen_other_seat")
    assert (await party.post(person, "/substitutes", {"seat": 9})).status_code == 422

    rivals = [await api.player(name) for name in ("a", "b")]
    body = invite | {"share": "ab" * 32}
    replies = await asyncio.gather(*(party.post(each, "/join", body) for each in rivals))
    assert sorted(reply.status_code for reply in replies) == [200, 403]
    winner = rivals[replies[1].is_success]
    assert (await party.get(winner))["prompt"] == prompt
    assert await party.get(person) == await party.get()
    for who, count in ((person, 0), (winner, 1)):
        assert len((await api.get("/api/me/pending", headers=who)).json()["matches"]) == count
    assert refusal(await party.post(person, "/answers", any_answer(prompt))) == (403, "not_seated")
    seated = "select count(*) from players where seated"
    assert await api.context.db.fetch_one(seated) == (4,)


async def test_a_match_that_is_called_off_is_unrated_and_passes_its_audit(api):
    party = await Party.seated(api, 2)
    await party.post(party.people[0], "/proposal", {"kind": "end"})
    view = (await party.post(party.people[1], "/vote", {"agree": True})).json()
    assert (view["status"], view["result"], view["room"]["rated"]) == ("finished", "aborted", False)
    report = await party.get(route="/audit")
    assert (report["ok"], report["dissolved"]) == (True, "vote")


async def test_an_organisers_table_starts_at_its_time_with_those_who_were_invited(api, clock):
    organiser, friend = await api.player("organiser"), await api.player("Friend")
    terms = {"name": " 周五  之夜 ", "starts_at": after(clock, days=20), "invited": ["friend"]}
    party = Party(api, await api.table(organiser, seats=3, sit=False, **terms), [friend])
    assert refusal(await party.post(await api.player("stranger"), "/join")) == (403, "wrong_invite")
    assert (await party.post(friend, "/join")).json()["room"]["name"] == "周五 之夜"
    clock.advance(days=20)
    await api.context.uptime.beat()
    await sweep(api.context)
    view = await party.get(organiser)
    assert (view["status"], view["you"], view["room"]["hosting"]) == ("playing", None, True)


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"name": "x" * 61}, "bad_table_name"),
        ({"name": "a\u202eb"}, "bad_table_name"),
        ({"starts_at": "2029-12-31T00:00:00Z"}, "start_out_of_range"),
        ({"starts_at": "2031-01-01T00:00:00+08:00"}, "start_out_of_range"),
        ({"invited": ["nobody"]}, "invited_unknown"),
        ({"invited": ["me"] * 31}, "too_many_invited"),
        ({"watchers": "club"}, "watchers_need_club"),
        ({"watchers": "players", "public": True}, "public_table_is_open"),
        ({"vacation_days": 22}, "vacation_days_out_of_range"),
    ],
)
async def test_bad_terms_name_their_cause(api, terms, cause):
    body = {"game": "identity", "seats": 5, **terms}
    refused = await api.post("/api/matches", json=body, headers=await api.player("me"))
    assert (refused.status_code, refused.json()["cause"]["code"]) == (422, cause)
