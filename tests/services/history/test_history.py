import asyncio
import codecs
import csv
import io

import pytest

from domain.games import GAMES
from domain.match.times import DAY
from infra.players import Player, find_by_name, set_banned
from services.history import queries
from services.history.jobs import project_due
from services.worker.jobs import advance
from tests.support.api import refusal
from tests.support.records import (
    FIRST_GAME,
    NEW_YEAR,
    bot_game,
    new_players,
    sealed_match,
    store_match,
)
from tests.support.waiting import eventually

OTHER_GAME = list(GAMES)[1]
ANN = "/api/players/Ann/matches"


@pytest.fixture
async def headers(api):
    """Five finished matches of Ann's, one a day, and one that is still running."""
    db = api.context.db
    headers = {name: await api.player(name) for name in ("Ann", "阿青", "Cy")}
    ann, qing, cy = [await find_by_name(db, name) for name in headers]
    duel = bot_game(seats=2)
    for day, (name, played, people, public) in enumerate(
        [
            ("first", duel, [ann, qing], True),
            ("second", duel, [qing, ann], True),
            ("private", duel, [ann, cy], False),
            ("bots", bot_game(seats=3), [ann], True),
            ("other", bot_game(OTHER_GAME, 2), [ann, qing], True),
        ]
    ):
        at = NEW_YEAR + day * DAY
        await store_match(db, sealed_match(played, people, id=name, at=at, public=public))
    await store_match(db, sealed_match(duel, [ann, qing], id="running"), status="playing")
    await project_due(api.context)
    return headers


async def listed(api, headers=None, **query):
    response = await api.get(ANN, params=query, headers=headers)
    assert response.status_code == 200, response.text
    return [match["id"] for match in response.json()["matches"]]


def cells(response):
    assert response.headers["content-type"] == "text/csv; charset=utf-8"
    assert response.content.startswith(codecs.BOM_UTF8) and response.content.endswith(b"\r\n")
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"), newline="")))


async def test_a_private_match_is_listed_to_its_own_players_alone(api, headers):
    everything = ["other", "bots", "private", "second", "first"]
    for viewer, sees in ((None, False), ("阿青", False), ("Ann", True), ("Cy", True)):
        expected = [each for each in everything if sees or each != "private"]
        given = headers.get(viewer)
        assert await listed(api, given) == expected
        assert await listed(api, given, **{"with": "Cy"}) == ["private"] * sees
        assert [
            row["match"] for row in cells(await api.get(f"{ANN}.csv", headers=given))
        ] == expected
        totals = (await api.get("/api/stats?player=Cy", headers=given)).json()
        assert totals["overall"]["played"] == sees


async def test_filters_narrow_the_list(api, headers):
    entries = (await api.get(ANN)).json()["matches"]
    first = entries[-1]
    texts = GAMES[FIRST_GAME].catalog(None).texts

    def having(field):
        return [each["id"] for each in entries if each[field] == first[field]]

    assert first["players"] == ["Ann", "阿青"]
    assert await listed(api, game=OTHER_GAME) == ["other"]
    assert await listed(api, role=first["role"]) == having("role") == ["bots", "first"]
    assert await listed(api, role=texts[f"name.{first['role']}"].zh) == having("role")
    assert await listed(api, general=first["character"].upper()) == having("character")
    assert await listed(api, result=first["result"]) == having("result")
    assert await listed(api, game=FIRST_GAME, **{"with": "阿青"}) == ["second", "first"]
    assert await listed(api, since="2030-01-02", until="2030-01-04") == ["bots", "second"]
    assert await listed(api, until="2030-01-02T07:59:59+08:00") == ["first"]
    assert await listed(api, until="2030-01-02T08:00:00 08:00") == ["second", "first"]
    assert await listed(api, role="", result="") == await listed(api)


async def test_pages_neither_repeat_nor_skip_while_matches_finish(api, monkeypatch):
    db = api.context.db
    people = await new_players(db, "Ann")

    async def finish(name, at):
        await store_match(db, sealed_match(bot_game(seats=2), people, id=name, at=at))
        await project_due(api.context)

    for name in "abcdef":
        await finish(name, NEW_YEAR)
    pages, query = [], {"limit": 2}
    while query.get("cursor", "") is not None:
        page = (await api.get(ANN, params=query)).json()
        pages.append("".join(match["id"] for match in page["matches"]))
        query["cursor"] = page["next"]
        await finish(f"new{len(pages)}", NEW_YEAR + 1)
    assert pages == ["fe", "dc", "ba"]
    following = (await api.get(ANN, params={"limit": 7})).json()["next"]
    last = (await api.get(ANN, params={"after": following})).json()
    assert [match["id"] for match in last["matches"]] == ["b", "a"]
    monkeypatch.setattr(queries, "_EXPORT_PAGE", 4)
    assert len(cells(await api.get(f"{ANN}.csv"))) == 9


