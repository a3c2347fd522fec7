import asyncio

import pytest
from msgspec.structs import replace

from domain.kernel.errors import BadInput
from infra import event_store
from services.matches import tables
from services.matches.decks import MAX_DECK_BYTES, operators_deck
from tests.support.api import open_api, refusal
from tests.support.playing import Party
from tests.support.racing import overtake


async def listed(api, route, person=None):
    return (await api.get(route, headers=person)).json()["matches"]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"game": "identty"}, "identity"),
        ({"seats": 11}, "10"),
        ({"bots": 4}, "bots"),
        ({"bots": -1}, "bots"),
        ({"bot_kind": "basik"}, "basic"),
        ({"clock_seconds": 5}, "clock_seconds"),
        ({"clock_seconds": 60, "response_seconds": 90}, "response_seconds"),
        ({"options": {"rules": "primmer"}}, "primer"),
        ({"options": {"seed": 1}}, "seed"),
    ],
)
async def test_a_table_that_cannot_be_is_refused_with_its_cause(api, fields, cause):
    body = {"game": "identity", "seats": 3, **fields}
    response = await api.post("/api/matches", json=body, headers=await api.player("host"))
    assert refusal(response) == (422, "bad_input")
    assert cause in response.json()["detail"]
    assert await api.context.db.fetch_one("select count(*) from matches") == (0,)


async def test_a_misspelt_field_is_refused_rather_than_given_its_default(api):
    party = await Party.seated(api, 1, seats=3, hold=True)
    stored = await party.stored()
    for path, body, misspelt in [
        ("/api/players", {"name": "Ann"}, "pasword"),
        ("/api/matches", {"game": "identity", "seats": 3}, "clock"),
        (f"{party.path}/bots", {}, "cuont"),
        (f"{party.path}/ready", {}, "redy"),
        (f"{party.path}/proposal", {"kind": "clock"}, "seconds"),
    ]:
        reply = await api.post(path, json=body | {misspelt: 60}, headers=party.people[0])
        assert refusal(reply) == (422, "invalid_request")
        assert f"`{misspelt}`" in reply.json()["detail"]
    assert await party.stored() == stored


async def test_only_open_public_tables_are_listed_to_strangers(api):
    private = await Party.seated(api, 1, seats=3)
    public = await Party.seated(api, 1, seats=2, public=True)
    assert [table["id"] for table in await listed(api, "/api/matches")] == [public.id]
    assert await listed(api, "/api/matches?game=soul_sync") == []
    assert [t["id"] for t in await listed(api, "/api/me/matches", *private.people)] == [private.id]
    assert refusal(await private.post(*public.people, "/join")) == (403, "wrong_invite")
    assert (await public.post(*private.people, "/join")).json()["status"] == "playing"
    assert await listed(api, "/api/matches") == []


async def test_of_people_racing_for_the_last_seat_one_gets_it(api):
    party = await Party.seated(api, 1, seats=2, public=True)
    rivals = [await api.player(f"rival {number}") for number in range(4)]
    replies = await asyncio.gather(*(party.post(rival, "/join") for rival in rivals))
    assert sorted(reply.status_code for reply in replies) == [200, 409, 409, 409]


async def test_the_lobby_routes(api):
    party = await Party.seated(api, 3, seats=4, hold=True)
    host, guest, unwanted = party.people
    assert refusal(await party.post(guest, "/cancel")) == (403, "not_host")
    await api.delete(f"{party.path}/members/3", headers=host)
    assert await listed(api, "/api/me/matches", unwanted) == []
    await party.post(host, "/bots", {"kind": "random"})
    room = (await party.post(guest, "/ready")).json()["room"]
    assert [(member["ready"], member["bot"]) for member in room["members"]] == [
        *((False, None), (True, None), (False, "random"), (False, "random"))
    ]
    assert (await party.post(host, "/start")).json()["status"] == "playing"

    party = await Party.seated(api, 2, seats=4)
    assert (await party.post(party.people[0], "/leave")).json()["you"] is None
    assert (await party.post(party.people[1], "/cancel")).json()["result"] == "cancelled"
    assert await listed(api, "/api/me/matches", party.people[1]) == []


async def test_pending_lists_what_waits_for_me_nearest_deadline_first(api):
    me, ids = await api.player("me"), {}
    for seconds in (None, 86400, 3600):
        party = Party(api, await api.table(me, seats=3, bots=2, clock_seconds=seconds), [me])
        _, prompt = await party.awaited()
        ids[seconds] = (party.id, prompt["deadline"])
    await api.table(me, seats=3)
    pending = await listed(api, "/api/me/pending", me)
    assert [(m["id"], m["deadline"]) for m in pending] == [ids[3600], ids[86400], ids[None]]
    assert [m["waiting"] for m in await listed(api, "/api/me/matches", me)] == [*[True] * 3, False]
    await party.post(me, "/concede")
    assert len(await listed(api, "/api/me/pending", me)) == 2


