"""Playing on from a finished match, over HTTP."""

import csv
import io
import json

from msgspec.structs import replace

from domain.games import GAMES
from domain.replay.writer import write_replay
from infra.rate_limits import Rate
from projections.projector import rebuild
from services import rates
from services.history.jobs import project_due
from services.matches import forks
from tests.fixtures.make import EXAMPLE_PACK, FOLDER
from tests.support.api import open_api, refusal
from tests.support.playing import Party
from tests.support.records import bot_game, projected_rows, sealed_match, seqs_of, store_match

PARENT = "/api/matches/a1"


def parent_of(game="identity"):
    return sealed_match(bot_game(game, 3, kind="basic"), id="a1")


def late_in(sealed):
    """The step before one of the last answers, and the seat that gave it."""
    seq = seqs_of(sealed, "answered")[-5]
    return {"at": seq - 1, "seat": json.loads(sealed.entries[seq - 1].body)["seat"]}


async def forked(api, people, parent=PARENT, **body):
    response = await api.post(f"{parent}/forks", json=body, headers=people[0])
    assert response.status_code == 201, response.text
    party = Party(api, f"/api/matches/{response.json()['id']}", people)
    party.invite = response.json()["invite"]
    return party


async def test_a_fork_of_each_game_is_played_exported_and_imported_without_its_parent(api, stores):
    me, files = await api.player("阿青"), []
    for game in GAMES:
        sealed = parent_of(game)
        uploaded = await api.post("/api/replays", content=write_replay(sealed), headers=me)
        parent, wanted = uploaded.json()["id"], late_in(sealed)
        fork = await forked(api, [me], f"/api/matches/{parent}", **wanted)

        view = await fork.get(me)
        room = view["room"]
        assert (view["status"], view["you"]) == ("playing", wanted["seat"]) and view["prompt"]
        assert (room["rated"], room["clock_seconds"]) == (False, None)
        assert {member["bot"] for member in room["members"]} == {None, "smart"}
        assert (room["fork"]["parent"], room["fork"]["at"]) == (parent, wanted["at"])
        await fork.play(answers=2)
        await fork.give_up()
        files.append((await api.get(f"{fork.path}/replay.jsonl")).content)
        assert json.loads(files[-1].splitlines()[0])["seed"] != sealed.seed.hex()

    with stores.fresh() as settings:
        async with open_api(settings) as elsewhere:
            stranger = await elsewhere.player("Ann")
            for file in files:
                imported = await elsewhere.post("/api/replays", content=file, headers=stranger)
                assert (imported.status_code, imported.json()["caveats"]) == (201, [])
                view = (await elsewhere.get(f"/api/matches/{imported.json()['id']}")).json()
                assert view["room"]["fork"]["begins"] > view["room"]["fork"]["inherited"]


async def test_bad_requests_are_refused_and_a_retry_opens_one_fork(api):
    me, sealed = await api.player("阿青"), parent_of()
    wanted, running = late_in(sealed), await api.table(me, seats=2, bots=1)
    await store_match(api.context.db, sealed)

    async def post(parent=PARENT, headers=me, **body):
        return await api.post(f"{parent}/forks", json=wanted | body, headers=headers)

    assert refusal(await post(headers={}))[0] == 401
    assert refusal(await post("/api/matches/b2")) == (404, "unknown_match")
    assert refusal(await post(running, at=10**9)) == (409, "not_finished")
    file = (FOLDER / "v4" / f"{EXAMPLE_PACK}.jsonl.gz").read_bytes()
    with_pack = (await api.post("/api/replays", content=file, headers=me)).json()["id"]
    assert refusal(await post(f"/api/matches/{with_pack}", at=9)) == (409, "missing_pack")
    for body, cause in (
        ({"at": 10**9}, "fork_out_of_range"),
        ({"at": -1}, "fork_out_of_range"),
        ({"seat": 0}, "seat_out_of_range"),
        ({"friends": [4]}, "seat_out_of_range"),
        ({"friends": [wanted["seat"]]}, "own_seat_for_friend"),
        ({"clock_seconds": 1}, "clock_out_of_range"),
    ):
        response = await post(**body)
        assert (response.status_code, response.json()["cause"]["code"]) == (422, cause)
    keyed = me | {"Idempotency-Key": "once"}
    assert (await post(headers=keyed)).json() == (await post(headers=keyed)).json()
    assert refusal(await post(headers=keyed, shuffle=True))[1] == "idempotency_key_reused"
    assert len((await api.get("/api/me/matches", headers=me)).json()["matches"]) == 2


