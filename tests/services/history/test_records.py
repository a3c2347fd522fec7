"""The audit, export and import of stored matches, over HTTP."""

import asyncio
import gzip
import json

import pytest

from domain.replay.writer import write_replay
from infra.players import find_by_name
from projections.projector import rebuild
from services.history import importing
from services.history.importing import MAX_UPLOAD_BYTES
from services.history.jobs import project_due
from tests.support.api import refusal
from tests.support.records import (
    bodies_of,
    bot_game,
    overwrite,
    projected_rows,
    rechained,
    sealed_match,
    seqs_of,
    store_match,
)
from tests.support.waiting import eventually

MATCH = "/api/matches/m1"
PARTS = (
    "summary",
    "audit",
    "replay.jsonl",
    "replay.html",
    "transcript.txt",
    "why?seq=9",
    "odds",
    "scenario.toml?at=9",
)


@pytest.fixture
def sealed():
    return sealed_match(bot_game(seats=2))


async def test_nothing_of_a_running_match_is_given(api, sealed):
    await store_match(api.context.db, sealed, status="playing")
    for part in PARTS:
        assert refusal(await api.get(f"{MATCH}/{part}")) == (409, "not_finished")
        assert refusal(await api.get(f"/api/matches/m2/{part}")) == (404, "unknown_match")
    assert refusal(await api.post(f"{MATCH}/audit", json={"receipts": []}))[0] == 409


async def test_tampering_in_the_database_is_caught_at_the_first_bad_event(api, sealed):
    db, entries = api.context.db, sealed.entries
    await store_match(db, sealed)
    assert (await api.get(f"{MATCH}/audit")).json()["problems"] == []

    before, (this, following), after = entries[:29], entries[29:31], entries[31:]
    shifted = [entry._replace(seq=entry.seq + 1) for entry in entries[29:]]
    for changed, seq in (
        ([*before, this._replace(body=following.body), following, *after], 30),
        ([*before, this._replace(body=b"[1.5]"), following, *after], 30),
        ([*before, this._replace(at=this.at + 1), following, *after], 30),
        ([*before, this._replace(at=2**62), following, *after], 30),
        ([*before, following, *after], 30),
        ([*before, following._replace(seq=30), this._replace(seq=31), *after], 30),
        ([*before, this, *shifted], 31),
        (entries[:-1], len(entries)),
        ([*entries, entries[-1]._replace(seq=len(entries) + 1)], len(entries) + 1),
        ([], 1),
    ):
        await overwrite(db, "m1", sealed._replace(entries=changed))
        report = (await api.get(f"{MATCH}/audit")).json()
        assert not report["ok"]
        assert (report["problems"][0]["check"], report["problems"][0]["seq"]) == ("chain", seq)
        assert (await api.get(f"{MATCH}/replay.jsonl")).text.count("\n") == 1 + len(changed)
    assert refusal(await api.get(f"{MATCH}/summary")) == (409, "damaged_match")

    for other in (sealed._replace(seed=bytes(32)), sealed_match(bot_game(seats=2), id="m2")):
        await overwrite(db, "m1", other)
        assert not (await api.get(f"{MATCH}/audit")).json()["ok"]


async def test_the_stored_spelling_of_an_event_does_not_matter(api, sealed):
    spaced = [
        entry._replace(body=json.dumps(dict(reversed(body.items())), indent=1).encode())
        for entry, body in zip(sealed.entries, bodies_of(sealed), strict=True)
    ]
    await store_match(api.context.db, sealed._replace(entries=spaced))
    assert (await api.get(f"{MATCH}/audit")).json()["ok"]
    assert (await api.get(f"{MATCH}/replay.jsonl")).content == write_replay(sealed)


async def test_a_recomputed_chain_is_caught_by_the_rules_or_by_a_receipt(api, sealed):
    db = api.context.db
    await store_match(db, sealed)
    receipt = sealed.entries[seqs_of(sealed, "answered")[0] - 1].digest.hex()
    kept = {"receipts": [receipt]}
    assert (await api.post(f"{MATCH}/audit", json=kept)).json()["receipts"] == 1

    bodies = bodies_of(sealed)
    bodies[0]["name"] = "Someone else"
    await overwrite(db, "m1", rechained(sealed, bodies))
    assert (await api.get(f"{MATCH}/audit")).json()["ok"]
    assert not (await api.post(f"{MATCH}/audit", json=kept)).json()["ok"]
    assert not (await api.get(f"{MATCH}/audit?receipt={receipt}")).json()["ok"]

    bodies[-1]["winners"] = [1, 2]
    await overwrite(db, "m1", rechained(sealed, bodies))
    (problem,) = (await api.get(f"{MATCH}/audit")).json()["problems"]
    assert (problem["check"], problem["seq"]) == ("rules", sealed.length)


async def test_an_import_is_kept_once_under_its_digest_and_touches_no_history(api):
    db, headers = api.context.db, await api.player("Ann")
    await api.player("Bo")
    people = [await find_by_name(db, name) for name in ("Ann", "Bo")]
    await store_match(db, sealed_match(bot_game(seats=2), people))
    await project_due(api.context)
    rows, own = await projected_rows(db), (await api.get(f"{MATCH}/replay.jsonl")).content

    # It claims the id and the players of a match of this server.
    foreign = sealed_match(bot_game(seats=2, number=1), people)
    file, digest = write_replay(foreign), foreign.entries[-1].digest.hex()
    saved = gzip.compress(file.replace(b"\n", b"\r\n"))
    for content, status in ((saved, 201), (file, 200)):
        response = await api.post("/api/replays", content=content, headers=headers)
        assert (response.status_code, response.json()["id"]) == (status, digest)

    path = f"/api/matches/{digest}"
    assert (await api.get(f"{path}/replay.jsonl")).content == file
    assert (await api.get(f"{MATCH}/replay.jsonl")).content == own
    for part in PARTS:
        assert (await api.get(f"{path}/{part}")).status_code == 200
    summary = (await api.get(f"{path}/summary")).json()
    assert (summary["imported"], summary["rated"]) == (True, False)
    assert (await api.get(f"{path}/audit")).json()["ok"]
    await rebuild(db)
    assert await projected_rows(db) == rows


