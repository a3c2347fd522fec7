"""The routes that use the lane."""

import asyncio
import secrets
import socket

import psutil
from msgspec.structs import replace
from psycopg import AsyncCursor

from domain.replay.writer import write_replay
from infra.database import Database
from services.history import files
from tests.support.api import Api, open_api, refusal
from tests.support.census import family_of, survivors
from tests.support.lane_jobs import counted, journal_of
from tests.support.processes import Service
from tests.support.records import bodies_of, bot_game, rechained, sealed_match, store_match
from tests.support.waiting import eventually, wait_for

MATCH = "/api/matches/m1"
PARTS = ("summary", "audit", "replay.jsonl", "replay.html", "transcript.txt", "why?seq=9", "since")
HEAVY = (
    *(f"{MATCH}/{part}" for part in PARTS),
    f"{MATCH}/odds",
    *("/matches/m1/film?viewer=1", "/matches/m1/beliefs", "/api/players/Ann/matches.csv"),
    *("/api/stats", "/api/stats.csv", "/api/leaderboard", "/api/leaderboard.csv"),
)


async def test_every_heavy_route_counts_against_its_address_alone(settings):
    async with open_api(replace(settings, rate_limits=True)) as api:
        await store_match(api.context.db, sealed_match(bot_game(seats=2)))
        ann = await api.player("Ann")
        lane = api.context.lane
        with lane.uploaded_bytes.holding("192.0.2.1", lane.uploaded_bytes.per_caller):
            reply = await api.post("/api/replays", content=b"{}", headers=ann)
            assert refusal(reply) == (429, "too_many_at_once")
        with lane.jobs.holding("192.0.2.1", lane.jobs.per_caller):
            replies = [await api.get(path, headers=ann) for path in HEAVY]
            replies.append(await api.post("/api/replays", content=b"{}", headers=ann))
            for reply in replies:
                assert refusal(reply) == (429, "too_many_at_once"), reply.url
                assert reply.headers["retry-after"]
            async with Api(api.app, address="192.0.2.2") as other:
                assert (await other.get(f"{MATCH}/summary")).status_code == 200

        pages = await asyncio.gather(*(api.get(f"{MATCH}/replay.html") for _ in range(24)))
        plain = await api.get(f"{MATCH}/replay.html", headers={"Accept-Encoding": "identity"})
        assert "content-encoding" not in plain.headers
        assert {(page.status_code, page.text) for page in pages} == {(200, plain.text)}


async def test_a_file_is_kept_until_its_match_is_touched_or_room_runs_out(
    settings, tmp_path, monkeypatch
):
    monkeypatch.setattr(files, "MAX_KEPT_BYTES", 30_000)
    async with Database(settings) as db:
        await store_match(db, sealed_match(bot_game(seats=2)))

        async def made_for(*sizes):
            before = len(journal_of(tmp_path))
            for size in sizes:
                assert len(await files.file_of(db, "m1", False, counted, tmp_path, size)) == size
            return [int(size) for size, _ in journal_of(tmp_path)[before:]]

        assert await made_for(10_000, 10_001, 10_000) == [10_000, 10_001]
        assert await made_for(10_002, 10_000, 10_001) == [10_002, 10_001]
        async with db.transaction() as connection:
            await connection.execute("set local session_replication_role = replica")
            await connection.execute("update events set at = at + 1 where seq = 30")
        assert await made_for(10_001, 10_001) == [10_001]


async def test_a_large_upload_is_never_fetched_at_once_beside_answers(api, monkeypatch):
    sealed = sealed_match(bot_game(seats=2))
    bodies = bodies_of(sealed)
    bodies[:8] = [body | {"x": secrets.token_urlsafe(600_000)} for body in bodies[:8]]
    file, ann = write_replay(rechained(sealed, bodies)), await api.player("Ann")
    digest = (await api.post("/api/replays", content=file, headers=ann)).json()["id"]
    fetched, fetchone = [], AsyncCursor.fetchone

    async def weighed(cursor):
        row = await fetchone(cursor)
        fetched.extend(len(value) for value in row or () if isinstance(value, bytes))
        return row

    monkeypatch.setattr(AsyncCursor, "fetchone", weighed)
    for path in (f"/matches/{digest}", f"/api/games/identity/catalog?match={digest}"):
        assert (await api.get(path)).status_code in (200, 302)
    assert fetched == []
    assert (await api.get(f"/api/matches/{digest}")).json()["status"] == "finished"
    assert max(fetched) < 2**20 < len(file) / 2 < sum(fetched)


async def test_a_job_ends_with_its_caller_and_with_its_server(settings):
    async with Database(settings) as db:
        await store_match(db, sealed_match(bot_game(seats=2)))
        with Service("api", settings=settings) as service:

            async def lane_process():
                found = family_of(service.process.pid)
                return next((p for p in found if "services.lane.child" in p.cmdline()), None)

            async def ask():
                caller = socket.create_connection(("127.0.0.1", service.port))
                caller.sendall(f"GET {MATCH}/audit HTTP/1.1\r\nHost: x\r\n\r\n".encode())
                await eventually(lane_process, "the lane's process")
                return caller, await lane_process()

            caller, child = await ask()
            # It stands for a job that takes long.
            child.suspend()
            caller.close()
            wait_for(lambda: not survivors([child]), "the job to be stopped")

            caller, child = await ask()
            with caller:
                psutil.Process(child.ppid()).kill()
                wait_for(lambda: not survivors([child]), "the lane's process to end")
