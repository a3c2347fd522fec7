"""Every scenario file in this folder and below is a test of the rules."""

from pathlib import Path

import pytest

from domain.kernel.texts import LANGUAGES
from domain.scenarios.explanation import explanation
from domain.scenarios.reader import read_scenario
from domain.scenarios.runner import run_scenario

FOLDER = Path(__file__).parent


@pytest.mark.parametrize(
    "path", sorted(FOLDER.rglob("*.toml")), ids=lambda path: str(path.relative_to(FOLDER))
)
def test_the_scenario_holds_and_can_be_explained(path):
    scenario = read_scenario(path.read_bytes())
    outcome = run_scenario(scenario)

    assert outcome.failures == ()
    for language in LANGUAGES:
        assert not [line for line in explanation(scenario, outcome, language) if "{" in line]
