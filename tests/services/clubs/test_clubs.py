import asyncio

from infra.players import set_banned
from services.clubs import leave_all, membership
from tests.support.api import refusal
from tests.support.clubs import Club


async def roles(club, by):
    return {x["name"]: x["organiser"] for x in (await club.call("GET", club.path, by))["members"]}


async def test_to_a_stranger_a_club_is_just_like_one_that_does_not_exist(api):
    club = await Club.of(api, "Ann", "Bo")
    season = await club.season()
    club.people["Eve"] = await api.player("Eve")
    bo = await club.id_of("Bo")
    parts = ("", "/tables", "/results", "/standings", "/standings.csv")
    wanted = {"name": "x", "game": "identity", "seats": 2, "rounds": 1}
    requests = [
        *(("GET", club.path + part, {}) for part in parts),
        *(("POST", f"{club.path}/{x}", {}) for x in ("invite", "leave", "join", "preview")),
        ("POST", f"{club.path}/join", {"invite": "阿" * 24}),
        ("POST", f"{club.path}/seasons", wanted),
        ("PATCH", club.path, {"name": "x"}),
        ("PATCH", f"{club.path}/members/{bo}", {"organiser": True}),
        ("DELETE", f"{club.path}/members/{bo}", {}),
        *(("GET", season + part, {}) for part in ("", "/standings.csv")),
        *(("POST", f"{season}/{part}", {}) for part in ("start", "end")),
        ("POST", f"{season}/entrants", {"name": "Eve"}),
        ("DELETE", f"{season}/entrants/{bo}", {}),
    ]
    for method, path, body in requests:
        real = await club.ask(method, path, "Eve", **body)
        imagined = await club.ask(method, path.replace(path.split("/")[3], "0"), "Eve", **body)
        assert real.status_code in (403, 404) and real.json() == imagined.json(), path

    preview = await api.post(f"{club.path}/preview", json={"invite": club.invite})
    assert preview.json() == {"name": "桃园", "members": 2, "organisers": ["Ann"]}


async def test_only_organisers_run_a_club(api):
    club = await Club.of(api, "Ann", "Bo", "Cy")
    season, cy = await club.season(), await club.id_of("Cy")
    for method, path, body in (
        ("PATCH", club.path, {"name": "梨园"}),
        ("POST", f"{club.path}/invite", {}),
        ("PATCH", f"{club.path}/members/{cy}", {"organiser": True}),
        ("DELETE", f"{season}/entrants/{cy}", {}),
        ("POST", f"{season}/entrants", {"name": "Cy"}),
        ("DELETE", f"{club.path}/members/{cy}", {}),
        ("POST", f"{club.path}/seasons", {"name": "x", "game": "doubles", "seats": 4, "rounds": 1}),
        ("POST", f"{season}/start", {}),
        ("POST", f"{season}/end", {}),
    ):
        assert refusal(await club.ask(method, path, "Bo", **body)) == (403, "not_organiser"), path
        await club.call(method, path, "Ann", **body)
    assert await club.call("GET", "/api/me/clubs", "Bo") == {
        "clubs": [{"id": club.id, "name": "梨园", "members": 2, "organiser": False}]
    }


async def test_whoever_is_removed_cannot_come_back_with_the_invitation_that_they_saw(api):
    club = await Club.of(api, "Ann", "Bo")
    await club.call("POST", f"{club.path}/join", "Bo", invite=club.invite)
    await club.call("DELETE", f"{club.path}/members/{await club.id_of('Bo')}")
    again = await club.ask("POST", f"{club.path}/join", "Bo", invite=club.invite)
    assert refusal(again) == (403, "wrong_club_invite")
    invite = (await club.call("GET", club.path))["invite"]
    await club.call("POST", f"{club.path}/join", "Bo", invite=invite)
    assert await roles(club, "Bo") == {"Ann": True, "Bo": False}


