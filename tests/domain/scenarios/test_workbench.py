"""Steps that are recorded, steps that come late, and one scenario under each profile."""

from random import Random

import pytest

from domain.games import GAMES
from domain.kernel.texts import LANGUAGES
from domain.scenarios.profiles import under_each_profile
from domain.scenarios.step_words import step_words
from domain.scenarios.workbench import Workbench
from tests.domain.properties import bold_answer

TYPED = """# 我的问题
steps = [
  { seat = 1, do = "杀", targets = [2] },  # the first
  { seat = 2, do = "dodge" },
]
seats = [{ hand = ["slash", "slash", "peach"] }, { hand = ["dodge"] }]
expect = [{ seat = 2, hp = 4 }]
"""


def bench(*lines):
    return Workbench("\n".join(lines).encode())


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_whatever_is_answered_is_recorded_as_a_step_that_gives_that_answer(game):
    rng, table = Random(1), {"game": game.id, "start": "setup", "seats": [{}] * game.default_seats}
    work = bench().with_table(table)
    position = work.standing[1]
    for _ in range(40):
        prompt = rng.choice(position.flow.prompts)
        position = position.after(prompt.seat, bold_answer(prompt, rng))

    work = work.with_answers([each.answer for each in position.given])

    assert (work.outcome.failures, work.outcome.position.events) == ((), position.events)
    texts = game.catalog(None).texts
    said = [step_words(x, texts, language) for x in work.scenario.steps for language in LANGUAGES]
    assert [words for words in said if "_" in words] == []


def test_playing_on_keeps_what_was_typed_but_for_the_old_ending():
    work = bench(TYPED).with_answers([], ahead=True)

    assert work.text.startswith(TYPED[: TYPED.index("\n]")])
    assert (work.scenario.expectations, work.standing[1].turn.current) == ((), 2)


def test_a_step_that_cannot_be_played_gives_way_to_the_next_answer():
    work = bench(TYPED.replace('do = "dodge"', 'do = "peach"'))

    played, position = work.standing
    passed = work.with_answers([position.open()[0].default_answer()])

    assert (played, position.flow.prompts[0].wants) == (1, "dodge")
    assert ([step.do for step in passed.scenario.steps], passed.outcome.failures) == (
        ["slash", "pass"],
        (),
    )


@pytest.mark.parametrize(
    ("change", "steps", "expected"),
    [({"title": "Why?"}, 2, 1), ({"round": 2}, 2, 0), ({"seats": [{}, {}, {}]}, 0, 0)],
)
def test_another_table_keeps_what_still_has_a_meaning(change, steps, expected):
    work = bench(TYPED)

    scenario = work.with_table(work.scenario.setting | change).scenario

    assert scenario.setting == work.scenario.setting | change
    assert (len(scenario.steps), len(scenario.expectations)) == (steps, expected)


SLASH = '{ seat = 1, do = "slash", targets = [2] }'


@pytest.mark.parametrize(
    ("steps", "second_seat", "late"),
    [
        ([SLASH, SLASH], "", [2]),
        ([SLASH, '{ seat = 1, do = "pass" }', SLASH], "", []),
        ([SLASH, '{ seat = 2, do = "slash", targets = [1] }'], "", []),
        (['{ seat = 2, do = "slash", targets = [1] }'], ', judging = ["indulgence"]', [1]),
    ],
    ids=["over the limit", "after a pass", "in the next turn", "after a skipped play phase"],
)
def test_a_step_that_waits_past_its_turn_is_pointed_out(steps, second_seat, late):
    outcome = bench(
        f"steps = [{', '.join(steps)}]",
        f'seats = [{{ hand = ["slash", "slash"] }}, {{ hand = ["slash"]{second_seat} }}]',
    ).outcome

    assert (outcome.failures, [each.step.number for each in outcome.late]) == ((), late)


@pytest.mark.parametrize("obstacle", ['judging = ["indulgence"]', "face_down = true"])
def test_so_is_one_whose_seat_has_no_play_phase_in_the_first_turn(obstacle):
    outcome = bench(
        f'start = "turn"\nsteps = [{SLASH}]', f'seats = [{{ hand = ["slash"], {obstacle} }}, {{}}]'
    ).outcome

    assert [str(each.cause) for each in outcome.late] == [
        "step 1 (seat 1: slash, targets [2]) waited past its turn: it was due in seat 1's turn "
        "of round 1, and was played in seat 1's turn of round 2"
    ]


def test_a_recorded_answer_to_the_next_prompt_is_never_late():
    outcome = bench(
        'start = "turn"\nsteps = [{ seat = 1, do = "pass", asked = "play" }]',
        "seats = [{ face_down = true }, { face_down = true }]",
    ).outcome

    assert (outcome.failures, outcome.late) == ((), ())


def test_profiles_that_agree_play_alike():
    readings = under_each_profile(bench(TYPED).keys)

    events = [each.outcome.position.events for each in readings]
    assert (len(readings), events[0], events[0]) == (3, events[1], events[2])
    assert [(each.outcome.failures, each.unasked) for each in readings] == [((), ())] * 3


def test_a_step_that_no_profile_can_play_fails_under_each():
    readings = under_each_profile(
        bench('steps = [{ seat = 1, do = "wusheng" }]', "seats = [{}, {}]").keys
    )

    assert [each.outcome.stuck_at.number for each in readings] == [1, 1, 1]


def test_a_step_that_only_another_profile_asks_for_is_played_there():
    readings = under_each_profile(
        bench(
            'start = "game"',
            'steps = [{ seat = 2, do = "qixing", cards = ["peach"] }, { seat = 1, do = "juece" }]',
            'seats = [{ general = "liru" }, { general = "shenzhugeliang", hand = ["peach"] }]',
        ).keys
    )

    found = {x.profile: (x.outcome.position.table[2].hp, len(x.unasked)) for x in readings}
    assert found == {"intuitive": (3, 1), "tenth": (2, 0), "ol": (2, 0)}
