import json

import pytest
from click.testing import CliRunner

from domain.bots.arena import win_rate
from domain.games import GAMES
from services.cli.main import main
from tests.support.processes import shiguan

BROKEN_BOT = """
from domain.bots.policy import Policy
from domain.kernel.prompts import Answer

class Wild(Policy):
    def decide(self, memory, view, prompt, rng):
        return Answer(prompt.id, 99)
"""


def run(*arguments):
    return CliRunner().invoke(main, [str(each) for each in arguments])


def report(*arguments):
    result = run(*arguments, "--jobs", 1, "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def test_a_seed_gives_the_same_games_and_replays_on_any_number_of_cores(tmp_path):
    reports, replays = [], []
    for jobs in (1, 3):
        folder = tmp_path / str(jobs)
        arguments = ("--seats", 4, "--games", 6, "--seed", 5, "--jobs", jobs, "--out", folder)
        done = shiguan("simulate", *arguments, "--json", PYTHONHASHSEED=str(jobs))
        assert (done.returncode, done.stderr) == (0, "")
        reports.append(json.loads(done.stdout) | {"cpu_seconds": 0})
        replays.append([path.read_bytes() for path in sorted(folder.iterdir())])

    assert reports[0] == reports[1]
    assert replays[0] == replays[1]
    assert len(set(replays[0])) == 6
    assert run("replay", "verify", next(folder.iterdir())).exit_code == 0


def test_simulate_counts_each_game_once():
    found = report("simulate", "--seats", 5, "--games", 6, "--option", "rules=primer")
    wins = found["wins"]

    assert (found["games"], found["finished"], found["aborted"]) == (6, 6, 0)
    assert sum(wins.get(role, 0) for role in ("lord", "rebel", "renegade")) + found["draws"] == 6
    assert (found["bot"], found["options"]["rules"]) == ("smart", "primer")
    assert found["events"] > found["decisions"] > found["fired"]["slash"] > 0


def test_a_game_without_roles_counts_wins_by_character():
    found = report("simulate", "--game", "soul_sync", "--seats", 3, "--games", 4)
    assert sum(found["wins"].values()) + found["draws"] == 4
    assert set(found["wins"]) <= set(found["by_character"])


@pytest.mark.parametrize("game", GAMES)
def test_a_bot_is_exactly_even_with_itself_since_each_deal_is_played_from_both_sides(game):
    found = report("arena", "--game", game, "--bot", "basic", "--against", "basic", "--games", 8)
    assert found["won"] == found["lost"] > 0
    assert found["low"] < found["win_rate"] == 0.5 < found["high"]


def test_each_bot_is_the_landlord_once_on_a_deal_whoever_bids():
    found = report("arena", "--game", "landlord", "--against", "random", "--games", 8)
    assert {role: x["played"] for role, x in found["by_role"].items()} == {
        "landlord": 4,
        "peasant": 8,
    }
    assert [x["played"] for x in found["by_seat"].values()] == [4, 4, 4]


def test_every_general_that_a_seat_played_is_counted_and_so_is_the_seat():
    arguments = ("simulate", "--game", "one_on_one", "--games", 2, "--bot", "basic")
    found = report(*arguments)
    assert sum(x["played"] for x in found["by_character"].values()) >= 2 * (3 + 1)
    assert found["by_seat"] == {"1": found["by_role"]["first"], "2": found["by_role"]["second"]}
    assert "seat 2 " in run(*arguments, "--jobs", 1).stdout


@pytest.mark.parametrize("path", ["examples/arena_bot.py:Grudge", "examples.arena_bot:Grudge"])
def test_the_arena_loads_a_policy_by_its_path(path):
    found = report("arena", "--bot", path, "--against", "random", "--games", 4)
    assert (found["seats"], found["games"], found["aborted"]) == (5, 4, 0)


def test_an_illegal_answer_is_blamed_on_its_policy(tmp_path):
    (tmp_path / "wild.py").write_text(BROKEN_BOT)
    done = shiguan("arena", "--bot", f"{tmp_path}/wild.py:Wild", "--games", 4, "--jobs", 2)
    assert done.returncode == 2
    assert "wild.py:Wild' failed at a 'general' prompt: IllegalAnswer" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["simulate", "--bot", "smrat"], "did you mean 'smart'"),
        (["simulate", "--game", "identty"], "did you mean 'identity'"),
        (["simulate", "--seats", "11"], "10"),
        (["simulate", "--games", "0"], "--games"),
        (["simulate", "--option", "rules"], "NAME=VALUE"),
        (["arena", "--against", "no.such:Bot"], "cannot load the bot"),
        (["arena", "--bot", "json:loads"], "is not a domain.bots.policy.Policy"),
    ],
)
def test_bad_input_is_named(arguments, cause):
    result = run(*arguments)
    assert result.exit_code == 2
    assert cause in result.stderr


def test_the_interval_is_wilsons():
    assert win_rate(81, 182) == pytest.approx((0.3080, 0.2553, 0.3662), abs=1e-4)
    assert win_rate(20, 0) == pytest.approx((1.0, 0.8389, 1.0), abs=1e-4)
