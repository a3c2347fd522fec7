import pytest
from msgspec.structs import replace

from domain.audit.audit import audit
from domain.match.deleted import DELETED_NAME
from domain.replay.reader import read_replay
from projections.projector import rebuild
from services import rates
from services.history.jobs import project_due
from services.players import deletion
from tests.support.admins import PASSWORD, id_of
from tests.support.api import open_api, refusal
from tests.support.playing import Party
from tests.support.routes import addresses, reader_of

NAME = "Zyzzyva"


async def delete(api, player, body=None):
    return await api.request("DELETE", "/api/me", json=body, headers=player)


async def party_of(api, *people, **fields):
    return Party(api, await api.table(*people, public=True, **fields), people)


async def names_at(party):
    return [(each["name"], each["conceded"]) for each in (await party.get())["room"]["members"]]


async def projected_rows(api):
    tables = ("history_matches", "history_seats", "ratings")
    query = "select each::text from {} each order by 1"
    return [await api.context.db.fetch_all(query.format(table)) for table in tables]


@pytest.mark.parametrize("body", [None, {}])
async def test_a_guest_needs_no_password_and_their_token_stops_at_once(api, body):
    guest = await api.player(NAME)
    assert (await api.get("/api/me", headers=guest)).is_success
    assert (await delete(api, guest, body)).status_code == 204
    assert refusal(await api.get("/api/me", headers=guest)) == (401, "unauthenticated")


async def test_a_password_is_needed_and_cannot_be_guessed_for_long(settings, monkeypatch):
    monkeypatch.setattr(rates, "PASSWORD_TRIES", rates.Rate("password tries", 2, 600))
    async with open_api(replace(settings, rate_limits=True)) as api:
        me = await api.player(NAME, password=PASSWORD)
        for body in (None, {"password": "a guess"}):
            assert refusal(await delete(api, me, body)) == (403, "wrong_password")
        assert refusal(await delete(api, me, {"password": PASSWORD})) == (429, "rate_limited")
        assert (await api.get("/api/me", headers=me)).is_success


async def test_only_replay_files_keep_the_name_and_every_record_still_holds(api):
    me, friend = await api.player(NAME, password=PASSWORD), await api.player("Friend")
    my_id = await id_of(api, me)
    finished, running = await party_of(api, me, friend), await party_of(api, me, friend)
    waiting = await party_of(api, me, friend, seats=3)
    handed_over = await party_of(api, me, friend)
    seat = (await handed_over.get(me))["you"]
    invite = (await handed_over.post(me, "/substitutes", {"seat": seat})).json()
    substitute = await api.player("Sub")
    assert (await handed_over.post(substitute, "/join", invite)).is_success
    stood_in = await party_of(api, substitute, friend)
    seat = (await stood_in.get(substitute))["you"]
    invite = (await stood_in.post(substitute, "/substitutes", {"seat": seat})).json()
    assert (await stood_in.post(me, "/join", invite)).is_success
    stood_in.people = [me, friend]
    await stood_in.give_up()
    for party in (finished, running):
        await party.post(me, "/chat", {"text": f"I am {NAME}"})
    await finished.give_up()
    await project_due(api.context)
    rows, replay = await projected_rows(api), await api.get(f"{finished.path}/replay.jsonl")

    async def naming(party):
        found = set()
        async with reader_of(api.app) as client:
            for method, address in addresses(api.app, party.id, "Friend"):
                is_fixed = address.startswith(("/static", "/cut", "/docs", "/openapi"))
                if method == "GET" and not is_fixed and not address.endswith(".html"):
                    response = await client.get(address, headers=friend)
                    assert response.status_code < 500, address
                    if NAME in response.text:
                        found.add(address.rpartition("/")[2])
        return found

    assert {"summary", "audit", "chat", "leaderboard", "matches.csv"} < await naming(finished)
    assert (await delete(api, me, {"password": PASSWORD})).status_code == 204
    assert await naming(finished) == await naming(stood_in) == {"replay.jsonl"}
    for party in (finished, stood_in):
        assert my_id not in (await api.get(f"{party.path}/summary")).text
    for party in (running, waiting, handed_over):
        assert await naming(party) == set()
    assert sorted(await names_at(running)) == [("Friend", False), (DELETED_NAME, True)]
    assert await names_at(waiting) == [("Friend", False)]
    for language, word in (("zh", "已注销"), ("en", "(deleted)")):
        for path in ("/api/players/Friend/matches.csv", f"{finished.path}/transcript.txt"):
            text = (await api.get(path, params={"lang": language})).text
            assert word in text and DELETED_NAME not in text

    assert (await api.get(f"{finished.path}/replay.jsonl")).content == replay.content
    await rebuild(api.context.db)
    assert await projected_rows(api) == rows
    running.people = [friend]
    await running.give_up()
    for party in (finished, stood_in, running):
        assert (await party.get(route="/audit"))["ok"]
        file = (await api.get(f"{party.path}/replay.jsonl")).content
        assert audit(read_replay(file).sealed).ok

    heir = await api.player(NAME)
    assert (await api.get(f"/api/players/{NAME}/matches", headers=heir)).json()["matches"] == []
    assert (await finished.get(heir))["you"] is None
    assert (await api.get(f"/players/{NAME}?id={my_id}")).status_code == 404


@pytest.mark.parametrize(
    "name", [DELETED_NAME, "已注销", "（Deleted）", "[ deleted ]", "已注销／deleted"]
)
async def test_nobody_can_pass_for_a_deleted_account(api, name):
    assert refusal(await api.post("/api/players", json={"name": name})) == (409, "name_taken")
    renamed = await api.patch("/api/me", json={"name": name}, headers=await api.player(NAME))
    assert refusal(renamed) == (409, "name_taken")


async def test_a_worker_finishes_what_a_process_that_died_had_begun(api, clock):
    me, friend = await api.player(NAME), await api.player("Friend")
    running, conceded = await party_of(api, me, friend), await party_of(api, me, friend, friend)
    await conceded.post(await api.player("Third"), "/join")
    await conceded.post(me, "/concede")
    organised = await party_of(api, me, friend, sit=False)
    timed = await party_of(api, me, friend, sit=False, starts_at="2030-01-02T12:00:00Z")
    player_id = await id_of(api, me)
    async with api.context.db.transaction() as connection:
        await deletion.begin(connection, player_id, clock())
    # This process still takes the token on trust.
    assert (await running.post(me, "/chat", {"text": "a last word"})).is_success

    clock.advance(deletion.SETTLING.total_seconds() + 1)
    await deletion.finish_deletions(api.context)
    assert (DELETED_NAME, True) in await names_at(running)
    assert (await running.get(route="/chat"))["messages"] == []
    assert NAME not in (await api.get("/api/me/matches", headers=friend)).text
    assert (await organised.get())["result"] == "cancelled"
    assert (await timed.get())["status"] == "open"
    assert await api.context.db.fetch_all("select from players where erasing") == []
