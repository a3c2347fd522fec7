from math import exp
from random import Random

import pytest
from openskill.models import PlackettLuce

from projections.skill import Skill, after_match


def test_two_players_get_exactly_openskills_figures():
    model = PlackettLuce()
    (winner,), (loser,) = model.rate([[model.rating(22, 5)], [model.rating(30, 4)]])
    after = after_match([Skill(30, 4), Skill(22, 5)], ["loss", "win"])
    assert [*after[0], *after[1]] == pytest.approx([loser.mu, loser.sigma, winner.mu, winner.sigma])


def test_a_lone_winner_gains_what_the_equal_others_lose():
    lone, *others = after_match([Skill()] * 5, ["win", *["loss"] * 4])
    assert lone.mu > 25
    assert lone.mu - 25 == pytest.approx(sum(25 - other.mu for other in others))


def test_a_win_beside_weaker_allies_never_costs_rating():
    before = [Skill(45, 2), Skill(10, 2), Skill(10, 2), Skill(25, 2)]
    assert after_match(before, ["win", "win", "win", "loss"])[0].mu > 45


def test_a_draw_moves_nobody_but_for_one_who_conceded():
    before = [Skill(30, 4), Skill(20, 4)]
    assert after_match(before, ["draw", "draw"]) == before
    assert after_match(before, ["conceded", "draw"])[0].mu < 30


def test_a_conceder_ranks_below_those_who_stayed_and_lost():
    won, lost, conceded = after_match([Skill()] * 3, ["win", "loss", "conceded"])
    assert won.mu > lost.mu > conceded.mu
    assert after_match([Skill()] * 2, ["loss", "conceded"])[0].mu > 25


def test_one_against_two_ranks_by_skill_though_the_lone_side_is_favoured():
    rng, strengths = Random(0), [-1.0, 0.0, 1.0]
    skills = [Skill()] * 3
    for _ in range(600):
        lone = rng.randrange(3)
        edge = 0.5 + strengths[lone] - (sum(strengths) - strengths[lone]) / 2
        wins = rng.random() < 1 / (1 + exp(-edge))
        skills = after_match(skills, ["win" if (n == lone) == wins else "loss" for n in range(3)])
    assert skills[0].rating + 3 < skills[1].rating < skills[2].rating - 3
