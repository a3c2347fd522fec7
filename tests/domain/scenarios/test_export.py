"""Any moment of a match is a scenario that comes to the same table and prompt."""

import pytest
from msgspec.structs import replace

from domain.games import GAMES
from domain.kernel.errors import BadInput
from domain.kernel.events import Answered
from domain.kernel.game import PackRecord
from domain.scenarios.export import keys_at
from domain.scenarios.memory import unpacked
from domain.scenarios.reader import scenario_of
from domain.scenarios.runner import run_scenario
from domain.scenarios.writer import plain
from tests.domain.scenarios.exporting import check_every_decision, seeded_match


@pytest.mark.parametrize(
    ("game", "number"), [*((game, 1) for game in GAMES), ("identity", 0), ("soul_sync", 3)]
)
def test_the_scenario_of_every_decision_comes_to_it(game, number):
    assert check_every_decision(game, number) > 20


@pytest.fixture(scope="module")
def midway():
    setup, events = seeded_match("identity", 2)
    decisions = [index for index, event in enumerate(events) if type(event) is Answered]
    keys = keys_at(GAMES["identity"], setup, events, decisions[40])
    return {key: keys[key] for key in keys.keys() - {"steps", "expect"}}


@pytest.mark.parametrize("spelling", ["moved", "exact", "loose"])
def test_a_card_that_never_left_the_draw_pile_can_be_put_in_a_hand_and_used(midway, spelling):
    seat = scenario_of(midway).table.turn.current
    card = next(each for each in reversed(midway["deck"]) if each.startswith("ex_nihilo"))
    seats = [dict(each) for each in midway["seats"]]
    added = "ex_nihilo" if spelling == "loose" else card
    seats[seat - 1]["hand"] = [*seats[seat - 1].get("hand", []), added]
    rest = [each for each in midway["deck"] if each != card]
    edited = midway | {"seats": seats} | ({"deck": rest} if spelling == "moved" else {})
    assert plain(scenario_of(edited).table.deck) == rest

    outcome = run_scenario(
        scenario_of(edited | {"steps": [{"seat": seat, "do": "ex_nihilo"}], "stop_at": "prompt"})
    )

    assert outcome.failures == ()
    assert GAMES["identity"].violations(outcome.position.table) == []


def test_a_card_without_a_suit_comes_out_of_the_draw_pile_too():
    setup, events = seeded_match("soul_sync", 2)
    keys = keys_at(GAMES["soul_sync"], setup, events, 60)
    before, card = scenario_of(keys).table, keys["deck"][-1]
    keys["seats"][0]["hand"] = [*keys["seats"][0]["hand"], card]

    after = scenario_of(keys).table

    assert plain(after.player(1).hand) == [*plain(before.player(1).hand), card]
    assert plain(after.deck) == plain(before.deck)[:-1]


def needing_a_pack(keys):
    memory = replace(unpacked(keys["memory"]), packs=(PackRecord("homebrew", 2),))
    return {"memory": memory.packed(), "options": {"packs": ["standard", "homebrew"]}}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda keys: {"memory": keys["memory"][:-40]}, "memory: it is damaged"),
        (lambda keys: {"memory": 7}, "memory: it is damaged"),
        (lambda keys: {"seats": keys["seats"][1:]}, "memory: it is of a table with"),
        (lambda keys: {"options": {"packs": ["standard"]}}, "memory: it is of a table with"),
        (needing_a_pack, "memory: .* pack .*homebrew"),
        (lambda keys: {"start": "play"}, 'memory: it goes with start = "midway"'),
    ],
)
def test_a_memory_that_is_damaged_or_of_another_table_is_refused(midway, change, message):
    with pytest.raises(BadInput, match=message):
        scenario_of(midway | change(midway))
