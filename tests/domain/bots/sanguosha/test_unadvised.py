"""`smart` with its advice on generals' skills set aside."""

from random import Random

import pytest

from domain.bots.sanguosha.smart.bot import SmartBot
from domain.bots.sanguosha.smart.judges import is_advised
from domain.bots.sanguosha.smart.outlook import Outlook
from domain.bots.sanguosha.smart.weights import Weights
from domain.bots.selfplay import play_out
from domain.games import GAMES
from domain.kernel.randomness import simulation_seed
from domain.sanguosha.packs import built_in_packs
from tests.domain.bots.sanguosha.expansions import seat, turn

UNADVISED = SmartBot(advised=False)


@pytest.mark.parametrize("mode", ["identity", "one_on_one", "landlord", "doubles"])
def test_it_finishes_games_of_every_mode_and_pack(mode):
    game = GAMES[mode]
    setup = game.settle(game.default_seats, {"packs": [x.id for x in built_in_packs()]}, None)
    for number in range(3):
        policies = [UNADVISED] * setup.seats
        play, _ = play_out(game, setup, simulation_seed(number), policies, strict=True)
        assert play.flow.end.result == "victory"


@pytest.mark.parametrize("advised", [True, False])
def test_only_a_generals_skill_becomes_a_guess(advised):
    found = {}

    class Watched(SmartBot):
        def decide(self, memory, view, prompt, rng):
            o = Outlook(memory, view, prompt, Random(0), Weights())
            found.update({x.do: is_advised(o, x) for x in prompt.options})
            return super().decide(memory, view, prompt, rng)

    seats = {1: seat("sunquan", "slash", equipment=["kylin_bow"]), 2: "equipment = ['dilu']"}
    turn(1, seats | {5: "equipment = ['jueying']"}, policy=Watched(advised=advised))
    assert (found["slash"], found["kylin_bow"], found["zhiheng"]) == (True, True, advised)
