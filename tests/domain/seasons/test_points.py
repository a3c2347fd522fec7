import pytest

from domain.games import GAMES
from domain.seasons.points import MOST_FOR_A_WIN, PAR, scoring_for
from domain.seasons.standings import Card, places


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_role_of_every_table_size_can_expect_par_unless_its_win_is_capped(game):
    roles = set(game.catalog(None).roles) or {None}
    seen = set()
    for seats in range(max(2, game.min_seats), game.max_seats + 1):
        for win in scoring_for(game.id, seats).wins:
            seen.add(win.role)
            expected = win.points * win.win_rate
            if win.capped:
                assert win.points == MOST_FOR_A_WIN and expected < PAR
            else:
                assert abs(expected - PAR) <= 0.5 and win.points <= MOST_FOR_A_WIN
    assert seen == roles


def test_what_each_ending_gives():
    scoring = scoring_for("soul_sync", 4)
    results = ("win", "draw", "loss", "aborted")
    assert [scoring.points_for(None, x, conceded=False) for x in results] == [40, 10, 0, None]
    assert [scoring.points_for(None, x, conceded=True) for x in results] == [0] * 4


def test_a_bye_is_worth_the_entrants_own_average():
    assert Card([30, 0, 15]).total(PAR) == Card([30, 0], byes=1).total(PAR) == 45
    assert Card([0, 0], byes=1).total(PAR) == 0
    assert Card([10, 0, 0], byes=1).total(PAR) == 13.3
    assert Card(byes=1).total(PAR) == PAR


def test_equals_share_a_place():
    assert places([9, 7, 7, 7, 2, 0, 0]) == [1, 2, 2, 2, 5, 6, 6]
