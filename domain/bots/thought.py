"""A decision that is taken a step at a time."""

from collections.abc import Generator

from domain.bots.policy import Thinking
from domain.kernel.prompts import Answer
from domain.kernel.texts import Phrase


class Thought:
    """Any number of callers may take its steps, and all get the one result."""

    def __init__(self, thinking: Thinking) -> None:
        self._thinking = thinking
        self._outcome: tuple[Answer, Phrase | None] | Exception | None = None

    @property
    def is_over(self) -> bool:
        return self._outcome is not None

    def step(self) -> None:
        if self._outcome is None:
            try:
                next(self._thinking)
            except StopIteration as end:
                self._outcome = end.value
            except Exception as fault:
                self._outcome = fault

    def steps(self) -> Generator[None, None, None]:
        """All that are left, with a pause before each."""
        while not self.is_over:
            yield
            self.step()

    def drop(self) -> None:
        self._thinking.close()
        self._outcome = self._outcome or RuntimeError("the thought was dropped")

    def result(self) -> tuple[Answer, Phrase | None]:
        """Raises what the policy raised."""
        assert self._outcome is not None, "the thought is not over"
        if isinstance(self._outcome, Exception):
            raise self._outcome
        return self._outcome
