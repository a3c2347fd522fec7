"""Who may see a table, on every route, and what a substitution does to streams and chats."""

from collections import Counter
from datetime import timedelta

import pytest

from infra import clubs, match_heads
from tests.support.api import open_api, refusal
from tests.support.playing import Party
from tests.support.routes import addresses, reader_of
from tests.support.streams import following
from tests.support.waiting import eventually


async def club_of(api, organiser, *members):
    club = (await api.post("/api/clubs", json={"name": "竹林"}, headers=organiser)).json()
    for member in members:
        path = f"/api/clubs/{club['id']}/join"
        assert (await api.post(path, json={"invite": club["invite"]}, headers=member)).is_success
    return club["id"]


async def people_named(api, names):
    return [await api.player(name) for name in names]


async def sees(api, path, who, **query):
    response = await api.get(path, headers=who, params=query)
    assert response.is_success or refusal(response) == (403, "not_a_watcher")
    return response.is_success


async def hand_over(party, owner, substitute):
    seat = (await party.get(owner))["you"]
    offer = (await party.post(owner, "/substitutes", {"seat": seat})).json()
    assert (await party.post(substitute, "/join", offer)).json()["you"] == seat


@pytest.mark.parametrize("seats", [2, 3], ids=["playing", "open"])
async def test_every_route_and_page_of_a_closed_table_refuses_a_stranger(api, seats):
    party = await Party.seated(api, seats=seats, watchers="players", name="密谈")
    stranger, tried = await api.player("路人"), set()
    async with reader_of(api.app) as client:
        for method, address in addresses(api.app, party.id, "路人"):
            if not address.removeprefix("/api").startswith(f"/matches/{party.id}"):
                continue
            tried.add(address)
            for who in (stranger, {}):
                reply = await client.request(
                    method, address, headers=who, json={}, params={"invite": "0" * 24}
                )
                if address.endswith("/join"):
                    assert refusal(reply)[1] == ("wrong_invite" if who else "unauthenticated")
                else:
                    assert refusal(reply) == (403, "not_a_watcher"), address
    assert {f"{party.path}/stream", f"{party.path}/answers", f"/matches/{party.id}"} <= tried
    page = await api.get(f"/matches/{party.id}", headers={"Accept": "text/html"})
    assert page.status_code == 403 and "og:title" not in page.text and "密谈" not in page.text


@pytest.mark.parametrize(("watchers", "members_watch"), [(None, True), ("players", False)])
async def test_whoever_could_sit_down_sees_the_table_and_then_its_terms_decide(
    api, settings, clock, watchers, members_watch
):
    boss, maker, member, invited, one, two, stranger = await people_named(api, "甲乙丙丁戊己庚")
    club = await club_of(api, boss, maker, member)
    body = {"game": "identity", "seats": 2, "club": club, "sit": False, "invited": ["丁"]}
    made = (
        await api.post("/api/matches", json=body | {"watchers": watchers}, headers=maker)
    ).json()
    party = Party(api, f"/api/matches/{made['id']}", [one, two])
    everyone = (boss, maker, invited, member, stranger, None)

    async def who_sees(server=api, **query):
        return [await sees(server, party.path, who, **query) for who in everyone]

    assert await who_sees() == [True, True, True, True, False, False]
    assert all(await who_sees(invite=made["invite"]))
    for person in party.people:
        await party.post(person, "/join", {"invite": made["invite"]})
    in_play = [True, True, True, members_watch, False, False]
    assert await who_sees() == await who_sees(invite=made["invite"]) == in_play
    async with open_api(settings, now=clock) as cold:
        assert await who_sees(cold) == in_play

    seat = (await party.get(one))["you"]
    offer = (await party.post(one, "/substitutes", {"seat": seat})).json()
    assert all(await who_sees(**offer))
    await api.delete(f"{party.path}/substitutes/{seat}", headers=one)
    assert await who_sees(**offer) == in_play

    said = (await party.post(one, "/chat", {"text": "家常话"})).json()
    prying = {"reason": "to get a copy", "match": party.id, "message": said["id"]}
    reported = await api.post("/api/reports", json=prying, headers=stranger)
    assert refusal(reported) == (403, "not_a_watcher")
    await party.give_up()
    assert all(await who_sees())
    assert [bool((await party.get(who, "/chat"))["messages"]) for who in everyone] == in_play
    remark = await party.post(stranger, "/chat/spectators", {"text": "hi"})
    assert refusal(remark) == (403, "not_a_spectator")


async def test_a_stream_ends_when_its_reader_may_watch_no_more(api):
    host, guest, member = await people_named(api, "甲乙丙")
    club = await club_of(api, host, member)
    party = Party(api, await api.table(host, seats=2, club=club), [host, guest])
    invite = (await party.get(host))["room"]["invite"]
    async with (
        following(api, party, None, f"invite={invite}") as onlooker,
        following(api, party, member) as clubmate,
    ):
        await party.post(guest, "/join", {"invite": invite})
        await clubmate.reaches(party, member)
        await eventually(onlooker.task.done)
        assert "started" not in onlooker.text

        member_id = (await api.get("/api/me", headers=member)).json()["id"]
        async with api.context.db.transaction() as connection:
            await clubs.remove_member(connection, club, member_id)
        await eventually(clubmate.task.done)
    assert not await sees(api, party.path, member)


