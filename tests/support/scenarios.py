"""The folders of scenario files that the suite plays, each file once."""

from functools import cache
from pathlib import Path
from unittest.mock import patch

from domain.games import GAMES
from domain.scenarios.reader import read_scenario
from domain.scenarios.runner import run_scenario
from examples.pack import pack as example
from tests.domain.sanguosha.trial_pack import pack as trial
from tests.support.packs import games_offering

ROOT = Path(__file__).parents[2]
BUILT_IN = ROOT / "tests" / "scenarios"
GALLERY = ROOT / "domain" / "scenarios" / "gallery" / "scenarios"
EXAMPLE = ROOT / "examples" / "pack" / "scenarios"
TRIAL = ROOT / "tests" / "domain" / "sanguosha" / "trial_pack" / "scenarios"


def files(*folders):
    return [path for folder in folders for path in sorted(folder.rglob("*.toml"))]


@cache
def played(path):
    """The scenario and its outcome. A further pack is on offer for its own files alone."""
    further = [pack for at, pack in ((EXAMPLE, example), (TRIAL, trial)) if path.is_relative_to(at)]
    with patch.dict(GAMES, games_offering(*further) if further else {}):
        scenario = read_scenario(path.read_bytes())
    return scenario, run_scenario(scenario)
