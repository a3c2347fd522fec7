"""The folders of scenario files that the suite plays, each file once."""

from functools import cache
from pathlib import Path

from domain.scenarios.reader import read_scenario
from domain.scenarios.runner import run_scenario
from examples.pack import pack as example
from tests.support.packs import installed

ROOT = Path(__file__).parents[2]
BUILT_IN = ROOT / "tests" / "scenarios"
EXAMPLE = ROOT / "examples" / "pack" / "scenarios"


def files(folder):
    return sorted(folder.rglob("*.toml"))


@cache
def played(path):
    """The scenario and its outcome. The example pack is installed for its own files alone."""
    if path.is_relative_to(EXAMPLE):
        with installed(example):
            scenario = read_scenario(path.read_bytes())
    else:
        scenario = read_scenario(path.read_bytes())
    return scenario, run_scenario(scenario)