async def test_a_substitution_ends_both_streams_before_any_later_event(api, settings, clock):
    party = await Party.seated(api, 2)
    former, substitute = party.people[0], await api.player("替补")
    async with (
        open_api(settings, now=clock) as elsewhere,
        following(api, party, former) as near,
        following(elsewhere, party, former) as far,
        following(elsewhere, party, substitute) as newcomer,
    ):
        streams = ((near, former), (far, former), (newcomer, substitute))
        seat = (await party.get(former))["you"]
        offer = (await party.post(former, "/substitutes", {"seat": seat})).json()
        for stream, person in streams:
            await stream.reaches(party, person)
        before = [stream.events for stream, _ in streams]
        await party.post(substitute, "/join", offer)
        party.people[0] = substitute
        await party.play(answers=4)
        for stream, _ in streams:
            await eventually(stream.task.done)
            assert stream.text.endswith("event: reseated\ndata: {}\n\n")
        assert [stream.events for stream, _ in streams] == before
    async with following(api, party, former) as again:
        await again.reaches(party)
        assert again.events == (await party.get(None, "/events"))["events"]


async def test_a_former_holder_is_silent_until_the_end_and_the_pair_starts_afresh(api):
    party = await Party.seated(api, 2, game="doubles", bots=2, together=True, watchers="players")
    (former, partner), substitute = party.people, await api.player("替补")
    await party.post(former, "/chat/partner", {"text": "旧话"})
    await hand_over(party, former, substitute)
    await party.post(partner, "/chat/partner", {"text": "新话"})
    for who, heard in ((former, []), (substitute, ["新话"]), (partner, ["新话"])):
        assert [each["text"] for each in (await party.get(who, "/chat"))["messages"]] == heard
    for route in ("/chat", "/chat/partner", "/chat/spectators"):
        assert (await party.post(former, route, {"text": "我有桃"})).status_code == 403

    party.people[0] = substitute
    await party.give_up()
    assert (await party.post(former, "/chat", {"text": "辛苦了"})).status_code == 201
    assert [each["text"] for each in (await party.get(former, "/chat"))["messages"]] == ["辛苦了"]


async def listed(api, path, who=None, field="name"):
    return [each[field] for each in (await api.get(path, headers=who)).json()["matches"]]


async def test_running_public_matches_are_listed_by_age_if_anyone_may_watch(api, clock):
    host, guest = await people_named(api, "甲乙")
    club, paths = await club_of(api, host), {}
    for name, terms in {
        "old": {"public": True, "rated": False},
        "private": {},
        "club's": {"club": club, "watchers": "anyone"},
        "open": {"public": True, "seats": 3},
        "new": {"public": True},
    }.items():
        clock.advance(seconds=1)
        paths[name] = await api.table(host, guest, name=name, **terms)
    playing = "/api/matches?status=playing"
    before = (await api.get(playing)).content
    await Party(api, paths["old"], [host, guest]).play(answers=2)
    assert (await api.get(playing)).content == before
    assert await listed(api, playing) == ["new", "old"]
    assert await listed(api, playing, None, "rated") == [True, False]
    assert not any(await listed(api, "/api/me/matches", guest, "club"))
    assert {"id": club, "name": "竹林"} in await listed(api, "/api/me/matches", host, "club")
    assert await listed(api, "/api/matches") == ["open"]


async def test_an_invitation_is_listed_until_it_is_answered_or_the_table_starts(api, clock):
    maker, one, two, three, stranger = await people_named(api, "甲乙丙丁戊")
    starts_at = (clock() + timedelta(days=1)).isoformat()
    terms = {"sit": False, "invited": ["乙", "丙", "丁"], "starts_at": starts_at}
    party = Party(api, await api.table(maker, seats=2, name="周末局", **terms), [])
    assert await listed(api, "/api/me/invitations", one, "invited_by") == ["甲"]
    await party.post(one, "/join")
    await api.delete(f"/api/me/invitations/{party.id}", headers=two)
    shown = [await listed(api, "/api/me/invitations", who) for who in (one, two, three)]
    assert shown == [[], [], ["周末局"]]
    guests = await party.get(three, "/invitations")
    assert [(each["name"], each["answer"]) for each in guests["invited"]] == [
        *(("乙", "seated"), ("丙", "declined"), ("丁", None))
    ]
    assert (guests["may_join"], guests["organiser"]) == (True, "甲")
    nothing = {"may_join": False, "organiser": None, "club": None, "invited": []}
    assert await party.get(stranger, "/invitations") == nothing

    await party.post(maker, "/bots")
    assert (await party.post(maker, "/start")).json()["status"] == "playing"
    assert await listed(api, "/api/me/invitations", three) == []
    assert await listed(api, "/api/me/matches", maker, "organising") == [True]
    maker_id = (await api.get("/api/me", headers=maker)).json()["id"]
    assert await match_heads.count_unfinished(api.context.db, maker_id) == 1


async def test_strangers_cannot_flood_a_list_of_invitations_or_crowd_out_a_clubmate(api):
    victim, friend, *strangers = await people_named(api, "甲乙丙丁戊己庚辛壬")
    await club_of(api, friend, victim)
    for maker in (*strangers, friend):
        for _ in range(4):
            await api.table(maker, seats=2, invited=["甲"])
    senders = Counter(await listed(api, "/api/me/invitations", victim, "invited_by"))
    assert senders == {**dict.fromkeys("丙丁戊己庚辛", 3), "壬": 2, "乙": 4}
    await api.put("/api/me/mutes/丙", headers=victim)
    assert "丙" not in await listed(api, "/api/me/invitations", victim, "invited_by")
