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
        cards, targets = option.cards, option.targets
        return Answer(
            prompt.id,
            index,
            () if cards is None else _any(cards, rng),
            () if targets is None else _any(targets, rng),
        )


def _any(pick: Pick, rng: Random) -> tuple[int, ...]:
    if pick.min == pick.max == 1:
        return (pick.among[int(rng.random() * len(pick.among))],)
    return tuple(rng.sample(pick.among, rng.randint(pick.min, pick.max)))
