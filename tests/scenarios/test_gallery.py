"""What the gallery adds to its scenarios, which test_files.py plays."""

from domain.kernel.texts import LANGUAGES
from domain.scenarios.gallery import gallery, scenario_text
from domain.scenarios.reader import read_scenario
from tests.support.scenarios import GALLERY, files, played

RULINGS = gallery().rulings


def test_every_file_has_its_question_and_proves_something():
    paths = files(GALLERY)
    assert sorted((path.parent.name, path.stem) for path in paths) == sorted(
        (ruling.group, ruling.id) for ruling in RULINGS.values()
    )
    for path in paths:
        scenario, _ = played(path)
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
