"""Every scenario file here, in the gallery and in the example and trial packs tests the rules."""

import pytest

from domain.kernel.texts import LANGUAGES
from domain.scenarios.explanation import explanation
from tests.domain.properties import check_words
from tests.support.scenarios import BUILT_IN, EXAMPLE, GALLERY, ROOT, TRIAL, files, played


@pytest.mark.parametrize(
    "path",
    files(BUILT_IN, GALLERY, EXAMPLE, TRIAL),
    ids=lambda path: str(path.relative_to(ROOT)),
)
def test_the_scenario_holds_and_can_be_explained(path):
    scenario, outcome = played(path)

    assert outcome.failures == ()
    check_words(scenario.game, scenario.setup, outcome.trace)
    for language in LANGUAGES:
        assert not [line for line in explanation(scenario, outcome, language) if "{" in line]
