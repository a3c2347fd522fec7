"""What the records make of a seat that changed hands, and of a match that is not rated."""

import pytest

from projections.projector import rebuild
from services.history.jobs import project_due
from tests.services.history.test_history import cells
from tests.support.playing import Party
from tests.support.records import projected_rows


async def table_of_two(api, **terms):
    people = {name: await api.player(name) for name in ("Ann", "Bo", "Cy")}
    pair = [people["Ann"], people["Bo"]]
    return Party(api, await api.table(*pair, **terms), pair), people


async def hand_over(party, owner, substitute):
    seat = (await party.get(owner))["you"]
    invite = (await party.post(owner, "/substitutes", {"seat": seat})).json()
    assert (await party.post(substitute, "/join", invite)).status_code == 200
    return seat


async def history_of(api, name, viewer):
    return (await api.get(f"/api/players/{name}/matches", headers=viewer)).json()["matches"]


async def test_both_holders_have_the_match_and_only_the_first_is_rated(api):
    party, people = await table_of_two(api, name="Friday")
    ann, bo, cy = people.values()
    seat = await hand_over(party, ann, cy)
    party.people = [bo, cy]
    await party.give_up()
    await project_due(api.context)

    summary = await party.get(route="/summary")
    first = summary["seats"][seat - 1]
    assert (summary["name"], summary["rated"], summary["winners"]) == ("Friday", True, [seat])
    assert (first["name"], first["result"], first["rating_change"] > 0) == ("Ann", "win", True)
    assert [(each["name"], each["result"]) for each in first["substitutes"]] == [("Cy", "win")]

    # The table is private, so each is listed it only as one of its players.
    [hers], [his] = await history_of(api, "Ann", cy), await history_of(api, "Cy", ann)
    assert await history_of(api, "Cy", None) == []
    marks = ("seat", "result", "substitute", "handed_over", "rated")
    assert [hers[mark] for mark in marks] == [seat, "win", False, True, True]
    assert [his[mark] for mark in marks] == [seat, "win", True, False, False]
    assert (his["rating"], his["substitutes"]) == (None, [{"seat": seat, "name": "Cy"}])
    [row] = cells(await api.get("/api/players/Cy/matches.csv?lang=en&with=Ann", headers=cy))
    assert (row["players"].split(" | ")[seat - 1], row["substitution"]) == (
        "Ann → Cy",
        "substitute",
    )

    board = (await api.get("/api/leaderboard")).json()["players"]
    assert [each["name"] for each in board] == ["Ann", "Bo"]
    assert (await api.get("/api/stats")).json()["overall"]["played"] == 2
    assert (await api.get("/api/stats?player=Cy", headers=cy)).json()["overall"]["wins"] == 1

    transcript = (await api.get(f"{party.path}/transcript.txt?lang=en")).text
    assert "Ann → Cy" in transcript and f"Cy takes over seat {seat}" in transcript
    rows = await projected_rows(api.context.db)
    assert (await rebuild(api.context.db)).broken == {}
    assert await projected_rows(api.context.db) == rows


async def test_whoever_conceded_has_lost_although_the_substitute_wins(api):
    people = [await api.player(name) for name in ("Ann", "Bo", "Cy")]
    party, substitute = Party(api, await api.table(*people), people), await api.player("Di")
    leaver, *others = people
    await party.post(leaver, "/concede")
    seat = await hand_over(party, leaver, substitute)
    party.people = [*others, substitute]
    await party.give_up()
    await project_due(api.context)

    summary = await party.get(route="/summary")
    first = summary["seats"][seat - 1]
    assert (first["result"], first["conceded"], summary["winners"]) == ("loss", True, [seat])
    [hers], [his] = await history_of(api, "Ann", leaver), await history_of(api, "Di", substitute)
    assert (hers["result"], his["result"], his["conceded"]) == ("loss", "win", False)


async def test_whoever_comes_back_to_a_seat_has_the_match_once(api):
    party, people = await table_of_two(api)
    ann, _, cy = people.values()
    await hand_over(party, ann, cy)
    seat = await hand_over(party, cy, ann)
    await party.give_up()
    await project_due(api.context)
    substitutes = (await party.get(route="/summary"))["seats"][seat - 1]["substitutes"]
    assert [each["name"] for each in substitutes] == ["Cy", "Ann"]
    assert [len(await history_of(api, name, ann)) for name in people] == [1, 1, 1]


@pytest.mark.parametrize("reason", ["chosen", "dissolved"])
async def test_a_match_that_is_not_rated_says_why(api, reason):
    party, people = await table_of_two(api, rated=reason != "chosen")
    if reason == "dissolved":
        await party.post(people["Ann"], "/proposal", {"kind": "end"})
        await party.post(people["Bo"], "/vote", {"agree": True})
    else:
        await party.give_up()
    await project_due(api.context)
    summary = await party.get(route="/summary")
    assert (summary["rated"], summary["unrated_because"]) == (False, reason)
    assert [each["rated"] for each in await history_of(api, "Ann", people["Bo"])] == [False]
    assert (await api.get("/api/leaderboard")).json()["players"] == []
