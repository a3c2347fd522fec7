"""Any legal pick, in any game."""

from random import Random
from typing import Any

from domain.bots.policy import Policy
from domain.kernel.prompts import Answer, Pick, Prompt


class RandomBot(Policy):
    remembers = False
    reads_view = False

    def decide(self, memory: Any, view: Any, prompt: Prompt, rng: Random) -> Answer:
        index = int(rng.random() * len(prompt.options))
        option = prompt.options[index]
        return Answer(prompt.id, index, _any(option.cards, rng), _any(option.targets, rng))


def _any(pick: Pick | None, rng: Random) -> tuple[int, ...]:
    if pick is None:
        return ()
    if pick.min == pick.max == 1:
        return (pick.among[int(rng.random() * len(pick.among))],)
    return tuple(rng.sample(pick.among, rng.randint(pick.min, pick.max)))
