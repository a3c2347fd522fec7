"""Switching off any skill, equipment effect or weapon's range must fail a scenario, and every other
card must be used in one."""

from dataclasses import replace

import pytest

from domain.kernel.causes import because
from domain.sanguosha.packs import built_in_packs
from domain.sanguosha.state import events as ev
from domain.scenarios.reader import read_scenario
from domain.scenarios.runner import run_scenario
from examples.pack import pack as example
from tests.domain.sanguosha.trial_pack import pack as trial
from tests.support.coverage import needless, uncovered
from tests.support.sanguosha import IDENTITY, SMALL_MODES
from tests.support.scenarios import BUILT_IN, EXAMPLE, GALLERY, TRIAL, files, played

STANDARD = IDENTITY.library.packs["standard"]


def runs_in(*folders):
    return [run for run in map(played, files(*folders)) if run[0].game.id != "soul_sync"]


def run(text):
    scenario = read_scenario(text.encode())
    return scenario, run_scenario(scenario)


@pytest.mark.parametrize("pack", built_in_packs(), ids=lambda pack: pack.id)
def test_the_scenarios_cover_a_built_in_pack(pack):
    assert uncovered(pack, runs_in(BUILT_IN, GALLERY)) == []


def test_the_scenarios_cover_the_skills_that_modes_bring():
    skills = [skill for game in SMALL_MODES for skill in game.mode.skills]

    # No seat holds this one: the mode itself calls on it.
    assert needless(skills, runs_in(BUILT_IN, GALLERY)) == ["legacy"]


def test_the_example_packs_scenarios_cover_it():
    assert uncovered(example, runs_in(EXAMPLE)) == []


def test_the_trial_packs_scenarios_cover_it():
    assert uncovered(trial, runs_in(TRIAL)) == []


def test_every_mark_and_pile_that_a_skill_makes_is_as_it_was_declared():
    """Or a scenario would lay something that play never does."""
    met = set()
    for scenario, outcome in runs_in(BUILT_IN, GALLERY, EXAMPLE, TRIAL):
        library = scenario.game.library
        for event in outcome.trace:
            if type(event) is ev.CardsMoved and (name := event.to.pile):
                assert library.piles[name].hidden == (event.to.zone == "aside_hidden"), name
                met.add(name)
            elif type(event) is ev.Marked and (mark := event.mark).seen_by != "nobody":
                assert mark.name in library.marks, "declare it with skill.marks or skill.names"
                kept = library.marks[mark.name]
                # A profile may end "each turn" at E7 alone, which is the same from a play phase.
                until = mark.until.replace("E7", "turn") if kept.until == "turn" else mark.until
                assert (kept.until, kept.seen_by) == (until, mark.seen_by), mark
                assert kept.on in ("anyone", "me" if mark.by == mark.seat else "others"), mark
                assert not (kept.settable and (mark.on or mark.about or mark.card)), mark
                met.add(mark.name)
    assert {"stars", "kong", "wares", "puppet", "guju", "abashed", "drunk"} <= met


def test_without_scenarios_every_skill_effect_and_card_is_missed():
    assert uncovered(example, []) == ["abashed", "jiaomai", "jinhuo", "panwen", "rations", "yexing"]


def test_a_card_that_only_a_skill_makes_is_missed():
    others = [played(path) for path in files(EXAMPLE) if path.stem != "rations"]

    assert uncovered(example, others) == ["rations"]


def test_a_skill_that_is_named_and_held_but_makes_no_difference_is_missed():
    table = 'title = "咆哮"\nseats = [{ general = "zhangfei", hand = ["slash", "slash"] }, {}]\n'
    slash = '{ seat = 1, do = "slash" }'
    then = "\nresult = { round = 1 }"

    assert "paoxiao" in uncovered(STANDARD, [run(f"{table}steps = [{slash}]{then}")])
    assert "paoxiao" not in uncovered(STANDARD, [run(f"{table}steps = [{slash}, {slash}]{then}")])


@pytest.mark.parametrize(("target", "missed"), [(2, "qinggang_sword range"), (3, "qinggang_sword")])
def test_a_weapons_range_and_its_effect_are_missed_apart(target, missed):
    armoured = '{ equipment = "vine_armor" }'
    text = f"""
        seats = [{{ hand = "slash", equipment = "qinggang_sword" }}, {armoured}, {{}}, {{}}]
        steps = [{{ seat = 1, do = "slash", targets = [{target}] }}]
        expect = [{{ seat = {target}, hp = 3 }}]
    """
    assert [x for x in uncovered(STANDARD, [run(text)]) if "qinggang" in x] == [missed]


def test_a_scenario_that_fails_anyway_covers_nothing():
    scenario, outcome = played(EXAMPLE / "yexing.toml")

    assert "yexing" not in uncovered(example, [(scenario, outcome)])
    failed = replace(outcome, causes=(because("nothing"),))
    assert "yexing" in uncovered(example, [(scenario, failed)])
