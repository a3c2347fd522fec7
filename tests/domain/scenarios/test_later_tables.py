"""Scenarios that start with dead seats, a discard pile or a later round."""

import re

import pytest

from domain.kernel.errors import BadInput
from domain.sanguosha.state import events as ev
from domain.scenarios.runner import run_scenario
from tests.domain.scenarios.playing import failures, opening, read

GAMES = ['game = "identity"', 'game = "soul_sync"']
STARTS = ['start = "play"', 'start = "turn"', 'start = "game"']


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("start", STARTS)
def test_a_dead_seat_has_no_turn(game, start):
    assert not failures(
        game,
        start,
        "seats = [{}, { alive = false, hand = [] }, {}]",
        f'steps = [{{ seat = 1, do = "{"pass" if "identity" in game else "end_turn"}" }}]',
        "expect = [{ seat = 2, alive = false, hp = 0, hand = [] }]",
        "result = { current = 3, round = 1 }",
    )


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("start", "number"), [("turn", 1), ("turn", 4), ("game", 1)])
def test_the_first_living_seat_opens_the_round(game, start, number):
    lord = '{ role = "lord" }' if "identity" in game else "{}"
    first = '{ alive = false, role = "rebel" }' if "identity" in game else "{ alive = false }"
    assert not failures(
        game,
        f'start = "{start}"\nround = {number}',
        f"seats = [{first}, {lord}, {{}}, {{ alive = false }}]",
        f"result = {{ current = 2, round = {number} }}",
    )


def test_a_dead_seat_shows_its_role_and_nobody_is_rewarded():
    position = opening("seats = [{}, { alive = false }, {}]")
    seats = position.scenario.game.view(position.table, 1).seats

    assert [(seat.role, seat.hand_count) for seat in seats] == [
        ("lord", 0),
        ("rebel", 0),
        (None, 0),
    ]


@pytest.mark.parametrize("start", STARTS)
def test_the_discard_pile_is_oldest_first_and_out_of_the_draw_pile(start):
    position = opening(start, 'discard = ["dilu", "peach", "slash spade 7"]\nseats = [{}, {}]')

    assert [card.name for card in position.table.discard] == ["dilu", "peach", "slash"]
    assert position.scenario.game.violations(position.table) == []


def test_soul_syncs_discard_pile_is_its_graveyard():
    whole = opening(GAMES[1], "seats = [{}, {}]").table.deck
    table = opening(GAMES[1], f'discard = "{whole[0].name}"', "seats = [{}, {}]").table

    assert (table.graveyard, table.deck) == (whole[:1], whole[1:])


@pytest.mark.parametrize("start", STARTS[:2])
@pytest.mark.parametrize("timing", ["intuitive", "tenth", "ol"])
def test_rounds_count_on_and_a_step_still_has_three_to_wait(start, timing):
    assert not failures(
        start,
        f'round = 9\noptions = {{ timing = "{timing}" }}',
        'seats = [{ hand = ["slash", "slash"] }, {}]',
        'steps = [{ seat = 1, do = "slash" }, { seat = 1, do = "slash" }]',
        "result = { round = 10 }",
    )


def test_a_later_round_has_its_round_start_and_no_game_start():
    table = 'seats = [{ general = "shenzhugeliang" }, { general = "beimihu" }]'
    scenario = read(STARTS[1], "round = 3", table)
    fired = [x.skill for x in run_scenario(scenario).trace if type(x) is ev.SkillFired]

    assert fired == ["zongkui"]


@pytest.mark.parametrize(("number", "entered"), [(1, False), (2, True)])
def test_once_a_turn_skills_do_not_take_a_later_round_for_the_first(number, entered):
    scenario = read(STARTS[1], f"round = {number}", "seats = [{}, {}]")
    table = scenario.game.empty_table(scenario.setup)
    for event in scenario.opening:
        table = scenario.game.evolve(table, event)

    assert (table.turn.ever_entered, table.turn.inside) == (entered, False)


def test_the_last_round_ends_in_a_draw():
    steps = 'steps = [{ seat = 1, do = "pass" }, { seat = 2, do = "pass" }]'
    outcome = run_scenario(read("round = 99\nseats = [{}, {}]", steps))

    assert outcome.failures == ()
    assert ev.RolesRevealed in map(type, outcome.trace)
    assert ev.RoundBegan not in map(type, outcome.trace)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        *[
            (
                f"seats = [{{}}, {{ alive = false, {key} = {value} }}, {{}}]",
                f"seat 2: {key}: a seat",
            )
            for key, value in {
                "hand": '"slash"',
                "equipment": '"dilu"',
                "judging": '"lightning"',
                "piles": '{ kong = "slash" }',
                "marks": "{ guju = 1 }",
                "hp": 2,
                "chained": "true",
            }.items()
        ],
        ("seats = [{}, { alive = false }]", "seat 2: alive: the game would already be over"),
        ('seats = [{}, { role = "loyalist" }, { alive = false }]', "seat 3: alive: the game would"),
        ('start = "turn"\nseats = [{ alive = false }, {}, {}]', "seat 1: alive: the game would"),
        (
            'seats = [{ alive = false, role = "rebel" }, { role = "lord" }, {}]',
            'seat 1: alive: start = "play" is this seat\'s play phase',
        ),
        ('start = "game"\nround = 3\nseats = [{}, {}]', 'round: start = "game" is in round 1'),
        ("round = 0\nseats = [{}, {}]", "round: expected a number from 1 to 99, found 0"),
        ("round = 100\nseats = [{}, {}]", "round: expected a number from 1 to 99, found 100"),
        ('discard = "qiongshu"\nseats = [{}, {}]', "discard: qiongshu can only be in equipment"),
        (
            'discard = "dilu"\ndeck = "dilu"\nseats = [{}, {}]',
            "discard: the deck has only 1 'dilu'",
        ),
        (f"{GAMES[1]}\nseats = [{{}}, {{ alive = false }}]", "seat 2: alive: the game would"),
        (f"{GAMES[1]}\nseats = [{{}}, {{}}, {{ alive = false, ap = 1 }}]", "seat 3: ap: a seat"),
        (f"{GAMES[1]}\nseats = [{{ marks = {{}} }}, {{}}]", "seat 1: unknown key 'marks'"),
    ],
)
def test_a_table_that_cannot_be_is_refused_by_its_key(text, message):
    with pytest.raises(BadInput, match=re.escape(message)):
        read(text)
