import pytest

from domain.scenarios.reader import read_scenario
from domain.scenarios.runner import run_scenario

SLASH = '{ seat = 1, do = "slash", targets = [2] }'
FANKUI_TABLE = """seats = [
    { hand = ["slash", "peach", "duel"], equipment = ["dilu"] }, { general = "simayi" },
]"""
SWORD_TABLE = """seats = [
    { hand = ["borrowed_sword"] }, { hand = ["slash"], equipment = ["crossbow"] }, {}, {}, {},
]"""


def failures(table, *steps, then=""):
    text = f"{table}\nsteps = [{', '.join(steps)}]\n{then}"
    return run_scenario(read_scenario(text.encode())).failures


@pytest.mark.parametrize(
    "steps",
    [
        ['{ seat = 2, do = "fankui", cards = ["duel"] }'],
        ['{ seat = 2, do = "fankui" }', '{ seat = 2, do = "pick", cards = ["duel"] }'],
        ['{ seat = 2, do = "fankui", cards = ["duel"], targets = [1] }'],
    ],
)
def test_a_hidden_card_is_picked_in_one_step_or_two(steps):
    then = 'expect = [{ seat = 2, hand = ["duel"] }]'
    assert failures(FANKUI_TABLE, SLASH, *steps, then=then) == ()


def test_a_step_is_illegal_if_its_follow_up_is():
    too_far = '{ seat = 1, do = "borrowed_sword", targets = [2, 4], refused = true }'
    in_reach = '{ seat = 1, do = "borrowed_sword", targets = [2, 3], refused = true }'

    assert failures(SWORD_TABLE, too_far) == ()
    assert "step 1" in failures(SWORD_TABLE, in_reach)[0]


def test_another_seats_step_may_come_between_the_parts_of_one():
    table = """deck = ["peach"]
    seats = [
        { hand = ["slash"], equipment = ["ice_sword"] },
        { general = "luxun", hand = ["duel"], equipment = ["chitu", "silver_lion"] },
    ]"""
    sword = '{ seat = 1, do = "ice_sword", cards = ["duel", "chitu"] }'
    then = 'expect = [{ seat = 2, hand = ["peach"], equipment = ["silver_lion"] }]'
    assert failures(table, SLASH, sword, '{ seat = 2, do = "lianying" }', then=then) == ()


def test_a_step_may_spell_out_a_forced_pick_but_not_a_wrong_one():
    table = 'seats = [{ hand = ["snatch"] }, { equipment = ["chitu"] }]'
    snatch = '{ seat = 1, do = "snatch" }'

    assert failures(table, snatch, '{ seat = 1, do = "pick", cards = ["chitu"] }') == ()
    assert "step 2" in failures(table, snatch, '{ seat = 1, do = "pick", cards = ["dayuan"] }')[0]


def test_a_refused_step_is_checked_at_the_prompt_of_the_next_step():
    table = 'seats = [{ hand = ["slash"] }, { hand = ["dodge"] }]'
    refused = '{ seat = 2, do = "dodge", refused = true }'
    (failure,) = failures(table, SLASH, refused, '{ seat = 2, do = "pass" }')
    assert failure.startswith("step 2 (seat 2: dodge): expected it to be refused, found it legal")


def test_targets_are_not_guessed():
    (failure,) = failures('seats = [{ hand = ["duel"] }, {}, {}]', '{ seat = 1, do = "duel" }')
    assert "it needs targets" in failure


def test_a_card_to_its_own_name_waits_to_counter_one():
    table = """seats = [{ hand = ["duel", "nullification"] }, { hand = ["nullification"] }]"""
    steps = [
        '{ seat = 1, do = "duel" }',
        '{ seat = 1, do = "nullification", to = "nullification", refused = true }',
        '{ seat = 2, do = "nullification", to = "duel" }',
        '{ seat = 1, do = "nullification", to = "nullification" }',
    ]
    assert failures(table, *steps, then="expect = [{ seat = 2, hp = 3 }]") == ()


def test_a_step_after_the_end_of_the_game_fails():
    table = 'seats = [{ hand = ["slash"] }, { hp = 1 }]'
    (failure,) = failures(table, SLASH, '{ seat = 1, do = "pass" }')
    assert "the game ended first" in failure


@pytest.mark.parametrize(
    ("then", "failure"),
    [
        ("expect = [{ seat = 2, hp = 3 }]", "expect: seat 2: hp: expected 3, found 2"),
        ("expect = [{ seat = 2, alive = false }]", "alive: expected false, found true"),
        ('expect = [{ seat = 1, hand = ["peach"] }]', "hand: expected [peach], found [peach"),
        ('expect = [{ seat = 1, hand = ["peach", "peach"] }]', "hand: expected [peach, peach]"),
        ("result = { winners = [1] }", "winners: expected [1], found a game still in progress"),
        ("result = { round = 2 }", "round: expected 2, found 1"),
        ("result = { current = 2 }", "current: expected 2, found 1"),
        ('result = { discarded = ["slash", "slash"] }', "discarded: expected at least"),
        ('result = { fired = ["fankui", "slash"] }', "fired: expected [fankui, slash] in order"),
        ('result = { not_fired = ["fankui"] }', "not_fired: expected no fankui"),
    ],
)
def test_each_kind_of_expectation_can_fail(then, failure):
    take_horse = '{ seat = 2, do = "fankui", cards = ["dilu"] }'
    (found,) = failures(FANKUI_TABLE, SLASH, take_horse, then=then)
    assert failure in found