async def test_a_club_has_an_organiser_for_as_long_as_it_has_members(api):
    club = await Club.of(api, "Ann", "Bo", "Cy", "Di", "Ed")
    ids = {name: await club.id_of(name) for name in club.people}
    await club.call("PATCH", f"{club.path}/members/{ids['Cy']}", organiser=True)
    both = await asyncio.gather(
        *(
            club.ask("PATCH", f"{club.path}/members/{ids[name]}", name, organiser=False)
            for name in ("Ann", "Cy")
        )
    )
    assert sorted(each.status_code for each in both) == [200, 409]

    await asyncio.gather(*(club.call("POST", f"{club.path}/leave", x) for x in ("Ann", "Cy")))
    assert await roles(club, "Ed") == {"Bo": True, "Di": False, "Ed": False}
    await club.call(
        "POST", f"{club.path}/seasons", "Bo", name="x", game="doubles", seats=4, rounds=1
    )
    await set_banned(api.context.db, ids["Bo"], banned=True)
    assert (await roles(club, "Ed"))["Di"]
    for name in ("Bo", "Di"):
        await leave_all(api.context, ids[name])
    assert await roles(club, "Ed") == {"Ed": True}
    await club.call("POST", f"{club.path}/leave", "Ed")
    assert await api.context.db.fetch_all("select from clubs union select from seasons") == []


async def test_names_and_numbers_are_bounded_and_a_retry_makes_nothing_twice(api, monkeypatch):
    monkeypatch.setattr(membership, "MAX_MEMBERS", 2)
    monkeypatch.setattr(membership, "MAX_CLUBS", 2)
    club = await Club.of(api, "Ann", "Bo")
    for name in ("", " \u200d", "x" * 33, "a\x07"):
        refused = await club.ask("POST", "/api/clubs", name=name)
        assert refused.json()["cause"]["code"] == "bad_club_title"
    club.people["Cy"] = await api.player("Cy")
    late = await club.ask("POST", f"{club.path}/join", "Cy", invite=club.invite)
    assert late.json()["cause"]["code"] == "club_full"

    headers = {**club.organiser, "Idempotency-Key": "k"}
    season = {"name": "x", "game": "identity", "seats": 2, "rounds": 1}
    for path, body in (("/api/clubs", {"name": "x"}), (f"{club.path}/seasons", season)):
        first, second = await asyncio.gather(
            *(api.post(path, json=body, headers=headers) for _ in range(2))
        )
        assert first.status_code == 201 and first.json() == second.json()
    third = await club.ask("POST", "/api/clubs", name="y")
    assert third.json()["cause"]["code"] == "too_many_clubs"
    assert len(await api.context.db.fetch_all("select from clubs")) == 2


async def test_a_clubs_standings_sum_its_own_tables_by_game(api):
    club = await Club.of(api, "Ann", "=Bo", "Cy")
    people, names, scores = club.people.values(), list(club.people), dict.fromkeys(club.people, 0)
    ours = [await api.table(*people, game="landlord", club=club.id) for _ in range(2)]
    other = await api.table(*people, game="landlord")
    waiting = await api.table(club.organiser, seats=2, club=club.id)
    for path in (*ours, other):
        await club.finish(path.rsplit("/", 1)[1], on_autopilot=names)
    await club.do_chores()
    for path in ours:
        for seat in (await club.call("GET", f"{path}/summary"))["seats"]:
            scores[seat["name"]] += seat["score"]

    [landlord] = (await club.call("GET", f"{club.path}/standings", "Cy"))["games"]
    assert landlord["scored"] and {x["name"]: x["score"] for x in landlord["players"]} == scores
    assert [x["score"] for x in landlord["players"]] == sorted(scores.values(), reverse=True)
    sheet = (await club.ask("GET", f"{club.path}/standings.csv?lang=zh")).text
    assert '"\'=Bo",2,' in sheet and '"得分"' in sheet

    first = await club.call("GET", f"{club.path}/results?limit=1")
    last = await club.call("GET", f"{club.path}/results?limit=1&cursor={first['next']}")
    listed = {f"/api/matches/{page['matches'][0]['id']}" for page in (first, last)}
    assert listed == set(ours) and last["next"] is None
    [table] = (await club.call("GET", f"{club.path}/tables", "Cy"))["matches"]
    assert waiting.endswith(table["id"])
