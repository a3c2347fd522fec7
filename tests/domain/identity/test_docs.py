"""The rules' pages say what the game does."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from domain.identity.game import IDENTITY
from domain.kernel.reference import reference

ROOT = Path(__file__).parents[3]
TRY_THE_GENERAL = """
import runpy, sys
runpy.run_path(sys.argv[1], run_name="mizhu")
from domain.bots.kinds import policy_for
from domain.bots.selfplay import play_out
from domain.identity.engine.book import GENERALS
from domain.identity.game import IDENTITY
from domain.kernel.randomness import simulation_seed
from domain.scenarios.reader import read_scenario
from domain.scenarios.runner import run_scenario

print(run_scenario(read_scenario(open(sys.argv[2], "rb").read())).failures)
banned = [name for name in GENERALS if name not in ("mizhu", "zhangfei")]
setup = IDENTITY.settle(2, {"banned": banned, "free_pick": True}, None)
for kind in ("random", "basic", "smart"):
    bots = [policy_for("identity", kind)] * 2
    play, _ = play_out(IDENTITY, setup, simulation_seed(1), bots, strict=True)
    print(play.flow.end.result, "mizhu" in IDENTITY.characters(play.table))
"""


@pytest.mark.parametrize(("page", "language"), [("rules.md", "en"), ("rules.zh.md", "zh")])
def test_the_reference_has_the_texts_that_the_game_shows(page, language):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")

    assert text.partition(" -->\n\n")[2] == reference(IDENTITY.catalog(None), language), (
        "run `make rules`"
    )


def test_the_example_general_passes_its_scenario_and_is_played_by_every_bot(tmp_path):
    page = (ROOT / "docs" / "add-a-general.md").read_text(encoding="utf-8")
    files = [tmp_path / f"mizhu.{kind}" for kind in ("python", "toml")]
    for file in files:
        file.write_text(re.search(rf"```{file.suffix[1:]}\n(.*?)```", page, re.S)[1], "utf-8")

    # In a process of its own, since a declared general stays in the book.
    command = [sys.executable, "-c", TRY_THE_GENERAL, *files]
    ran = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)

    assert ran.stdout.splitlines() == ["()", *["victory True"] * 3], ran.stderr
