"""The prompts of seeded matches among `smart` bots, each with what `expert` would know there."""

from dataclasses import dataclass

from domain.bots.kinds import policy_for
from domain.bots.sanguosha.expert.bot import ExpertBot
from domain.bots.seated import SeatedBot
from domain.kernel.play import Play
from domain.kernel.prompts import Prompt
from domain.kernel.randomness import bot_rng, simulation_seed

EXPERT = ExpertBot(strict=True)


@dataclass
class Moment:
    play: Play
    events: list
    bot: SeatedBot
    prompt: Prompt

    @property
    def view(self):
        return self.play.game.view(self.play.table, self.prompt.seat)

    def decide(self):
        return self.bot.decide(self.events, self.play.table, self.prompt)


def with_all_packs(game, seats=None):
    return game.settle(seats or game.default_seats, {"packs": list(game.library.packs)}, None)


def moments(game, setup, number, most=400):
    """From the first phase on. Each holds only until the next is asked for."""
    seed, smart = simulation_seed(20, number), policy_for(game.id, "smart")
    play = Play(game, setup, seed, strict=True)
    bots = [SeatedBot(EXPERT, game, setup, seed, seat) for seat in range(1, setup.seats + 1)]
    events = play.take_events()
    while play.flow.prompts and (most := most - 1):
        prompt = play.flow.prompts[0]
        moment = Moment(play, events, bots[prompt.seat - 1], prompt)
        moment.bot.catch_up(events)
        if moment.bot.memory.known.table.started:
            yield moment
        rng = bot_rng(seed, prompt.id)
        play.answer(prompt.seat, smart.decide(moment.bot.memory.memory, moment.view, prompt, rng))
        events += play.take_events()
