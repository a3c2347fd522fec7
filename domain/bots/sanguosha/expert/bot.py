"""`smart`'s choice, unless a look ahead finds a clearly better one."""

from collections.abc import Mapping
from random import Random
from typing import Final, NamedTuple

from domain.bots.policy import Policy, Thinking
from domain.bots.sanguosha.expert.candidates import candidates
from domain.bots.sanguosha.expert.knowledge import Knowledge
from domain.bots.sanguosha.expert.search import better_than
from domain.bots.sanguosha.expert.staging import LONGEST
from domain.bots.sanguosha.expert.trials import Trials
from domain.bots.sanguosha.smart.bot import SmartBot, advice_from, plans_for
from domain.bots.sanguosha.smart.memory import Memory
from domain.bots.thought import Thought
from domain.kernel.cards import Seat
from domain.kernel.events import Event
from domain.kernel.game import Setup
from domain.kernel.prompts import Answer, Prompt
from domain.kernel.texts import Phrase
from domain.sanguosha.state.view import View

MOST_ANSWERS: Final = 40
"""In a turn. Beyond that it plays as `smart`, which knows when to stop."""


class Mind(NamedTuple):
    memory: Memory
    known: Knowledge | None
    """None once it has met events that it could not follow."""


class ExpertBot(Policy):
    looks_ahead = True

    def __init__(self, smart: SmartBot | None = None, *, strict: bool = False) -> None:
        self.smart = smart or SmartBot()
        self.strict = strict
        """Raises whatever goes wrong in looking ahead, instead of playing on as `smart`."""

    def new_memory(self, setup: Setup, seat: Seat) -> Mind:
        return Mind(self.smart.new_memory(setup, seat), Knowledge(setup, seat))

    def observe(self, memory: Mind, event: Event) -> Mind:
        memory.memory.observe(event)
        try:
            if memory.known is not None:
                memory.known.observe(event)
        except Exception:
            if self.strict:
                raise
            return memory._replace(known=None)
        return memory

    def decide(self, memory: Mind, view: View, prompt: Prompt, rng: Random) -> Answer:
        return self.advise(memory, view, prompt, rng)[0]

    def advise(
        self, memory: Mind, view: View, prompt: Prompt, rng: Random
    ) -> tuple[Answer, Phrase | None]:
        thought = Thought(self.think(memory, view, prompt, rng))
        while not thought.is_over:
            thought.step()
        return thought.result()

    def think(self, memory: Mind, view: View, prompt: Prompt, rng: Random) -> Thinking:
        o = self.smart.outlook(memory.memory, view, prompt, rng)
        plans, known = plans_for(o), memory.known
        usual = advice_from(o, plans)
        if known is None or known.start is None or o.memory.answers > MOST_ANSWERS:
            return usual
        try:
            if len(known.since) > LONGEST or not (rivals := candidates(o, plans, usual[0])):
                return usual
            trials = Trials(self.smart, memory.memory, known, known.start, view, prompt)
            # A match's dice are made for a few throws, and a search takes thousands.
            better = yield from better_than(usual[0], rivals, trials, Random(rng.getrandbits(64)))
        except Exception:
            # A pack's mistake, on a line of play that the match itself need never take.
            if self.strict:
                raise
            return usual
        return usual if better is None else (better, Phrase("hint.look_ahead"))

    def assuming(self, memory: Mind, roles: Mapping[Seat, str]) -> Mind:
        return memory._replace(memory=self.smart.assuming(memory.memory, roles))

    def beliefs(self, memory: Mind) -> dict[Seat, dict[str, float]]:
        return self.smart.beliefs(memory.memory)
