"""A bot that looks ahead takes a step in each draft, and decides as it would at once."""

import pytest

from domain.audit.audit import audit
from domain.bots.seated import SeatedBot
from domain.kernel.events import Answered
from domain.kernel.prompts import first_pick, timeout_answer
from domain.kernel.randomness import deal_seed
from domain.match import actions, upkeep
from domain.match.draft import Draft
from domain.match.hints import advise
from domain.match.orders import Guess
from domain.replay.film import beliefs_of
from domain.replay.record import open_record
from tests.support.pondering import KIND, Ponderer, pondering
from tests.support.staging import table_at
from tests.support.tables import Table, finish, hint

STEPS = 3


@pytest.fixture(autouse=True)
def policy():
    with pondering(STEPS) as installed:
        yield installed


def at_once(table, prompt, guesses=None):
    match = table.rebuilt()
    seed = deal_seed(match.seed, match.room.shares)
    bot = SeatedBot(Ponderer(STEPS), match.game, match.header.setup, seed, prompt.seat)
    return bot.decide(match.played, match.state.table, prompt, guesses)


def test_each_move_is_stored_before_the_next_thought_and_is_what_decide_gives(policy):
    table = Table(0, 3, kind=KIND)
    for number in range(30):
        prompt = table.match.state.prompts_for("bot")[0]
        if number % 3 == 0:
            table.match = table.rebuilt()
        elif number % 3 == 1:
            upkeep.run_bots(Draft(table.match, table.now))
        expected, added = at_once(table, prompt), []
        while not added:
            before = len(policy.stepped)
            added = table.do(upkeep.run_bots)
            assert len(policy.stepped) - before <= 1
        assert [event.answer for event in added if type(event) is Answered] == [expected]


def test_a_thought_begun_in_a_draft_that_was_lost_is_not_used():
    steady, racing = (Table(0, 3, kind=KIND) for _ in range(2))
    for _ in range(60):
        steady.do(upkeep.run_bots)
    while racing.match.seq < steady.match.seq:
        lost = Draft(racing.match, racing.now)
        prompt = lost.state.flow.prompts[0]
        lost.answer(prompt.seat, timeout_answer(prompt), "clock")
        upkeep.run_bots(lost)
        while not racing.do(upkeep.run_bots):
            pass
    assert racing.entries == steady.entries


def test_a_thought_outlasts_what_happens_in_the_room(policy):
    table = Table(1, 4, kind=KIND)
    while not table.match.state.prompts_for("bot"):
        table.answer(table.prompts[0])
    table.do(upkeep.run_bots)
    thought = upkeep.thought_in(table.match)
    table.do(actions.rename, "p1", "another")
    table.do(upkeep.run_bots)
    assert upkeep.thought_in(table.match) is thought and len(policy.begun) == 1


def test_a_thought_that_fails_halfway_answers_as_a_timeout_would(policy):
    table = Table(0, 2, kind=KIND)
    table.do(upkeep.run_bots)
    policy.steps = None
    list(upkeep.thought_in(table.match).steps())
    prompt, draft = table.match.state.flow.prompts[0], Draft(table.match, table.now)
    policy.steps = STEPS
    upkeep.run_bots(draft)
    assert draft.events[0].answer == timeout_answer(prompt)
    assert [type(fault) for fault in draft.faults] == [TypeError]


@pytest.mark.parametrize(("asking", "pauses"), [("holders", True), ("everyone", False)])
def test_where_everyone_is_asked_no_bot_pauses_at_a_secret_prompt(policy, asking, pauses):
    table = Table(0, 4, kind=KIND, options={"asking": asking})
    while sum(type(event) is Answered and event.secret for event in table.match.played) < 3:
        assert not table.match.is_over
        table.do(upkeep.run_bots)
    assert {prompt.secret for prompt in policy.begun} == {False, pauses}


def test_a_hint_follows_a_guess_made_meanwhile_and_is_thought_once(policy):
    table = Table(3)
    prompt = table.first_turn()
    other = prompt.seat % 3 + 1
    steps = advise(table.match, prompt, KIND)
    next(steps)
    table.do(actions.guess, table.player(prompt.seat), [Guess(other, "rebel")])
    advice = finish(steps)
    assert advice.answer == at_once(table, prompt, {other: "rebel"})
    assert hint(table.match, prompt, KIND) == advice
    assert (policy.begun.count(prompt), policy.dropped) == (2, [prompt])


def test_a_hint_ends_with_its_prompt(policy):
    table = Table(3)
    prompt = table.first_turn()
    steps = advise(table.match, prompt, KIND)
    next(steps)
    table.answer(prompt)
    assert finish(steps) is None and len(policy.stepped) == 1


def test_another_seats_secret_pass_does_not_show_in_the_time_that_a_hint_takes(policy):
    table = Table(4, options={"asking": "everyone"})
    table.play_until(lambda prompt: prompt.secret and len(table.prompts) > 1)
    mine, other, *_ = table.prompts
    advice = hint(table.match, mine, KIND)
    table.answer(other)
    assert hint(table.match, mine, KIND) == advice
    assert policy.begun == [mine]


def test_a_hint_thinks_of_the_follow_up_in_steps_too(policy, monkeypatch):
    monkeypatch.setattr(Ponderer, "decide", lambda _, memory, view, x, rng: first_pick(x, 0))
    table, prompt = table_at("identity/qixing", lambda prompt: prompt.options[0].then)
    advice = hint(table.match, prompt, KIND)
    table.answer(prompt, advice.answer)
    [following] = table.prompts
    assert advice.then == at_once(table, following) and following in policy.stepped


def test_such_a_match_audits_clean_and_its_replay_has_beliefs_without_that_memory(policy):
    table = Table(0, 4, kind=KIND)
    table.run_bots()
    record = open_record(table.sealed())
    policy.new_memory = None
    assert {seat.bot for seat in record.seats} == {KIND}
    assert audit(table.sealed()).problems == []
    assert sorted(beliefs_of(record).bots) == [1, 2, 3, 4]
