"""A change to the rules that spoils a staged position shows here, without a server or a browser."""

import pytest

from tests.support.staging import POSITIONS, table_at

NAMES = sorted(f"{path.parent.name}/{path.stem}" for path in POSITIONS.glob("*/*.toml"))


@pytest.mark.parametrize("name", NAMES)
def test_the_scenario_holds_and_becomes_a_match_that_its_log_rebuilds(name):
    table, prompt = table_at(name, people=1)

    assert table.player(prompt.seat) == "p1"
    assert table.rebuilt().state == table.match.state