async def test_the_slow_play_routes(api):
    party = await Party.seated(api, clock_seconds=60)
    one, two = party.people
    await party.post(one, "/orders/preset")
    await party.post(one, "/orders", {"wants": "dodge", "action": "pass"})
    guesses = {"guesses": [{"seat": 2, "role": "rebel"}]}
    room = (await api.put(f"{party.path}/guesses", json=guesses, headers=one)).json()["room"]
    assert room["orders"]["rules"][0] == {"wants": "dodge", "action": "pass"}
    assert room["orders"]["outside_turn"] != "ask" and room["guesses"] == guesses["guesses"]
    assert (await api.put(f"{party.path}/orders", json={}, headers=one)).json()["room"][
        "orders"
    ] == {}

    assert refusal(await party.post(two, "/vote", {"agree": True})) == (409, "no_proposal")
    await party.post(one, "/proposal", {"kind": "clock", "clock_seconds": 86400})
    assert (await party.post(two, "/vote", {"agree": True})).json()["room"][
        "clock_seconds"
    ] == 86400
    await party.post(one, "/proposal", {"kind": "pause"})
    assert (await party.post(two, "/vote", {"agree": True})).json()["room"]["paused"]
    assert not (await party.post(two, "/resume")).json()["room"]["paused"]
    assert (await party.post(two, "/return")).status_code == 200
    recap = await party.get(two, "/since")
    assert recap["after"] + recap["events"] == (await party.get(two))["seq"]


async def test_players_who_ask_for_a_rematch_at_once_meet_at_one_table(api):
    party = await Party.seated(api, bots=1, bot_kind="basic", clock_seconds=45)
    assert refusal(await party.post(party.people[0], "/rematch")) == (409, "not_finished")
    await party.give_up()
    assert await party.get(party.people[0], "/rematch") == {"id": None}
    replies = await asyncio.gather(*(party.post(p, "/rematch") for p in party.people * 2))
    (next_id,) = {reply.json()["id"] for reply in replies}
    view = (await api.get(f"/api/matches/{next_id}")).json()
    assert (view["status"], view["room"]["clock_seconds"]) == ("playing", 45)
    assert [member["bot"] for member in view["room"]["members"] if member["bot"]] == ["basic"]


async def test_a_slow_request_finds_the_rematch_that_started_meanwhile(api, monkeypatch):
    party = await Party.seated(api)
    await party.give_up()
    started = []

    async def all_sit_down():
        started.extend([(await party.post(p, "/rematch")).json()["id"] for p in party.people])

    overtake(monkeypatch, event_store, "create", all_sit_down)
    slow = (await party.post(party.people[0], "/rematch")).json()["id"]
    assert started == [slow, slow]
    assert [m["id"] for m in await listed(api, "/api/me/matches", party.people[0])] == [slow]


@pytest.mark.parametrize(
    ("hold", "route", "status"),
    [(False, "cancel", "finished"), (False, "bots", "playing"), (True, "bots", "open")],
)
async def test_a_rematch_that_closes_or_fills_as_one_joins_gives_way_to_a_new_table(
    api, monkeypatch, hold, route, status
):
    party = await Party.seated(api, hold=hold)
    if hold:
        for person in party.people:
            await party.post(person, "/ready", {"ready": True})
    await party.give_up()
    host, guest = party.people
    first = f"/api/matches/{(await party.post(host, '/rematch')).json()['id']}"
    overtake(
        monkeypatch, tables, "change", lambda: api.post(f"{first}/{route}", json={}, headers=host)
    )
    reply = await party.post(guest, "/rematch")
    assert reply.is_success, reply.text
    assert (await api.get(first)).json()["status"] == status
    assert not first.endswith(reply.json()["id"])
    (table,) = await listed(api, "/api/me/matches", guest)
    assert (table["id"], table["status"]) == (reply.json()["id"], "open")


async def test_a_player_has_only_so_many_unfinished_matches(settings, monkeypatch):
    monkeypatch.setattr(tables, "MAX_UNFINISHED_MATCHES", 2)
    async with open_api(replace(settings, rate_limits=True)) as api:
        me, body = await api.player("me"), {"game": "identity", "seats": 2}
        replies = await asyncio.gather(
            *(api.post("/api/matches", json=body, headers=me) for _ in range(4))
        )
        assert sorted(reply.status_code for reply in replies) == [201, 201, 429, 429]
        other = await Party.seated(api, 1, seats=2, public=True)
        assert refusal(await other.post(me, "/join")) == (429, "too_many_matches")
        mine = (await listed(api, "/api/me/matches", me))[0]["id"]
        await api.post(f"/api/matches/{mine}/leave", headers=me)
        assert (await other.post(me, "/join")).status_code == 200


async def test_an_operators_deck_goes_through_the_game(settings, tmp_path):
    (tmp_path / "soul_sync.toml").write_text("not = [toml")
    async with open_api(replace(settings, decks_folder=str(tmp_path))) as api:
        me = await api.player("me")
        response = await api.post(
            "/api/matches", json={"game": "soul_sync", "seats": 2}, headers=me
        )
        assert refusal(response) == (422, "bad_input")
        assert await api.table(me, seats=2)


def test_a_deck_file_is_read_as_editors_save_it(tmp_path):
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "gbk"):
        (tmp_path / "g.toml").write_text("# 牌", encoding=encoding)
        assert operators_deck(str(tmp_path), "g") == "# 牌"
    for data, cause in ((b"# \xff", "UTF-8"), (b" " * (MAX_DECK_BYTES + 1), "larger")):
        (tmp_path / "g.toml").write_bytes(data)
        with pytest.raises(BadInput, match=cause):
            operators_deck(str(tmp_path), "g")