async def test_a_match_is_in_the_history_as_soon_as_it_is_seen_to_end(api, monkeypatch):
    monkeypatch.setattr(queries, "PATIENCE_SECONDS", 3600)
    ann = await api.player("Ann")
    wanted = {"game": FIRST_GAME, "seats": 2, "bots": 1, "bot_kind": "basic"}
    match_id = (await api.post("/api/matches", json=wanted, headers=ann)).json()["id"]
    await api.post(f"/api/matches/{match_id}/concede", headers=ann)

    async def played_out():
        await advance(api.context, match_id)
        return (await api.get(f"/api/matches/{match_id}")).json()["status"] == "finished"

    await eventually(played_out)
    own = asyncio.create_task(api.get(ANN, headers=ann))
    # A stranger must not learn from a wait that a private match has ended.
    for _ in range(5):
        assert (await api.get(ANN)).json()["matches"] == []
    assert not own.done()
    await project_due(api.context)
    assert [match["id"] for match in (await own).json()["matches"]] == [match_id]


async def test_bad_queries_name_their_cause(api):
    await api.player("Ann")
    for query in ("cursor=x", "cursor=阿", "since=yesterday", "until=9999-12-31", "limit=0"):
        response = await api.get(f"{ANN}?{query}")
        assert refusal(response)[0] == 422
        assert query.split("=")[0] in response.json()["detail"]
    for query in ("result=maybe", "role=king", "game=go"):
        assert refusal(await api.get(f"{ANN}?{query}")) == (422, "bad_input")
    for path in ("/api/players/Zed/matches", f"{ANN}?with=Zed", "/api/stats?player=Zed"):
        assert refusal(await api.get(path)) == (404, "unknown_player")


async def test_statistics_add_up_the_finished_matches_summaries(api, headers):
    seats = [
        seat
        for name in ("first", "second", "private", "bots")
        for seat in (await api.get(f"/api/matches/{name}/summary")).json()["seats"]
    ]
    totals = (await api.get("/api/stats")).json()
    assert totals["overall"]["played"] == len(seats) == 9
    assert totals["overall"]["matches"] == 4
    for group, field in (("roles", "role"), ("characters", "character")):
        assert {tally["id"] for tally in totals[group]} == {seat[field] for seat in seats}
        for tally in totals[group]:
            own = [seat for seat in seats if seat[field] == tally["id"]]
            assert tally["wins"] == sum(seat["result"] == "win" for seat in own)
            assert tally["win_rate"] == pytest.approx(tally["wins"] / len(own), abs=1e-4)
            assert tally["damage_dealt"] == sum(seat["damage_dealt"] for seat in own)
    assert (await api.get("/api/stats?bots=false")).json()["overall"]["played"] == 7
    assert (await api.get("/api/stats?seats=3")).json()["overall"]["played"] == 3
    overall = cells(await api.get("/api/stats.csv?lang=zh"))[0]
    assert (overall["场次"], overall["对局数"]) == ("9", "4")
    nothing = (await api.get("/api/stats?seats=9")).json()
    assert (nothing["overall"]["matches"], nothing["roles"]) == (0, [])


async def test_the_leaderboard_counts_matches_between_people(api, headers):
    board = (await api.get("/api/leaderboard")).json()["players"]
    assert {each["name"]: each["played"] for each in board} == {"Ann": 3, "阿青": 2, "Cy": 1}
    assert [each["rank"] for each in board] == [1, 2, 3]
    assert board[0]["rating"] > board[1]["rating"] > board[2]["rating"]

    rating = next(each["rating"] for each in board if each["name"] == "Ann")
    entries = (await api.get(f"{ANN}?game={FIRST_GAME}", headers=headers["Ann"])).json()["matches"]
    assert [entry["rating"] for entry in entries[:2]] == [None, rating]
    assert sum(entry["rating_change"] for entry in entries[1:]) == pytest.approx(rating)
    assert (await api.get("/api/matches/private/summary")).json()["seats"][0]["rating"] == rating

    db = api.context.db
    await set_banned(db, (await find_by_name(db, "Cy")).id, banned=True)
    assert len((await api.get("/api/leaderboard")).json()["players"]) == 2


async def test_names_stay_text_in_a_spreadsheet(api):
    risky = ["=1+1", "+1", "-1", "@SUM(A1)", "＝1+1", " =1", "007", "1e5", "3/4", "TRUE"]
    plain = ["阿青", 'a,"b"', "x;=1", "R2D2"]
    db = api.context.db
    people = [Player(f"p{number}", name, True) for number, name in enumerate(risky + plain)]
    for player in people:
        await db.execute(
            "insert into players values (%s, %s, %s)", [player.id, player.name, player.id]
        )
    for index in range(0, len(people), 2):
        await store_match(db, sealed_match(bot_game(seats=2), people[index:][:2], id=f"m{index}"))
    await project_due(api.context)
    response = await api.get("/api/leaderboard.csv")
    rows = cells(response)
    assert {row["name"] for row in rows} == {*(f"'{name}" for name in risky), *plain}
    assert min(float(row["rating"]) for row in rows) < 0
    assert '"x;=1"' in response.text
