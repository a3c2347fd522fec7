import asyncio
from collections import Counter
from datetime import timedelta

import pytest

from domain.games import GAMES
from domain.match.deleted import DELETED_NAME
from domain.seasons import points
from infra import seasons
from infra.errors import Unavailable
from infra.players import set_banned
from projections.projector import rebuild
from services.clubs import rounds
from services.clubs.rounds import advance_due
from services.context import open_context
from services.history.jobs import project_due
from tests.support.api import open_api, refusal
from tests.support.clubs import Club
from tests.support.pack_folders import WITH_EXAMPLE, installed, packs_folder, with_packs
from tests.support.playing import tick


async def lines(club, season, *fields):
    standings = (await club.call("GET", season))["standings"]
    return {line["name"]: tuple(line[field] for field in fields) for line in standings}


async def count_matches(api):
    return len(await api.context.db.fetch_all("select from matches"))


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
async def test_a_season_on_autopilot_scores_what_its_matches_summaries_say(api, game):
    club = await Club.of(api, "Ann", "Bo")
    season = await club.season(game=game.id, seats=max(2, game.min_seats), rounds=1)
    running = await club.call("GET", season, "Bo")
    assert running["status"] == "running"
    seats = [seat for match in running["matches"] for seat in match["players"]]
    assert [(x["role"], x["result"], x["points"]) for x in seats] == [(None, None, None)] * 2
    for match_id, names in (await club.playing(season)).items():
        await club.finish(match_id, on_autopilot=names)
    await advance_due(api.context)
    assert (await club.call("GET", season))["status"] == "running", "the history is still behind"
    await club.do_chores()

    final = await club.call("GET", season)
    worth = {win["role"]: win["points"] for win in final["scoring"]["wins"]}
    expected = {
        seat["name"]: (1, {"win": worth[seat["role"]], "draw": 10, "loss": 0}[seat["result"]])
        for match in final["matches"]
        for seat in (await club.call("GET", f"/api/matches/{match['id']}/summary"))["seats"]
        if not seat["bot"]
    }
    assert (final["status"], final["ending"]) == ("finished", "played")
    assert await lines(club, season, "played", "points") == expected


async def test_byes_rotate_and_neither_a_release_nor_a_rebuild_changes_the_standings(
    api, monkeypatch
):
    club = await Club.of(api, "=Ann", "Bo", "Cy")
    season = await club.season(game="soul_sync", rounds=3, remainder="byes")
    monkeypatch.setattr(points, "PAR", 7)
    assert set((await lines(club, season, "byes", "points")).values()) == {(0, 0)}
    for _ in range(3):
        await club.play_round(season)
    expected = {"=Ann": (1, 2, 1, 60), "Bo": (2, 2, 1, 30), "Cy": (3, 2, 1, 0)}
    assert await lines(club, season, "rank", "played", "byes", "points") == expected

    final = await club.call("GET", season)
    await api.context.db.execute("delete from history_matches")
    await rebuild(api.context.db)
    assert await club.call("GET", season) == final and final["status"] == "finished"
    for language, heading in (("en", '"rank","name"'), ("zh", '"名次","名称"')):
        sheet = (await club.ask("GET", f"{season}/standings.csv?lang={language}")).text.splitlines()
        assert heading in sheet[0] and sheet[1] == '1,"\'=Ann",2,2,1,60.0'


async def test_two_workers_and_a_crash_neither_double_nor_lose_a_table(
    api, settings, clock, monkeypatch
):
    club = await Club.of(api, *"ABCDEF")
    season = await club.season(starts_at=(clock() + timedelta(hours=1)).isoformat())
    assert await seasons.due(api.context.db, clock()) == []
    clock.advance(hours=1)
    open_seated = rounds.open_seated

    async def crash_after_one(*arguments, **keywords):
        await open_seated(*arguments, **keywords)
        raise Unavailable("the process is gone")

    with monkeypatch.context() as patch, pytest.raises(Unavailable):
        patch.setattr(rounds, "open_seated", crash_after_one)
        await advance_due(api.context)
    assert await count_matches(api) == 1

    async with open_context(settings, clock) as one, open_context(settings, clock) as other:
        for begun in (1, 2):
            await asyncio.gather(*map(advance_due, (one, other, one, other)))
            assert await count_matches(api) == 3 * begun
            assert await seasons.due(api.context.db, clock()) == [], "it now costs nothing"
            tables = await club.playing(season)
            assert sorted(name for names in tables.values() for name in names) == [*"ABCDEF"]
            for match_id, names in tables.items():
                await club.finish(match_id, names)
            await project_due(api.context)
        await asyncio.gather(*map(advance_due, (one, other)))
    assert (await club.call("GET", season))["status"] == "finished"
    assert await count_matches(api) == 6


