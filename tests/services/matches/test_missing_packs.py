"""A match whose pack is gone waits, and goes on when the pack is back."""

from contextlib import asynccontextmanager

import pytest
from structlog.testing import capture_logs

from domain.games import GAMES
from domain.match.clocks import PACK_WAIT
from domain.match.times import iso, millis
from infra import match_heads
from services.history.jobs import project_due
from services.matches import serving
from services.matches.pack_watch import PackWatch
from services.worker.schedule import LEASE
from tests.support.admins import PASSWORD, appoint
from tests.support.api import open_api, refusal
from tests.support.pack_folders import (
    WITH_EXAMPLE,
    installed,
    only_the_example,
    packs_folder,
    with_packs,
)
from tests.support.playing import Party, any_answer, tick
from tests.support.waiting import eventually

DAY = 86400


@pytest.fixture
def restart(settings, clock, tmp_path):
    """`async with restart(*parties, pack=...)` is a server that they then talk to."""
    folders = {
        None: "",
        1: packs_folder(tmp_path / "1"),
        2: packs_folder(tmp_path / "2", [("__init__.py", "revision=1", "revision=2")]),
        "faulty": packs_folder(tmp_path / "f", [("rations.py", "(hit.target)", "([][0])")]),
    }

    @asynccontextmanager
    async def server(*parties, pack):
        async with open_api(with_packs(settings, folders[pack]), now=clock) as api:
            for party in parties:
                party.api = api
            yield api

    with installed(""):
        yield server


@pytest.fixture
def unwatched(monkeypatch):
    """No API process looks for such matches, unless the test has it look."""
    monkeypatch.setattr(serving.PackWatch, "look", lambda _: eventually(lambda: True))


async def kinds(party):
    return [event["type"] for event in await party.stored()]


async def logs(party, kind, times=1):
    async def is_logged():
        return (await kinds(party)).count(kind) == times

    await eventually(is_logged)


@pytest.mark.parametrize("meanwhile", [None, 1], ids=["removed", "too old"])
async def test_it_waits_while_its_neighbour_plays_and_then_goes_on(restart, clock, meanwhile):
    async with restart(pack=2) as api:
        party = await Party.seated(api, bots=1, clock_seconds=60, options=WITH_EXAMPLE)
        neighbour = await Party.seated(api, clock_seconds=DAY)
        await party.play(answers=3)
        person, prompt = await party.awaited()
        clock.advance(59)

    async with restart(party, neighbour, pack=meanwhile) as api:
        view = await party.get(person)
        missing = view["room"]["missing_pack"]
        assert (missing["id"], missing["revision"], view["prompt"]) == ("example", 2, None)
        assert "'example' at revision 2" in missing["message"]
        assert not any(each["deadline"] for each in view["room"]["awaited"])
        (listed,) = (await api.get("/api/me/matches", headers=person)).json()["matches"]
        assert (listed["missing_pack"], listed["waiting"]) == (missing, False)
        refused = await party.post(person, "/answers", any_answer(prompt))
        assert (refusal(refused), refused.json()["cause"]) == (
            (409, "missing_pack"),
            missing["cause"],
        )
        assert refusal(await api.get(f"{party.path}/hint", headers=person))[1] == "missing_pack"
        assert await party.get(person, "/since")

        await logs(party, "pack_missed")
        await neighbour.play(answers=3)
        await neighbour.give_up()
        stored = await party.stored()
        with capture_logs() as lines:
            for _ in range(3):
                clock.advance(20 * DAY)
                await tick(api.context)
                now, era = clock(), api.context.uptime.era
                due = {"now": now, "clocks_at": now, "until": now + LEASE, "era": era}
                assert await match_heads.claim_due(api.context.db, **due, limit=9) == []
        assert (await party.stored(), lines) == (stored, [])

    async with restart(party, pack=2) as api:
        await logs(party, "pack_returned")
        view = await party.get(person)
        assert view["room"]["missing_pack"] is None
        assert view["prompt"] == prompt | {"deadline": view["prompt"]["deadline"]}
        assert view["prompt"]["deadline"] >= iso(millis(clock()) + 300_000)
        clock.advance(400)
        await tick(api.context)
        assert [each["by"] for each in await party.answers_to(prompt)] == ["clock"]
        await party.give_up()
        report = await party.get(route="/audit")
        assert (report["problems"], report["caveats"]) == ([], [])
        assert "abandoned" not in await kinds(party)


@pytest.mark.usefixtures("unwatched")
async def test_a_worker_alone_stops_a_match_of_bots_and_another_starts_it(restart, clock):
    async with restart(pack=1) as api:
        party = await Party.seated(api, people=1, seats=2, bots=2, options=WITH_EXAMPLE)
    async with restart(party, pack=None) as api:
        clock.advance(1)
        with capture_logs() as lines:
            await tick(api.context)
            await tick(api.context)
        assert [(x["event"], x["pack"]) for x in lines] == [("match_waits_for_pack", "example")]
        assert (await kinds(party))[-1] == "pack_missed"
    async with restart(party, pack=1) as api:
        clock.advance(PACK_WAIT / 1000)
        await tick(api.context)
        assert (await party.get())["status"] == "finished"


