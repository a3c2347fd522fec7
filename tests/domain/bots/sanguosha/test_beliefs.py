from itertools import permutations
from math import prod

import pytest

from domain.bots.sanguosha.lore import HIDDEN_ROLES
from domain.bots.sanguosha.smart.roles import marginals
from tests.domain.bots.sanguosha.positions import SMART, play

SLASH_THE_LORD = '{ seat = 2, do = "slash", targets = [1] }'


def likeliest(odds):
    return max(odds, key=odds.get)


def test_the_odds_are_the_sum_over_every_deal():
    weights = ((1.0, 5.0, 0.2), (3.0, 0.1, 2.0), (1.0, 1.0, 1.0), (0.5, 2.0, 4.0), (2.0, 1.0, 0.3))
    deals = {
        deal: prod(weights[seat][role] for seat, role in enumerate(deal))
        for deal in permutations((0, 0, 1, 1, 2))
    }
    for seat, odds in enumerate(marginals(weights, (2, 2, 1))):
        sums = [sum(w for deal, w in deals.items() if deal[seat] == role) for role in range(3)]
        assert odds == pytest.approx([each / sum(sums) for each in sums])


def test_an_attack_marks_a_rebel_and_a_rescue_clears_its_giver():
    seats = {1: "hp = 1", 2: 'hand = ["slash"]', 3: 'hand = ["peach"]'}
    beliefs = play(1, seats, SLASH_THE_LORD + ', { seat = 3, do = "peach" }', knows=False).beliefs()

    assert beliefs[2]["rebel"] > 0.85
    assert beliefs[3]["rebel"] < 0.1
    totals = [sum(odds[role] for odds in beliefs.values()) for role in ("lord", *HIDDEN_ROLES)]
    assert totals == pytest.approx([1, 1, 2, 1])


def test_shielding_a_known_rebel_marks_another():
    seats = {2: 'hand = ["slash"]', 3: 'hand = ["duel"]', 5: 'hand = ["nullification"]'}
    steps = '{ seat = 3, do = "duel", targets = [2] }, { seat = 5, do = "nullification" }'
    beliefs = play(1, seats, f"{SLASH_THE_LORD}, {steps}", knows=False).beliefs()
    assert [likeliest(beliefs[seat]) for seat in (2, 3, 5)] == ["rebel", "loyalist", "rebel"]


def test_throwing_away_a_slash_with_the_lord_in_reach_looks_loyal():
    seats = {2: 'hp = 1, hand = ["slash", "slash"]'}
    beliefs = play(1, seats, '{ seat = 2, do = "discard" }', knows=False).beliefs()
    assert beliefs[2]["rebel"] < 0.4 < beliefs[5]["rebel"]


def test_guesses_are_taken_as_true_and_leave_the_memory_alone():
    played = play(3, {}, knows=False)
    before = played.beliefs()

    assumed = SMART.beliefs(SMART.assuming(played.bot.memory, {2: "renegade", 3: "rebel"}))
    assert [assumed[seat]["rebel"] for seat in (2, 3, 4, 5)] == pytest.approx([0, 0, 1, 1])
    assert played.beliefs() == before

    too_many = SMART.beliefs(SMART.assuming(played.bot.memory, dict.fromkeys((2, 4), "renegade")))
    assert sum(too_many[5].values()) == pytest.approx(1)


def test_a_card_seen_entering_a_hand_is_remembered_and_a_missing_dodge_too():
    seats = {1: 'hand = ["harvest", "slash"]', 5: 'hand = ["duel", "snatch"]'}
    top = 'deck = ["duel", "dodge", "peach", "wine", "chitu"]'
    steps = '{ seat = 1, do = "harvest" }, { seat = 1, do = "slash", targets = [5] }'
    played = play(4, seats, steps, top=top, knows=False)
    played.beliefs()
    cards = played.bot.memory.cards

    assert cards.chance(2, "dodge") == 1
    assert cards.chance(3, "dodge") == 0
    assert cards.chance(5, "dodge") < 0.1
