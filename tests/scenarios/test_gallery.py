"""What the gallery adds to its scenarios, which test_files.py plays."""

import pytest

from domain.kernel.texts import LANGUAGES
from domain.scenarios.gallery import gallery, scenario_text
from domain.scenarios.reader import read_scenario
from services.lab.jobs import compare
from tests.support.scenarios import GALLERY, files, played

RULINGS = gallery().rulings
OTHERWISE = {
    "round_start_or_game_start": {"intuitive", "ol"},
    "juece_at_game_start": {"intuitive"},
    "round_end_with_last_seat_face_down": {"tenth"},
    "juece_at_round_end_in_first_seat": {"intuitive", "tenth"},
    "juece_at_round_end_in_last_seat": {"intuitive", "ol"},
    "chuiti_spent_between_turns": {"tenth", "ol"},
    "danying_between_turns": {"tenth", "ol"},
    "shibei_between_turns": {"tenth", "ol"},
    "once_a_turn_at_game_start": {"tenth", "ol"},
    "wumei_when_the_player_dies": {"tenth"},
    "round_end_or_extra_turn": {"tenth"},
}
"""The profiles under which a worked example ends otherwise than under its own."""


def test_every_file_has_its_question_proves_something_and_has_no_late_step():
    paths = files(GALLERY)
    assert sorted((path.parent.name, path.stem) for path in paths) == sorted(
        (ruling.group, ruling.id) for ruling in RULINGS.values()
    )
    for path in paths:
        scenario, outcome = played(path)
        assert outcome.late == (), path
        assert scenario.expectations or scenario.result.fired or scenario.result.winners, path
    assert {ruling.example for ruling in RULINGS.values()} == {None, *range(1, 15)}


def test_a_served_scenario_has_its_question_for_a_title():
    for ruling in RULINGS.values():
        for language in LANGUAGES:
            scenario = read_scenario(scenario_text(ruling, language).encode())
            assert (scenario.title, scenario.game.id) == (ruling.question[language], ruling.game)


def test_a_ruling_is_about_what_it_both_lays_and_names():
    # Its Duel and its horse are only how the table gets there.
    assert RULINGS["jijiu_in_his_own_turn"].about == (
        "character.huatuo",
        "name.jijiu",
        "name.peach",
    )
    # 杀 is there as "kill".
    assert RULINGS["rebel_kills_rebel"].about == ("name.rebel",)
    # 沮授 and 据守 have one id.
    assert RULINGS["shibei_between_turns"].about == ("character.jushou", "name.shibei")


@pytest.mark.parametrize("id_", [each.id for each in RULINGS.values() if each.example])
async def test_the_comparison_of_a_worked_example_bears_out_its_answer(id_):
    profiles = (await compare(None, scenario_text(RULINGS[id_], "en"), "en")).profiles

    assert {each.id for each in profiles if not each.ok} == OTHERWISE.get(id_, set())
    assert all(each.differs for each in profiles if not each.ok)
    if id_ not in OTHERWISE:
        assert [(each.differs, each.unasked) for each in profiles] == [(None, [])] * 3