async def test_leavers_keep_their_points_and_get_no_more_tables(api):
    club = await Club.of(api, "Zed", *"ABCDE")
    ids = {name: await club.id_of(name) for name in club.people}
    season = await club.season(game="soul_sync", rounds=5)
    for match_id, names in (await club.playing(season)).items():
        await club.finish(match_id, [max(names)], [min(names)])
    await project_due(api.context)
    before = await lines(club, season, "played", "points")
    await club.call("DELETE", f"{season}/entrants/{ids['A']}", "A")
    await club.call("POST", f"{club.path}/leave", "B")
    await set_banned(api.context.db, ids["C"], banned=True)
    await club.call("DELETE", "/api/me", "D")
    await advance_due(api.context)
    assert list(map(sorted, (await club.playing(season)).values())) == [["E", "Zed"]]
    before[DELETED_NAME] = before.pop("D")
    assert await lines(club, season, "played", "points") == before and before["A"] == (1, 20)
    gone = await lines(club, season, "gone")
    reasons = [gone[name][0] for name in ("A", "B", "C", DELETED_NAME, "E")]
    assert reasons == ["withdrew", "left", "banned", "left", None]

    await club.admit("Late")
    await club.call("POST", f"{season}/entrants", name="late")
    await club.call("DELETE", f"{season}/entrants/{ids['E']}")
    await club.play_round(season)
    assert list(map(sorted, (await club.playing(season)).values())) == [["Late", "Zed"]]
    await club.call("DELETE", f"{season}/entrants/{ids['Zed']}")
    await club.play_round(season)
    final = await club.call("GET", season)
    assert (final["status"], final["ending"], final["round"]) == ("finished", "too_few", 3)


async def test_a_season_whose_people_never_come_finishes_by_its_clocks(api, clock):
    club = await Club.of(api, "Ann", "Bo")
    season = await club.season(clock_seconds=3600)
    for _ in range(500):
        if (await club.call("GET", season))["status"] == "finished":
            break
        clock.advance(hours=12)
        await tick(api.context)
        await club.do_chores()
    assert await lines(club, season, "played") == {"Ann": (2,), "Bo": (2,)}


async def test_a_match_without_a_result_counts_as_a_bye_and_so_does_one_cut_off(api):
    club = await Club.of(api, *"ABCD")
    season = await club.season(game="soul_sync", rounds=5)
    await club.play_round(season)
    first = await lines(club, season, "points")
    (voted, voters), (played, rivals) = (await club.playing(season)).items()
    await club.call("POST", f"/api/matches/{voted}/proposal", voters[0], kind="end")
    await club.call("POST", f"/api/matches/{voted}/vote", voters[1], agree=True)
    await club.finish(played, rivals[:1], rivals[1:])
    await club.do_chores()
    second = await lines(club, season, "played", "byes", "points")
    assert [second[name] for name in voters] == [(1, 1, 2 * first[name][0]) for name in voters]

    (played, rivals), (cut_off, waiting) = (await club.playing(season)).items()
    await club.finish(played, rivals[:1], rivals[1:])
    assert (await club.call("POST", f"{season}/end"))["status"] == "running"
    await club.do_chores()
    final = await club.call("GET", season)
    assert (final["status"], final["ending"], final["rounds"]) == ("finished", "ended", 3)
    third = await lines(club, season, "played", "byes")
    assert [third[x] for x in waiting] == [(second[x][0], second[x][1] + 1) for x in waiting]
    await club.finish(cut_off, waiting[:1], waiting[1:])
    await club.do_chores()
    assert (await club.call("GET", season))["standings"] == final["standings"]
    assert refusal(await club.ask("POST", f"{season}/end")) == (409, "club_refused")


