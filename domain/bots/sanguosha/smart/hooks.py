"""How the judges ask what a skill means for play, without knowing any skill.

A hook stands beside the code that asks it, and `skills/` gives the answers.
"""

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from domain.bots.sanguosha.lore import Lore

AdviceT = TypeVar("AdviceT")


class Hook(Generic[AdviceT]):
    """One question, and the advice on it by skill. It keeps quiet about `Lore.unadvised`."""

    def __init__(self) -> None:
        self._advice: dict[str | None, AdviceT] = {}

    def advise(self, **by_skill: AdviceT) -> None:
        assert self._advice.keys().isdisjoint(by_skill), "a skill has one answer to a hook"
        self._advice.update(by_skill.items())

    def on(self, *skills: str) -> Callable[[AdviceT], AdviceT]:
        """Gives these skills one answer. It can decorate a function."""

        def give(advice: AdviceT) -> AdviceT:
            self.advise(**dict.fromkeys(skills, advice))
            return advice

        return give

    def get(self, lore: Lore, skill: str | None) -> AdviceT | None:
        return None if skill in lore.unadvised else self._advice.get(skill)

    def of(self, lore: Lore, skills: Iterable[str]) -> tuple[AdviceT, ...]:
        # A loop beats a comprehension here, since nearly every call finds nothing.
        found: tuple[AdviceT, ...] = ()
        for skill in skills:
            if skill in self._advice and skill not in lore.unadvised:
                found += (self._advice[skill],)
        return found


class Knack(Hook[bool]):
    """A question of yes or no."""

    def belongs_to(self, *skills: str) -> None:
        self.on(*skills)(True)
