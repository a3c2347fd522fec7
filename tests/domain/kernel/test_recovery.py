"""A fault in the rules costs one resolution, never the match."""

from dataclasses import replace as changed
from random import Random

import pytest
from msgspec.structs import replace

from domain.kernel.errors import IllegalAnswer, NewerRules, PromptClosed
from domain.kernel.events import Abandoned, Checkpoint
from domain.kernel.play import Play, fold
from domain.kernel.prompts import Answer, first_pick, timeout_answer
from domain.kernel.randomness import simulation_seed
from domain.sanguosha.state import events as ev
from domain.scenarios.reader import read_scenario
from tests.domain.properties import any_answer
from tests.support.sanguosha import BOOK, IDENTITY

SEED = simulation_seed(1)
TABLE = read_scenario(b"""
steps = []
[[seats]]
hand = ["slash"]
[[seats]]
hp = 1
hand = ["dodge", "peach"]
[[seats]]
""")


def slashed():
    """Seat 1 has used a Slash, and seat 2 is asked for a Dodge."""
    events = [*TABLE.opening, Checkpoint(IDENTITY.revision)]
    play = Play(IDENTITY, TABLE.setup, SEED, events)
    play.answer(1, first_pick(play.flow.prompts[0], 0))
    return play, events + play.take_events()


async def broken(*_):
    raise RuntimeError("a fault in the rules")


def test_a_rule_change_abandons_only_the_resolution_that_it_touches(monkeypatch):
    _, events = slashed()
    monkeypatch.setattr(BOOK.cards["slash"], "effect", None)

    play = Play(IDENTITY, TABLE.setup, SEED, events)

    fresh = play.take_events()
    assert fresh[0] == Abandoned("diverged")
    assert [card.name for card in play.table.discard] == ["slash"]
    assert [(prompt.seat, prompt.kind) for prompt in play.flow.prompts] == [(2, "play")]
    assert fold(IDENTITY, TABLE.setup, events + fresh) == (play.table, play.flow)
    assert IDENTITY.violations(play.table) == []


def test_the_dying_still_get_their_rescue_after_a_fault(monkeypatch):
    play, _ = slashed()
    play.answer(2, timeout_answer(play.flow.prompts[0]))
    with monkeypatch.context() as patch:
        patch.setattr(BOOK.cards["peach"], "declared", broken)
        play.answer(2, timeout_answer(play.flow.prompts[0]))
    assert Abandoned("raised") in play.take_events()

    play.answer(2, timeout_answer(play.flow.prompts[0]))

    assert (play.table[2].alive, play.table[2].hp, play.table.turn.current) == (True, 1, 2)


def test_three_faults_in_a_row_end_the_match(monkeypatch):
    monkeypatch.setattr("domain.sanguosha.engine.script.continue_play", broken)

    play = Play(IDENTITY, TABLE.setup, SEED, [*TABLE.opening, Checkpoint(IDENTITY.revision)])

    assert (play.flow.end.result, len(play.faults)) == ("aborted", 3)


def test_a_strict_play_raises_the_fault(monkeypatch):
    monkeypatch.setattr("domain.sanguosha.engine.script.continue_play", broken)

    with pytest.raises(RuntimeError):
        Play(IDENTITY, TABLE.setup, SEED, [*TABLE.opening, Checkpoint(1)], strict=True)


def test_a_match_from_newer_rules_is_refused():
    with pytest.raises(NewerRules):
        Play(IDENTITY, TABLE.setup, SEED, [*TABLE.opening, Checkpoint(IDENTITY.revision + 1)])


def test_a_new_revision_applies_from_the_next_checkpoint():
    _, events = slashed()
    play = Play(changed(IDENTITY, revision=IDENTITY.revision + 1), TABLE.setup, SEED, events)
    assert play.flow.revision == IDENTITY.revision

    play.answer(2, first_pick(play.flow.prompts[0], 0))

    assert play.flow.revision == IDENTITY.revision + 1


def test_a_refused_answer_changes_nothing():
    play, _ = slashed()
    before, dodge = (play.table, play.flow), first_pick(play.flow.prompts[0], 0)

    with pytest.raises(PromptClosed):
        play.answer(3, dodge)
    for wrong in (replace(dodge, cards=()), replace(dodge, targets=(1,)), Answer(dodge.prompt, 2)):
        with pytest.raises(IllegalAnswer):
            play.answer(2, wrong)

    assert ((play.table, play.flow), play.take_events()) == (before, [])


def test_a_game_in_which_nobody_acts_is_a_draw_when_round_100_would_begin():
    play = Play(IDENTITY, IDENTITY.settle(2, {}, None), SEED, strict=True)
    while play.flow.prompts:
        prompt = play.flow.prompts[0]
        picks_general = prompt.kind == "general"
        play.answer(
            prompt.seat, any_answer(prompt, Random(1)) if picks_general else timeout_answer(prompt)
        )

    assert (play.flow.end.result, play.table.turn.round) == ("draw", 99)
    assert ev.RolesRevealed(("lord", "rebel")) in play.take_events()
