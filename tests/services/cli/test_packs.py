"""Installing packs, and what the commands say of a mistake in one."""

import json
import multiprocessing
import shutil
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import pytest
from click.testing import CliRunner

from domain.games import GAMES
from services.cli.main import main
from services.selfplay import runs
from tests.support.pack_folders import WITH_EXAMPLE, installed, packs_folder

RAISES = ("rations.py", "await game.draw(hit.target)", "await game.draw([][0])")


@pytest.fixture(autouse=True)
def _no_packs_afterwards():
    with installed(""):
        yield


def run(folder, *arguments):
    environment = {"SHIGUAN_PACKS_FOLDER": str(folder), "SHIGUAN_LOG_LEVEL": None}
    return CliRunner().invoke(main, list(map(str, arguments)), env=environment)


def place(folder, name, text):
    path = folder / "example" / name
    lines = path.read_text(encoding="utf-8").splitlines()
    return f"{path}:{next(n for n, line in enumerate(lines, 1) if text in line)}: "


def test_packs_lists_those_built_in_and_those_installed(tmp_path):
    (packs_folder(tmp_path) / ".git").mkdir()
    (tmp_path / "README.md").touch()
    lines = [line.split() for line in run(tmp_path, "packs").stdout.splitlines()]
    assert lines[0][:5] == ["standard", "revision", "1", "built", "in"]
    assert lines[-1][:4] == ["example", "revision", "1", "installed"]
    listed = json.loads(run(tmp_path, "packs", "--json").stdout)["packs"][-1]
    assert listed == {"id": "example", "revision": 1, "built_in": False, "generals": 2, "cards": 3}
    assert "example" not in run("", "packs").stdout


@pytest.mark.parametrize(
    ("name", "old", "new", "says"),
    [
        ("gengfu.py", "abashed = panwen", "abashed = = panwen", "SyntaxError"),
        ("gengfu.py", "abashed = panwen", "abashed = panwem", "NameError"),
        ("gengfu.py", "abashed = panwen", "import nowhere; abashed = panwen", "'nowhere'"),
        ("gengfu.py", "abashed = panwen", "raise SystemExit('a\\nb'); x = panwen", "SystemExit: a"),
        ("gengfu.py", '"qun"', '"han"', "not 'han'"),
        ("gengfu.py", 'General("gengfu"', 'General("caocao"', "which the pack 'standard' has"),
        ("__init__.py", "revision=1", "revision=0", "a revision counts from 1"),
        ("__init__.py", '"Example"', "7", "needs a Chinese and an English text"),
        ("__init__.py", "rations ♥6", "rashions ♥6", "'rashions'"),
    ],
)
def test_a_mistake_is_one_line_with_its_file_and_line(tmp_path, name, old, new, says):
    packs_folder(tmp_path, [(name, old, new)])
    for command in (["packs"], ["replay", "schema"], ["reference"]):
        result = run(tmp_path, *command)
        (line,) = result.stderr.splitlines()
        assert result.exit_code == 2
        assert line.startswith(f"shiguan: {place(tmp_path, name, new)}") and says in line
    for command in ([], ["simulate"], ["replay", "verify"]):
        assert run(tmp_path, *command, "--help").exit_code == 0


def test_a_wrong_folder_says_what_is_wrong_with_it(tmp_path):
    def refusal(folder):
        result = run(folder, "packs")
        assert result.exit_code == 2
        return result.stderr

    example = packs_folder(tmp_path) / "example"
    assert "there is no folder" in refusal(tmp_path / "absent")
    assert "name the folder around it" in refusal(example)
    shutil.copytree(example, tmp_path / "twin")
    assert "claims the pack id 'example'" in refusal(tmp_path)
    (tmp_path / "twin" / "__init__.py").write_text("")
    assert "twin/__init__.py:1: it needs a line `pack = Pack(...)`" in refusal(tmp_path)
    (tmp_path / "twin" / "__init__.py").unlink()
    assert "twin: a pack is a folder with an __init__.py" in refusal(tmp_path)


def test_a_skill_that_raises_in_play_is_named_by_its_file_and_line(tmp_path):
    folder = packs_folder(tmp_path / "packs", [RAISES])
    where = place(folder, "rations.py", RAISES[2]) + "IndexError"
    scenario = tmp_path / "feeding.toml"
    scenario.write_text(
        'seats = [{ hand = ["rations"] }, {}]\n'
        'steps = [{ seat = 1, do = "rations", targets = [2] }]\n'
    )
    played = run(folder, "scenario", scenario)
    assert (played.exit_code, where in played.stdout) == (1, True), played.output

    table = ("--option", "packs=standard,example", "--bot", "random")
    simulated = run(folder, "simulate", *table, "--games", 3, "--jobs", 1)
    assert (simulated.exit_code, where in simulated.stderr) == (1, True), simulated.output


def test_processes_that_are_spawned_load_the_same_packs(tmp_path, monkeypatch):
    spawning = partial(ProcessPoolExecutor, mp_context=multiprocessing.get_context("spawn"))
    monkeypatch.setattr(runs, "ProcessPoolExecutor", spawning)
    with installed(packs_folder(tmp_path)):
        simulation = runs.Simulation(GAMES["identity"].settle(4, WITH_EXAMPLE, None), 1, "random")
        apart, here = (runs.run_games(simulation, 2, jobs) for jobs in (2, 1))
    assert (apart.faults, apart.fired) == ([], here.fired)
    assert apart.fired["rations"]
