from math import exp
from random import Random

import numpy as np
import pytest

from domain.bots.sanguosha.odds import fitted, model
from domain.bots.sanguosha.odds.features import GUESSES
from domain.bots.sanguosha.odds.sides import Member, Side
from tools.fit_odds import TABLES, play, report, source
from tools.odds_regression import Fit, Played, Sample, fit


def test_the_script_reckons_as_the_bots_do_and_writes_what_they_read():
    games = [play(0, TABLES.index(table)) for table in (("identity", 5), ("one_on_one", 2))]
    weights = np.array([fitted.WEIGHTS[name] for name in GUESSES]).T
    sample, shipped = Sample(games), Fit(weights, fitted.EDGES, fitted.SOFTNESS)
    expected = [x for game in games for sides in game.positions for x in model.chances_of(sides)]
    assert sample.predict(shipped)[0].tolist() == pytest.approx(expected, abs=1e-4)
    assert any(line.startswith("one_on_one 2") for line in report(sample, shipped))
    written = {}
    exec(source(shipped), written)
    assert (written["WEIGHTS"], written["EDGES"]) == (fitted.WEIGHTS, fitted.EDGES)


def test_the_fit_finds_a_weight_that_was_planted():
    rng, games = Random(1), []
    for _ in range(1500):
        hps = rng.randint(1, 4), rng.randint(1, 4)
        members = [Member("duel", tuple(hp * (x == "hp") for x in GUESSES), None) for hp in hps]
        sides = [Side([seat], [member], "even") for seat, member in enumerate(members, 1)]
        first_wins = rng.random() < 1 / (1 + exp(0.8 * (hps[1] - hps[0])))
        games.append(Played("duel", [sides], (1 if first_wins else 2,)))
    assert fit(Sample(games)).weights[0, [*GUESSES].index("hp")] == pytest.approx(0.8, abs=0.1)
