"""From what each entrant has scored to their totals and places."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any


@dataclass
class Card:
    """One entrant's season so far."""

    scores: list[int] = field(default_factory=list)
    wins: int = 0
    byes: int = 0
    """Rounds that gave them no chance to score: sat out, or played without a result."""

    def total(self, par: int) -> float:
        """A bye is worth the entrant's own average, so it moves nobody past anybody else."""
        average = Fraction(sum(self.scores), len(self.scores)) if self.scores else par
        return float(round(sum(self.scores) + self.byes * average, 1))


def places(best_first: Sequence[Any]) -> list[int]:
    """Equals share a place, and the next is skipped: 1, 2, 2, 4."""
    ranks: list[int] = []
    for index, each in enumerate(best_first):
        ranks.append(ranks[-1] if index and each == best_first[index - 1] else index + 1)
    return ranks
