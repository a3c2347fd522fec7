"""Steps for contests, for cards that count as others, and for cards made of a pile's."""

import pytest

from tests.domain.scenarios.playing import failures

HIGH, LOW, SPARE = '"slash spade 10"', '"dodge diamond 3"', '"peach heart 6", '


def steps(*each):
    return f"steps = [{', '.join(f'{{ {step} }}' for step in each)}]"


def contest(spare_1, spare_2, *picks):
    """Seat 1 wins with the card that it holds last. Left to itself, it would pick its first."""
    return failures(
        f'seats = [{{ general = "gengfu", hand = [{spare_1}{HIGH}] }},',
        f"  {{ hand = [{spare_2.replace('6', '12')}{LOW}] }}, {{ hand = 'duel' }}]",
        steps('seat = 1, do = "panwen", targets = [2]', *picks),
        "expect = [{ seat = 2, hp = 3 }]",
        f"result = {{ discarded = [{HIGH}, {LOW}], round = 1, current = 1 }}",
    )


STARTER = f'seat = 1, do = "contest", cards = [{HIGH}]'
RIVAL = f'seat = 2, do = "拼点", cards = [{LOW}]'


@pytest.mark.parametrize(
    ("spare_1", "spare_2", "picks"),
    [
        (SPARE, SPARE, [STARTER, RIVAL]),
        (SPARE, "", [STARTER]),
        (SPARE, "", [STARTER, RIVAL]),
        ("", SPARE, [RIVAL]),
        ("", SPARE, [STARTER, RIVAL]),
        ("", "", []),
        ("", "", [STARTER]),
        ("", "", [RIVAL]),
        ("", "", [STARTER, RIVAL]),
    ],
)
def test_each_side_of_a_contest_is_a_step_which_one_hand_card_does_not_need(
    spare_1, spare_2, picks
):
    assert contest(spare_1, spare_2, *picks) == ()


@pytest.mark.parametrize("spare", [SPARE, ""])
def test_a_contest_step_cannot_name_a_card_that_the_seat_lacks(spare):
    (failure,) = contest(SPARE, spare, STARTER, 'seat = 2, do = "contest", cards = ["dilu"]')

    assert failure.startswith("step 3 (seat 2: contest, cards [dilu]) was not legal")


SOT = 'seats = [{ general = "sot", hand = ["peach", "wine"] }, {}]'


@pytest.mark.parametrize("cards", [', cards = ["wine"]', ""])
def test_a_card_that_counts_as_another_is_used_by_its_new_name(cards):
    slash = f'seat = 1, do = "slash"{cards}'
    then = 'expect = [{ seat = 2, hp = 3 }]\nresult = { discarded = "wine", round = 1 }'

    assert failures(SOT, steps('seat = 1, do = "wine", refused = true', slash), then) == ()
    assert "found it legal" in failures(SOT, steps(f"{slash}, refused = true"))[0]


def test_such_a_card_is_named_as_printed():
    assert not failures(SOT, steps('seat = 1, do = "slash", cards = ["slash"], refused = true'))


def test_such_a_card_meets_a_demand():
    assert not failures(
        'seats = [{ hand = "duel" }, { general = "sot", hand = "wine" }]',
        steps('seat = 1, do = "duel"', 'seat = 2, do = "slash", cards = ["wine"]'),
        "expect = [{ seat = 1, hp = 3 }, { seat = 2, hp = 4, hand = [] }]",
    )


def test_a_conversion_may_be_made_of_a_hidden_piles_card():
    assert not failures(
        'seats = [{ hand = "slash" }, { general = "sot", piles = { jars = ["duel", "peach"] } }]',
        steps(
            'seat = 1, do = "slash"', 'seat = 2, do = "dodge", skill = "cellar", cards = "peach"'
        ),
        'expect = [{ seat = 2, hp = 4, piles = { jars = "duel" } }]',
    )
