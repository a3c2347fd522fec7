"""A table laid out by hand, for what a scenario file cannot say."""

from domain.bots.seated import SeatedBot
from domain.kernel.events import Checkpoint
from domain.kernel.play import Play
from domain.kernel.prompts import first_pick
from domain.kernel.randomness import simulation_seed
from domain.kernel.secrets import see
from domain.scenarios.stage import Layout
from domain.soul_sync.game import SOUL_SYNC
from domain.soul_sync.stage import STAGE

SEED = simulation_seed(0)


def seat(general, **keys):
    """Cards are written as ids with spaces between."""
    return {"general": general, **keys}


class Laid:
    def __init__(self, *seats, start="play", asking="holders", deck=None, then=()):
        self.setup = SOUL_SYNC.settle(len(seats), {"asking": asking}, deck)
        pile = list(STAGE.deck(self.setup))

        def take(name):
            return pile.pop([card.name for card in pile].index(name))

        given = tuple(
            {
                key: tuple(map(take, value.split()))
                if key in ("hand", "equipment", "traps")
                else value
                for key, value in keys.items()
            }
            for keys in seats
        )
        laid = STAGE.lay(self.setup, Layout(start, given, tuple(pile)))
        self.events = [*laid, *then, Checkpoint(SOUL_SYNC.revision)]
        self.play = Play(SOUL_SYNC, self.setup, SEED, self.events, strict=True)
        self.events += self.play.take_events()

    @property
    def table(self):
        return self.play.table

    @property
    def prompt(self):
        return self.play.flow.prompts[0]

    def do(self, *deeds):
        """Takes each named option of the open prompt in turn, with its first legal pick."""
        for deed in deeds:
            index = [option.do for option in self.prompt.options].index(deed)
            self.answer(first_pick(self.prompt, index))
        return self

    def answer(self, answer):
        self.play.answer(self.prompt.seat, answer)
        self.events += self.play.take_events()

    def seen_by(self, viewer):
        visible = (see(SOUL_SYNC, event, viewer) for event in self.events)
        return [event for event in visible if event is not None]

    def choice(self, policy):
        """The option and the answer that a bot would give to the open prompt."""
        bot = SeatedBot(policy, SOUL_SYNC, self.setup, SEED, self.prompt.seat)
        answer = bot.decide(self.events, self.table, self.prompt)
        return self.prompt.options[answer.option], answer

    def finish_turn(self, policy):
        """A bot plays the rest of the turn; every other seat passes."""
        turn, current = self.table.turns, self.table.current
        while self.table.turns == turn and self.play.flow.prompts:
            mine = self.prompt.seat == current
            self.answer(self.choice(policy)[1] if mine else first_pick(self.prompt, -1))
        return self