async def test_an_import_can_be_watched_but_seats_no_local_player(api):
    headers = await api.player("Ann")
    people = [await find_by_name(api.context.db, "Ann")]
    sealed = sealed_match(bot_game(seats=2), people, id="abc")
    digest = sealed.entries[-1].digest.hex()
    await api.post("/api/replays", content=write_replay(sealed), headers=headers)

    path = f"/api/matches/{digest}"
    view = (await api.get(path, headers=headers)).json()
    assert view == (await api.get(path)).json()
    assert (view["id"], view["status"], view["imported"]) == (digest, "finished", True)
    assert (view["you"], view["room"]["rated"], view["seats"][0]["name"]) == (None, False, "Ann")
    last = (await api.get(f"{path}/events", params={"after": view["seq"] - 1})).json()
    assert [event["winners"] for event in last["events"]] == [view["winners"]]
    assert (await api.get(f"{path}/stream")).text.count("data: ") == view["seq"]

    assert refusal(await api.get("/api/matches/abc")) == (404, "unknown_match")
    for part, body in (
        ("join", {}),
        ("answers", {"prompt": "1-1", "option": 0}),
        ("chat", {"text": "hello"}),
        ("rematch", {}),
    ):
        response = await api.post(f"{path}/{part}", json=body, headers=headers)
        assert refusal(response)[0] in (403, 409), part


async def test_a_bad_upload_names_its_cause_and_stores_nothing(api, sealed, monkeypatch):
    headers, file = await api.player("Ann"), write_replay(sealed)
    assert refusal(await api.post("/api/replays", content=file))[0] == 401
    monkeypatch.setattr(importing, "MAX_BYTES_PER_PLAYER", 100)
    for content, expected, cause in (
        (file.replace(b'"seq":7,', b'"seq":7,"x":1,'), (422, "replay_not_verified"), "line 8"),
        (file[:-30], (422, "bad_input"), "cut off"),
        (b"", (422, "bad_input"), "empty"),
        (bytes(MAX_UPLOAD_BYTES + 1), (413, "too_large"), str(MAX_UPLOAD_BYTES)),
        (file, (413, "too_many_imports"), "limit"),
    ):
        response = await api.post("/api/replays", content=content, headers=headers)
        assert refusal(response) == expected
        assert cause in response.json()["detail"]
    assert await api.context.db.fetch_all("select id from imports") == []


async def test_uploads_at_once_count_against_one_limit(api, monkeypatch):
    db, headers = api.context.db, await api.player("Ann")
    files = [write_replay(sealed_match(bot_game(seats=2), id=name)) for name in ("m1", "m2")]
    monkeypatch.setattr(importing, "MAX_BYTES_PER_PLAYER", len(gzip.compress(files[0])) * 3 // 2)

    async def both_are_held_up():
        query = """select count(*) = 2 from pg_stat_activity
                   where datname = current_database() and wait_event_type = 'Lock'"""
        return (await db.fetch_one(query))[0]

    async with db.transaction() as connection:
        await connection.execute("lock table imports in share mode")
        uploads = asyncio.gather(
            *(api.post("/api/replays", content=file, headers=headers) for file in files)
        )
        await eventually(both_are_held_up)
    assert sorted(reply.status_code for reply in await uploads) == [201, 413]


async def test_a_replay_that_is_kept_already_costs_its_next_uploader_nothing(
    api, sealed, monkeypatch
):
    ann, bo, file = await api.player("Ann"), await api.player("Bo"), write_replay(sealed)
    assert (await api.post("/api/replays", content=file, headers=ann)).status_code == 201
    monkeypatch.setattr(importing, "MAX_BYTES_PER_PLAYER", 100)
    for headers in (ann, bo):
        assert (await api.post("/api/replays", content=file, headers=headers)).status_code == 200


async def test_uploads_are_listed_to_each_uploader_alone_a_page_at_a_time(api):
    ann, bo, cy = [await api.player(name) for name in ("Ann", "Bo", "Cy")]
    files = [write_replay(sealed_match(bot_game(seats=2), id=name)) for name in ("m1", "m2")]
    first, second = [
        (await api.post("/api/replays", content=file, headers=ann)).json()["id"] for file in files
    ]
    await api.post("/api/replays", content=files[0], headers=bo)

    async def page(headers, **query):
        found = (await api.get("/api/replays", params=query, headers=headers)).json()
        return [replay["id"] for replay in found["replays"]], found["next"]

    newest, cursor = await page(ann, limit=1)
    assert newest == [second]
    assert await page(ann, cursor=cursor) == await page(bo) == ([first], None)
    assert await page(cy) == ([], None)
    assert refusal(await api.get("/api/replays"))[0] == 401
    assert refusal(await api.get("/api/replays?cursor=x", headers=ann)) == (422, "bad_input")
