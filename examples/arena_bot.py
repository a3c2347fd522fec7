"""A policy of your own: shiguan arena --bot examples/arena_bot.py:Grudge --against random"""

from collections import Counter
from random import Random

from domain.bots.policy import Policy
from domain.identity.events import Damaged
from domain.identity.view import View
from domain.kernel.events import Event
from domain.kernel.game import Setup
from domain.kernel.prompts import Answer, Prompt, first_pick


class Grudge(Policy):
    """Uses all it can. A rebel aims at the lord; anyone else at whoever hurt the lord most."""

    def new_memory(self, setup: Setup, seat: int) -> Counter[int]:
        return Counter()

    def observe(self, memory: Counter[int], event: Event) -> Counter[int]:
        if isinstance(event, Damaged) and event.seat == 1 and event.source:
            memory[event.source] += event.amount
        return memory

    def decide(self, memory: Counter[int], view: View, prompt: Prompt, rng: Random) -> Answer:
        rebel = view.seats[prompt.seat - 1].role == "rebel"
        for index, option in enumerate(prompt.options):
            answer = first_pick(prompt, index)
            if option.skill or (option.do == "peach" and prompt.on not in (None, prompt.seat)):
                continue
            if option.targets is None or option.targets.min != 1:
                return answer
            foes = [s for s in option.targets.among if s != prompt.seat and (rebel or s != 1)]
            if foes:
                foe = min(foes) if rebel else max(foes, key=memory.__getitem__)
                return Answer(prompt.id, index, answer.cards, (foe,))
        return first_pick(prompt, -1)
