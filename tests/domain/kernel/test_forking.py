"""A match can go on under another seed, from any prompt."""

from random import Random

import pytest

from domain.games import GAMES
from domain.kernel.events import Forked, Randomized
from domain.kernel.play import Play, inherited_shuffles
from domain.kernel.randomness import simulation_seed
from domain.kernel.secrets import see
from tests.domain.properties import bold_answer

PARENT, OWN = simulation_seed(1), simulation_seed(2)


def answer_some(play, count, rng):
    for _ in range(count):
        prompt = play.flow.prompts[0]
        play.answer(prompt.seat, bold_answer(prompt, rng))
    return play.take_events()


def parent_after(game, answers):
    setup = game.settle(game.default_seats, {}, None)
    parent = Play(game, setup, PARENT, strict=True)
    return parent, answer_some(parent, answers, Random(3))


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
@pytest.mark.parametrize("answers", [0, 1, 5, 14, 25])
def test_a_fork_resumes_and_repeats_from_its_own_log(game, answers):
    parent, events = parent_after(game, answers)
    events.append(Forked())

    fork = Play(game, parent.setup, OWN, events, strict=True)
    assert (fork.table, fork.flow, fork.take_events()) == (parent.table, parent.flow, [])

    fork.fork(range(2, 40))
    events += answer_some(fork, 10, Random(4))
    again = Play(game, parent.setup, OWN, strict=True, shuffles=inherited_shuffles(events))
    for event in events:
        again.repeat(event)
    assert again.take_events() == events


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_only_the_unseen_places_are_shuffled_and_nobody_learns_which(game):
    play, events = parent_after(game, 25)
    before = play.table.deck

    play.fork(range(2, len(before) - 1))

    events += play.take_events()
    after = Play(game, play.setup, PARENT, events, strict=True).table.deck
    assert (after[:2], after[-1], set(after)) == (before[:2], before[-1], set(before))
    assert after != before
    assert [type(x) for x in events[-3:-1]] == [Forked, Randomized]
    assert see(game, events[-3], 1) == Forked()


def test_an_order_of_the_wrong_things_gives_way_to_the_seed():
    game = GAMES["identity"]
    setup = game.settle(5, {}, None)

    rigged = Play(game, setup, PARENT, shuffles={0: (0, 0, 0, 0)})

    assert rigged.take_events() == Play(game, setup, PARENT).take_events()