async def test_friends_take_their_seats_across_a_restart_and_try_again_together(api, settings):
    people, sealed = [await api.player(name) for name in ("阿青", "Ann")], parent_of()
    await store_match(api.context.db, sealed)
    at = seqs_of(sealed, "answered")[-9]
    fork = await forked(api, people, at=at, seat=2, friends=[1, 3], shuffle=True)

    async with open_api(settings) as restarted:
        fork.api = restarted
        taken = await fork.post(people[1], "/join", {"invite": fork.invite, "seat": 2})
        assert refusal(taken) == (409, "seat_taken")
        joining = {"invite": fork.invite, "seat": 3, "share": "ab" * 32}
        view = (await fork.post(people[1], "/join", joining)).json()
        assert (view["status"], view["prompt"], view["room"]["awaited"]) == ("open", None, [])
        assert [seat["open"] for seat in view["room"]["fork"]["seats"]] == [True, False, False]
        assert (await fork.post(people[0], "/start")).json()["status"] == "playing"
    fork.api = api
    assert [(await fork.get(each))["you"] for each in people] == [2, 3]
    await fork.give_up()
    report = await fork.get(route="/audit")
    assert (report["ok"], report["fork"]["shuffled"], len(report["shares"])) == (True, True, 1)

    tables = [(await fork.post(each, "/rematch")).json()["id"] for each in reversed(people)]
    again = Party(api, f"/api/matches/{tables[0]}", people)
    views = [await again.get(each) for each in people]
    assert [(view["status"], view["you"]) for view in views] == [("playing", 2), ("playing", 3)]
    assert (views[0]["room"]["fork"]["parent"], views[0]["room"]["fork"]["at"]) == ("a1", at)
    count = report["fork"]["inherited"]
    assert (await again.stored())[:count] == (await fork.stored())[:count]
    await again.give_up()
    assert (await again.get(route="/audit"))["ok"]


async def test_a_fork_of_a_clubs_match_is_in_its_players_history_and_counts_nowhere(api):
    people = [await api.player(name) for name in ("阿青", "Ann")]
    club = (await api.post("/api/clubs", json={"name": "桃园"}, headers=people[0])).json()
    parent = Party(api, await api.table(*people, club=club["id"]), people)
    await parent.give_up()
    await project_due(api.context)

    async def figures():
        paths = ["/api/stats?game=identity", "/api/stats?game=identity&player=Ann"]
        paths += ["/api/leaderboard?game=identity"]
        paths += [f"/api/clubs/{club['id']}/{part}" for part in ("results", "standings")]
        return [(await api.get(x, headers=people[0])).raise_for_status().json() for x in paths]

    before, stranger = await figures(), await api.player("Bo")
    refused = await parent.post(stranger, "/forks", {"at": 1, "seat": 1})
    assert refusal(refused) == (403, "fork_not_allowed")
    fork = await forked(api, people, parent.path, at=1, seat=1, friends=[2])
    assert (await fork.post(people[1], "/join", {"invite": fork.invite})).is_success
    assert refusal(await api.get(fork.path, headers=stranger)) == (403, "not_a_watcher")
    await fork.give_up()
    await project_due(api.context)

    rows = await projected_rows(api.context.db)
    assert await figures() == before and before[0]["overall"]["played"] == 2
    assert (await rebuild(api.context.db)).broken == {}
    assert (await projected_rows(api.context.db), await figures()) == (rows, before)
    summary = await fork.get(route="/summary")
    assert (summary["rated"], summary["unrated_because"]) == (False, "fork")
    history = (await api.get("/api/players/Ann/matches", headers=people[1])).json()["matches"]
    assert {x["id"]: x["fork"] for x in history} == {fork.id: summary["fork"], parent.id: None}
    file = await api.get("/api/players/Ann/matches.csv?lang=en", headers=people[1])
    listed = csv.DictReader(io.StringIO(file.content.decode("utf-8-sig")))
    assert sorted(row["fork of"].lstrip("'") for row in listed) == ["", parent.id]


async def test_only_long_forks_have_a_rate_of_their_own(settings, monkeypatch):
    monkeypatch.setattr(rates, "LONG_FORKS", Rate("long forks", 1, 600))
    monkeypatch.setattr(forks, "LONG_BYTES", 10_000)
    async with open_api(replace(settings, rate_limits=True)) as api:
        me, sealed = await api.player("阿青"), parent_of()
        await store_match(api.context.db, sealed)
        long, short = late_in(sealed), {"at": 1, "seat": 1}
        replies = [
            await api.post(f"{PARENT}/forks", json=x, headers=me) for x in (long, long, short)
        ]
        assert [reply.status_code for reply in replies] == [201, 429, 201]