async def test_a_scheduled_season_takes_newcomers_and_can_start_or_end_early(api, clock):
    club = await Club.of(api, "Ann")
    later = (clock() + timedelta(days=2)).isoformat()
    everyone = await club.season(starts_at=later, remainder="byes")
    chosen = await club.season(starts_at=later, entrants=["ann"])
    assert refusal(await club.ask("POST", f"{everyone}/start")) == (422, "bad_input")
    await club.admit("Bo")
    assert list(await lines(club, chosen)) == ["Ann"]
    assert (await club.call("POST", f"{chosen}/end"))["status"] == "finished"
    assert (await club.call("POST", f"{everyone}/start"))["status"] == "running"
    await club.call("POST", f"{everyone}/end", after_round=True)
    await club.play_round(everyone)
    assert await lines(club, everyone, "played") == {"Ann": (1,), "Bo": (1,)}
    listed = (await club.call("GET", club.path))["seasons"]
    assert Counter(each["status"] for each in listed) == {"finished": 2}


async def test_a_season_without_its_pack_says_so_blocks_no_other_and_recovers(
    settings, clock, tmp_path
):
    with_pack = with_packs(settings, packs_folder(tmp_path))
    soon = (clock() + timedelta(hours=1)).isoformat()
    with installed(""):
        async with open_api(with_pack, now=clock) as api:
            club = await Club.of(api, "Ann", "Bo", "Cy")
            needy = await club.season(starts_at=soon, options=WITH_EXAMPLE)
            clock.advance(1)
            plain = await club.season(starts_at=soon)
        clock.advance(hours=1)
        async with open_api(with_packs(settings, ""), now=clock) as club.api:
            await club.do_chores()
            stuck = await club.call("GET", needy)
            assert stuck["problem_cause"]["code"] == "missing_pack" and not stuck["matches"]
            assert len(await club.playing(plain)) == 2
            for name in ("Bo", "Cy"):
                await club.call("POST", f"{club.path}/leave", name)
        clock.advance(rounds.RETRY.seconds)
        async with open_api(with_pack, now=clock) as club.api:
            await club.do_chores()
            assert (await club.call("GET", needy))["problem"] is None
            [match_id] = await club.playing(needy)
            members = (await club.call("GET", f"/api/matches/{match_id}"))["room"]["members"]
            assert [member["name"] for member in members if not member["bot"]] == ["Ann"]


async def test_a_season_that_cannot_be_played_is_refused_with_the_cause(api, clock):
    club = await Club.of(api, "Ann", "Bo")
    for fields, cause in (
        ({"rounds": 0}, "rounds_out_of_range"),
        ({"rounds": 31}, "rounds_out_of_range"),
        ({"name": " "}, "bad_club_title"),
        ({"game": "landlord"}, "mode_fixed_seats"),
        ({"game": "soul_sync", "seats": 1}, "season_of_solos"),
        ({"clock_seconds": 1}, "clock_out_of_range"),
        ({"vacation_days": -1}, "vacation_days_out_of_range"),
        ({"entrants": ["Ann", "Eve"]}, "entrant_not_a_member"),
        ({"entrants": []}, "too_few_entrants"),
        ({"seats": 3, "remainder": "byes"}, "too_few_entrants"),
        ({"starts_at": "9999-12-31T23:59:59-12:00"}, "season_too_far_ahead"),
    ):
        refused = await club.new_season(**fields)
        assert (refused.status_code, refused.json()["cause"]["code"]) == (422, cause)
    for _ in range(5):
        await club.season(starts_at=(clock() + timedelta(days=1)).isoformat())
    assert (await club.new_season()).json()["cause"]["code"] == "too_many_running"


async def test_a_slow_season_seats_people_with_its_orders_under_those_that_they_keep(api):
    club = await Club.of(api, "Ann", "Bo")
    kept = {"keep": ["peach"], "outside_turn": "bot"}
    await api.put("/api/me/orders?game=identity", json=kept, headers=club.people["Bo"])
    season = await club.season(game="identity", seats=2, rounds=1, clock_seconds=86400)
    (match_id,) = await club.playing(season)
    plain = {"outside_turn": "bot_unless_vital", "save_me": True, "skip_no_choice": True}
    for name, orders in (("Ann", plain), ("Bo", plain | kept)):
        view = await club.call("GET", f"/api/matches/{match_id}", name)
        assert view["room"]["orders"] == orders
