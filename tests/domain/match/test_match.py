from random import Random

import pytest
from msgspec import ValidationError
from msgspec.structs import replace

from domain.bots.policy import Policy
from domain.bots.random_bot import RandomBot
from domain.games import GAMES
from domain.kernel.errors import NewerRules
from domain.kernel.events import Abandoned, Answered, Asked
from domain.kernel.prompts import timeout_answer
from domain.match import actions, runner, upkeep
from domain.match.chain import canonical_event
from domain.match.draft import Draft
from domain.match.match import Match
from domain.match.recap import recap_for
from tests.support.tables import Table


@pytest.mark.parametrize("game", GAMES)
def test_two_processes_taking_turns_write_the_log_of_one_that_never_stopped(game):
    steady, shared = (Table.fitted(2, 2, game=game, clock=(30,)) for _ in range(2))
    processes, rng = [shared.match, shared.rebuilt()], Random(1)
    while not steady.match.is_over:
        shared.match = shared.rebuilt() if rng.random() < 0.03 else rng.choice(processes)
        shared.match.absorb(shared.entries[shared.match.seq :])
        if steady.match.state.prompts_for("bot"):
            steady.do(upkeep.run_bots)
            shared.do(upkeep.run_bots)
        else:
            prompt = steady.prompts[0]
            answer = RandomBot().decide(None, None, prompt, rng)
            steady.answer(prompt, answer)
            shared.answer(prompt, answer)
    assert shared.entries == steady.entries
    assert shared.rebuilt().state == steady.match.state


def test_a_draft_that_is_never_stored_leaves_no_trace():
    steady, disturbed = Table(1, 3), Table(1, 3)
    for _ in range(25):
        lost = Draft(disturbed.match, disturbed.now)
        for prompt in disturbed.prompts:
            lost.answer(prompt.seat, RandomBot().decide(None, None, prompt, Random(1)), "player")
        upkeep.run_bots(lost)
        for table in (steady, disturbed):
            table.run_bots()
            for prompt in table.prompts[:1]:
                table.answer(prompt)
    assert disturbed.entries == steady.entries


def test_a_reader_may_catch_up_with_an_append_before_its_writer_hears_of_it():
    table = Table(2)
    prompt = table.first_turn()
    draft = Draft(table.match, table.now)
    draft.answer(prompt.seat, timeout_answer(prompt), "player")
    table.entries += (entries := draft.seal())
    table.match.absorb(entries)
    draft.commit(entries)
    assert table.match.events == table.rebuilt().events
    assert table.answer(table.prompts[0])


def test_a_log_that_the_rules_no_longer_lead_to_is_abandoned_not_stuck():
    table = Table(3)
    prompt = table.first_turn()
    changed = canonical_event(Asked(replace(prompt, amount=99)))
    table.entries[-1] = table.entries[-1]._replace(body=changed)
    draft = Draft(table.rebuilt(), table.now)
    actions.answer(draft, table.player(prompt.seat), timeout_answer(prompt))
    assert draft.events[0] == Abandoned("diverged")
    assert draft.faults and draft.state.flow.prompts
    assert not any(type(event) is Answered for event in draft.events)


def test_an_event_from_a_newer_release_or_a_gap_is_refused_whole():
    table = Table(2)
    match = Match(table.header, table.seed)
    newer = table.entries[-1]._replace(body=b'{"type":"teleported"}')
    with pytest.raises(NewerRules):
        match.absorb([*table.entries[:-1], newer])
    with pytest.raises(ValueError, match="gap"):
        match.absorb(table.entries[:2] + table.entries[3:])
    assert match.seq == 0


@pytest.mark.parametrize(
    "body", [b'{"type":"left","member":"two"}', b'{"type":7}', b'{"member":2}', b"[]"]
)
def test_a_damaged_event_is_not_taken_for_one_from_a_newer_release(body):
    table = Table(2)
    with pytest.raises(ValidationError):
        Match(table.header, table.seed).absorb([table.entries[0]._replace(body=body)])


def test_a_bot_that_fails_answers_as_a_timeout_would(monkeypatch):
    class Broken(Policy):
        def decide(self, *_):
            raise KeyError

    monkeypatch.setattr(runner, "policy_for", lambda *_: Broken())
    table = Table(0, 2)
    prompt, draft = table.match.state.flow.prompts[0], Draft(table.match, table.now)
    upkeep.run_bots(draft)
    assert draft.events[0].answer == timeout_answer(prompt)
    assert len(draft.faults) == upkeep.BOT_RUN


def test_conceding_hands_the_seat_to_a_bot_and_counts_as_a_loss():
    table = Table(2)
    table.first_turn()
    table.do(actions.concede, "p1")
    assert table.do(actions.concede, "p1") == []
    table.do(actions.concede, "p2")
    table.run_bots()
    assert table.view()["winners"] == (table.room.place_of("p2"),)


def test_a_recap_starts_at_the_last_answer_in_person():
    table = Table(1, 4, seed=3, preset=True)
    prompt = table.first_turn()
    while True:
        before = table.view("p1")
        table.answer(prompt)
        table.run_bots()
        prompt = table.prompts[0]
        if (recap := recap_for(table.match, "p1")).turns and recap.changes:
            break
    now = table.view("p1")
    assert recap.after == recap.view["seq"] == before["seq"] + 1
    assert recap.view["seats"] == before["seats"]
    assert recap.events == now["seq"] - recap.after
    assert {change.seat: (change.hp_before, change.hp) for change in recap.changes} == {
        old["seat"]: (old["hp"], new["hp"])
        for old, new in zip(before["seats"], now["seats"], strict=True)
        if old["hp"] != new["hp"]
    }
    assert all(each.by == "order" for each in recap.answered_for_you)
