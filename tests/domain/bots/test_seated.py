"""Only a policy that says so itself goes without a view."""

import pytest

from domain.bots.random_bot import RandomBot
from domain.bots.seated import SeatedBot
from domain.kernel.play import Play
from domain.kernel.randomness import simulation_seed
from tests.support.sanguosha import IDENTITY


class Heir(RandomBot):
    def decide(self, memory, view, prompt, rng):
        return view


class Blind(Heir):
    reads_view = False


@pytest.mark.parametrize("policy", [Heir(), Blind()])
def test_a_view_is_built_unless_the_policys_own_class_declines_it(policy):
    setup, seed = IDENTITY.settle(5, {}, None), simulation_seed(0)
    play = Play(IDENTITY, setup, seed)
    events, (prompt,) = play.take_events(), play.flow.prompts
    bot = SeatedBot(policy, IDENTITY, setup, seed, prompt.seat)
    wanted = None if isinstance(policy, Blind) else IDENTITY.view(play.table, prompt.seat)
    assert bot.decide(events, play.table, prompt) == wanted
    assert bot.advise(events, play.table, prompt) == (wanted, None)
