"""One step of tuning by self-play: simultaneous perturbation (SPSA), as chess engines use."""

from collections.abc import Callable
from math import exp
from random import Random
from typing import Final

from msgspec.structs import asdict

from domain.bots.sanguosha.smart.weights import Weights

_NUDGE: Final = 0.3
"""How far the two trial settings lie from the present one, as a logarithm."""
_LEARNING_RATE: Final = 0.35


def improved(weights: Weights, rng: Random, duel: Callable[[Weights, Weights], float]) -> Weights:
    """Nudges every weight at once, both ways, and moves toward the setting that won more.

    `duel` gives the share of games that its first argument wins against its second.
    """
    signs = {name: rng.choice((-1, 1)) for name in Weights.__struct_fields__}

    def moved(distance: float) -> Weights:
        values = asdict(weights).items()
        return Weights(**{name: value * exp(distance * signs[name]) for name, value in values})

    lead = 2 * duel(moved(_NUDGE), moved(-_NUDGE)) - 1
    return moved(_LEARNING_RATE * lead)
