"""The script and the bots keep nothing of a draft that was not stored, and all of one that was."""

from random import Random

import pytest

from domain.bots.random_bot import RandomBot
from domain.kernel.prompts import first_pick
from domain.kernel.secrets import see
from domain.match import actions, lobby, runner
from domain.match.draft import Draft
from tests.support.tables import ONE_OF_EACH_FAMILY, Table


class Diarist(RandomBot):
    """Its memory is all that it was shown."""

    remembers = True

    def new_memory(self, setup, seat):
        return []

    def observe(self, memory, event):
        memory.append(event)
        return memory


@pytest.fixture(autouse=True)
def diarists(monkeypatch):
    monkeypatch.setattr(runner, "policy_for", lambda *_: Diarist())
    monkeypatch.setattr(runner, "BRIEFING_GAP", 40)


def shown(match, seat, played):
    return [visible for event in played if (visible := see(match.game, event, seat)) is not None]


def play_on(draft, rng):
    """One answer at random, which each seat's bot then hears of."""
    for prompt in draft.state.flow.prompts[:1]:
        draft.answer(prompt.seat, RandomBot().decide(None, None, prompt, rng), "player")
    for seat in range(1, len(draft.room.members) + 1):
        assert draft.bot(seat).memory == shown(draft.match, seat, draft.played())
    assert not draft.faults


def store(table, draft):
    table.entries += (entries := draft.seal())
    draft.commit(entries)


@pytest.mark.parametrize("game", ONE_OF_EACH_FAMILY)
def test_drafts_that_interleave_and_race_each_see_only_the_log_and_themselves(game):
    steady, racing, rng = Table(3, game=game), Table(3, game=game), Random(1)
    for number in range(60):
        match = racing.match
        is_elsewhere = rng.random() < 0.25
        winner = Draft(racing.rebuilt() if is_elsewhere else match, racing.now)
        loser, alone = Draft(match, racing.now), Draft(steady.match, steady.now)
        for step in range(2):
            for _ in range(rng.randrange(2)):
                play_on(loser, rng)
            for draft in (winner, alone):
                play_on(draft, Random(f"{number} {step}"))
        if rng.random() < 0.5:
            play_on(loser, rng)
        list(match.runner.brief(match.room, [1, 2]))
        seat = rng.randint(1, 3)
        assert match.runner.bot(match.room, seat).memory == shown(match, seat, match.played)

        store(steady, alone)
        store(racing, winner)
        match.absorb(racing.entries)
        assert racing.entries == steady.entries and match.state == steady.match.state
        if match.is_over:
            break
    assert match.seq > 200


def test_a_dropped_start_does_not_deal_for_one_that_begins_alike_with_another_share():
    steady, racing = (Table(2, game="soul_sync", sends_randomness=True) for _ in range(2))
    for table in (steady, racing):
        table.do(lobby.add_randomness, "p1", "aa" * 32)
    dropped = Draft(racing.match, racing.now)
    lobby.add_randomness(dropped, "p2", "bb" * 32)

    steady.do(lobby.add_randomness, "p2", "cc" * 32)
    racing.match.absorb(steady.entries)
    assert dropped.played()[len(racing.match.played) :] == racing.match.played != []
    for table in (steady, racing):
        table.first_turn()
    assert racing.match.events == steady.match.events


def test_a_draft_that_the_match_has_left_behind_cannot_play_on():
    table = Table(2)
    prompt, stale = table.first_turn(), Draft(table.match, table.now)
    table.answer(prompt)
    with pytest.raises(AssertionError, match="moved on"):
        stale.answer(prompt.seat, first_pick(prompt, -1), "player")


def test_a_stored_draft_costs_neither_the_script_nor_a_bot(monkeypatch):
    table = Table(1, 3)
    table.first_turn()
    match = table.match
    bots = [match.runner.bot(match.room, seat) for seat in range(1, 5)]
    monkeypatch.delattr(runner, "Play")
    for number in range(5):
        table.do(actions.rename, "p1", f"name {number}")
        table.answer(table.prompts[0])
        table.run_bots()
    assert all(match.runner.bot(match.room, bot.seat) is bot for bot in bots)


def test_a_bot_that_fails_halfway_through_observing_starts_afresh(monkeypatch):
    table = Table(2)
    match = table.match
    match.runner.bot(match.room, 1)
    table.first_turn()
    with monkeypatch.context() as broken, pytest.raises(ZeroDivisionError):
        broken.setattr(Diarist, "observe", lambda _, memory, event: memory.append(event) or 1 / 0)
        match.runner.bot(match.room, 1)
    assert match.runner.bot(match.room, 1).memory == shown(match, 1, match.played)


def test_after_a_dropped_draft_a_long_log_is_folded_in_short_steps(monkeypatch):
    table = Table(5)
    while table.match.seq < 1200:
        table.answer(table.prompts[0])
    play_on(Draft(table.match, table.now), Random(1))
    folded, fold = [], runner.fold
    monkeypatch.setattr(runner, "fold", lambda *given: folded.append(len(given[2])) or fold(*given))

    steps = list(table.match.runner.prepare_script())
    table.answer(table.prompts[0])

    assert len(steps) >= 3 and max(folded) <= 300
    assert table.match.state == table.rebuilt().state
