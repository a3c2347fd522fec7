"""A race between `smart`'s answer and its rivals, all tried in the same worlds."""

from collections.abc import Generator, Sequence
from math import sqrt
from random import Random
from typing import Final

from domain.bots.sanguosha.expert.candidates import Candidate
from domain.bots.sanguosha.expert.trials import Trials
from domain.kernel.prompts import Answer

FEWEST_WORLDS: Final = 3
MOST_WORLDS: Final = 14
MOST_STEPS: Final = 800
"""Imagined answers for one decision. A count, so that every machine decides the same."""
_SPREAD: Final = 0.03
"""Of a gain from world to world, until the worlds themselves tell more."""


class _Rival:
    def __init__(self, candidate: Candidate) -> None:
        self.candidate = candidate
        self.gains: list[float] = []
        """In chance of winning, over `smart`'s answer in each world."""

    def lead(self, errors: float) -> float:
        """Its mean gain beyond the margin, plus so many standard errors."""
        count = len(self.gains)
        mean = sum(self.gains) / count
        variance = (sum([(x - mean) ** 2 for x in self.gains]) + _SPREAD**2) / count
        return mean - self.candidate.bar.margin + errors * sqrt(variance / count)

    def clearance(self) -> float:
        return self.lead(-self.candidate.bar.errors)


def better_than(
    first: Answer, candidates: Sequence[Candidate], trials: Trials, rng: Random
) -> Generator[None, None, Answer | None]:
    """A candidate that is clearly better, if any is. It yields after each rollout."""
    rivals, worlds = [_Rival(each) for each in candidates], 0
    for _ in range(MOST_WORLDS):
        if not rivals or trials.steps > MOST_STEPS:
            break
        scene = trials.scene(rng)
        yield
        if scene is None or (usual := trials.chance_after(scene, first)) is None:
            continue
        for rival in list(rivals):
            if trials.steps > MOST_STEPS:
                break
            yield
            if (chance := trials.chance_after(scene, rival.candidate.answer)) is None:
                rivals.remove(rival)
            else:
                rival.gains.append(chance - usual)
        worlds += trials.steps <= MOST_STEPS
        if worlds > 1:
            rivals = _still_running(rivals, worlds)
        if worlds >= FEWEST_WORLDS and len(rivals) == 1 and rivals[0].lead(-2.5) > 0:
            break
    if worlds < FEWEST_WORLDS or not rivals:
        return None
    best = max(rivals, key=_Rival.clearance)
    return best.candidate.answer if best.clearance() > 0 else None


def _still_running(rivals: list[_Rival], worlds: int) -> list[_Rival]:
    """Of those that have come out alike in every world, one will do."""
    unlike = {tuple(x.gains): x for x in reversed(rivals) if any(x.gains)}
    hopeful = [x for x in reversed(unlike.values()) if x.lead(0.7 - worlds / MOST_WORLDS) > 0]
    hopeful.sort(key=lambda rival: -rival.lead(0.0))
    return hopeful[: max(1, round(MOST_WORLDS / worlds))]
