"""A kind of bot that looks ahead, whose steps a test can count and hold."""

from contextlib import contextmanager
from unittest.mock import patch

from domain.bots import kinds, sanguosha
from domain.bots.policy import Policy
from domain.bots.random_bot import RandomBot

KIND = "pondering"


class Ponderer(Policy):
    """Its answer depends on every step's dice, and on all that it has seen."""

    looks_ahead = True

    def __init__(self, steps):
        self.steps = steps
        self.is_held = False
        """While this is true, no thought ends."""
        self.begun, self.stepped, self.dropped = [], [], []
        """The prompt of each thought, of each step, and of each thought that was given up."""

    def new_memory(self, setup, seat):
        return []

    def observe(self, memory, event):
        memory.append(event)
        return memory

    def assuming(self, memory, roles):
        return [*memory, *roles.items()]

    def decide(self, memory, view, prompt, rng):
        for _ in range(self.steps + len(memory) % 7):
            rng.random()
        return RandomBot().decide(None, None, prompt, rng)

    def think(self, memory, view, prompt, rng):
        self.begun.append(prompt)
        taken = 0
        try:
            while taken < self.steps or self.is_held:
                taken += 1
                self.stepped.append(prompt)
                yield
        except GeneratorExit:
            self.dropped.append(prompt)
            raise
        return Ponderer.decide(self, memory, view, prompt, rng), None


@contextmanager
def pondering(steps=5):
    """Sanguosha has `KIND` as its strongest kind. Calling its `decide` is a fault."""
    policy = Ponderer(steps)
    kinds._policies.cache_clear()
    try:
        with patch.dict(sanguosha.POLICIES, {KIND: policy}), patch.object(policy, "decide", None):
            yield policy
    finally:
        kinds._policies.cache_clear()
