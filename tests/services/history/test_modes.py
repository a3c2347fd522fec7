"""What the modes for two, three and four add to history: several generals, and a stake."""

import pytest

from domain.games import GAMES
from domain.kernel.events import Finished
from domain.sanguosha.state import events as ev
from projections.projector import rebuild
from services.history.jobs import project_due
from tests.services.history.test_history import ANN, cells
from tests.support.records import bot_game, new_players, projected_rows, sealed_match, store_match

MODES = {"one_on_one": 2, "landlord": 3, "doubles": 4}


def of_type(kind, game):
    return [event for event in bot_game(game, MODES[game])[2] if type(event) is kind]


@pytest.fixture
async def people(api):
    """They have played one match of each mode, which has the mode's id."""
    people = await new_players(api.context.db, "Ann", "Bo", "Cy", "Di")
    for game, seats in MODES.items():
        sealed = sealed_match(bot_game(game, seats), people[:seats], id=game)
        await store_match(api.context.db, sealed)
    await project_due(api.context)
    return people


async def test_every_general_of_a_seat_is_named_found_and_counted(api, people):
    entered = of_type(ev.GeneralChosen, "one_on_one")
    played = [[x.general for x in entered if x.seat == seat] for seat in (1, 2)]
    seats = (await api.get("/api/matches/one_on_one/summary")).json()["seats"]
    assert [seat["characters"] for seat in seats] == played

    [loser] = [seat for seat in seats if seat["result"] == "loss"]
    path = f"/api/players/{loser['name']}/matches"
    assert len(loser["characters"]) == 3
    for general in (x.general for x in entered):
        found = (await api.get(f"{path}?game=one_on_one&general={general}")).json()["matches"]
        assert len(found) == (general in loser["characters"])
    [row] = cells(await api.get(f"{path}.csv?game=one_on_one&lang=zh"))
    texts = GAMES["one_on_one"].catalog(None).texts
    assert row["武将"].split(" | ") == [texts[f"character.{x}"].zh for x in loser["characters"]]

    totals = (await api.get("/api/stats?game=one_on_one")).json()
    assert {x["id"]: (x["played"], x["wins"]) for x in totals["characters"]} == {
        general: (1, seat["result"] == "win") for seat in seats for general in seat["characters"]
    }
    assert (totals["overall"]["played"], [x["played"] for x in totals["roles"]]) == (2, [1, 1])


async def test_a_stake_is_won_and_lost_unless_the_match_is_undecided(api, people):
    db, (bid,) = api.context.db, of_type(ev.StakeSet, "landlord")
    setup, seed, events = bot_game("landlord", 3)
    for ending in ("draw", "aborted"):
        undecided = (setup, seed, (*events[:-1], Finished((), ending)))
        await store_match(db, sealed_match(undecided, people[:3], id=ending))
    await project_due(api.context)

    gain = bid.stake if bid.seat in events[-1].winners else -bid.stake
    scores = [2 * gain if seat == bid.seat else -gain for seat in (1, 2, 3)]
    for match, stake, expected in (
        ("landlord", bid.stake, scores),
        ("draw", bid.stake, [0] * 3),
        ("aborted", bid.stake, [0] * 3),
        ("doubles", 0, [0] * 4),
    ):
        summary = (await api.get(f"/api/matches/{match}/summary")).json()
        assert (summary["stake"], [seat["score"] for seat in summary["seats"]]) == (stake, expected)
    rows = cells(await api.get(f"{ANN}.csv?lang=en"))
    assert sum(int(row["score"]) for row in rows) == scores[0]


async def test_each_mode_has_its_own_ratings_and_rebuilds_to_the_same_rows(api, people):
    for game, seats in {**MODES, "identity": 0}.items():
        board = (await api.get(f"/api/leaderboard?game={game}")).json()["players"]
        assert [each["played"] for each in board] == [1] * seats
        assert sum(each["mu"] for each in board) == pytest.approx(25 * seats)
    live = await projected_rows(api.context.db)
    await api.context.db.execute("update history_seats set score = 9, characters = '{}'")
    await rebuild(api.context.db)
    assert await projected_rows(api.context.db) == live