async def test_no_worker_starts_the_clocks_while_an_api_process_lacks_the_pack(restart, clock):
    async with restart(pack=1) as api:
        party = await Party.seated(api, clock_seconds=60, options=WITH_EXAMPLE)
    async with restart(party, pack=None) as api:
        await logs(party, "pack_missed")
        clock.advance(DAY)
        await PackWatch(api.context).look()
        ((due_at,),) = await api.context.db.fetch_all("select due_at from matches")
        assert millis(due_at) == millis(clock()) + PACK_WAIT


async def test_an_open_table_neither_starts_nor_expires(restart, clock):
    async with restart(pack=1) as api:
        party = await Party.seated(api, people=1, seats=2, options=WITH_EXAMPLE)
        (host,) = party.people
    async with restart(party, pack=None) as api:
        assert refusal(await party.post(host, "/bots")) == (409, "missing_pack")
        clock.advance(20 * DAY)
        await tick(api.context)
        view = await party.get(host)
        assert (view["status"], view["room"]["missing_pack"]["id"]) == ("open", "example")
    async with restart(party, pack=1):
        assert (await party.post(host, "/bots")).json()["status"] == "playing"


async def test_a_finished_match_is_shown_exported_and_uploaded_without_its_pack(restart):
    async with restart(pack=1) as api:
        party = await Party.seated(api, public=True, options=only_the_example(GAMES["identity"]))
        await party.play()
        await project_due(api.context)
        transcript = (await api.get(f"{party.path}/transcript.txt?lang=en")).text
        assert "Night Watchman" in transcript
        assert (await party.get(route="/why?seq=60"))["traced"]
        assert (await party.get(route="/odds"))["seqs"]

    async with restart(party, pack=None) as api:
        person = party.people[0]
        assert (await party.get())["room"]["missing_pack"] is None
        assert refusal(await party.post(person, "/rematch")) == (409, "missing_pack")
        file = (await api.get(f"{party.path}/replay.jsonl")).content
        uploaded = (await api.post("/api/replays", content=file, headers=person)).json()
        for id in (party.id, uploaded["id"]):
            path = f"/api/matches/{id}"
            report = (await api.get(f"{path}/audit")).json()
            (caveat,) = report["caveats"]
            assert (caveat["code"], "'example'" in caveat["message"]) == ("missing_pack", True)
            assert report["checks"] == {
                **dict.fromkeys(("chain", "seed", "randomness", "room"), "passed"),
                **{"rules": "partial", "receipts": "skipped"},
            }
            assert (await api.get(f"{path}/transcript.txt?lang=en")).text == transcript
            why = (await api.get(f"{path}/why?seq=60")).json()
            assert why["lines"] and not why["traced"]
            assert (await api.get(f"{path}/odds")).json()["seqs"] == []
            assert "character.gengfu" in (await api.get(f"{path}/replay.html")).text
            assert (await api.get(f"{path}/summary")).is_success
            catalog = (await api.get(f"/api/games/identity/catalog?match={id}")).json()
            assert catalog["texts"]["name.rations"]["zh"] == "犒军"

        name = (await api.get("/api/me", headers=person)).json()["name"]
        history = (await api.get(f"/api/players/{name}/matches")).json()
        own = history["former_names"][history["matches"][0]["character"]]["zh"]
        assert own in (await api.get(f"/api/players/{name}/matches.csv?lang=zh")).text
        names = (await api.get("/api/stats")).json()["former_names"]
        assert {id: name["zh"] for id, name in names.items()} == {
            "gengfu": "更夫",
            "huolang": "货郎",
        }
        assert "货郎" in (await api.get("/api/stats.csv?lang=zh")).text


async def test_the_log_names_the_line_of_a_pack_that_raises(restart):
    async with restart(pack="faulty") as api:
        options = only_the_example(GAMES["identity"])
        with capture_logs() as lines:
            while not lines:
                await (await Party.seated(api, options=options)).play()
    assert lines[0]["event"] == "rules_or_bot_failed"
    assert lines[0]["in_pack"].endswith("example/rations.py:19")


async def test_a_player_can_be_deleted_and_the_operator_can_end_it_while_it_waits(restart, clock):
    async with restart(pack=1) as api:
        party = await Party.seated(api, people=3, clock_seconds=60, options=WITH_EXAMPLE)
        await party.play(answers=3)
    async with restart(party, pack=None) as api:
        await logs(party, "pack_missed")
        assert (await api.delete("/api/me", headers=party.people[0])).status_code == 204
        assert "conceded" in await kinds(party)
        boss = await appoint(api, await api.player("Boss", password=PASSWORD))
        ended = await api.post(f"/api/admin/matches/{party.id}/end", headers=boss)
        assert ended.status_code == 204, ended.text
    async with restart(party, pack=1):
        assert (await party.get())["result"] == "aborted"
        assert (await party.get(route="/audit"))["ok"]
