"""The interface that every bot implements."""

from abc import ABC, abstractmethod
from collections.abc import Generator, Mapping
from random import Random
from typing import Any, ClassVar, TypeAlias

from domain.kernel.cards import Seat
from domain.kernel.events import Event
from domain.kernel.game import Setup
from domain.kernel.prompts import Answer, Prompt
from domain.kernel.texts import Phrase

Thinking: TypeAlias = Generator[None, None, tuple[Answer, Phrase | None]]


class Policy(ABC):
    """A way to play. One instance serves any number of seats, so it keeps no state of its own.

    What it remembers lives in a memory, which is a cache: after a restart it is made again from
    the same visible events. `observe` may change the memory in place; `decide` must not.
    """

    remembers: ClassVar[bool] = True
    """False spares a policy without a memory the cost of `observe`."""
    reads_view: ClassVar[bool] = True
    """False spares the cost of a view: the policy is given None. A subclass must say so again."""
    looks_ahead: ClassVar[bool] = False
    """A decision can take long enough to hold up other work, so a server goes through `think`."""

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        cls.reads_view = vars(cls).get("reads_view", True)

    def new_memory(self, setup: Setup, seat: Seat) -> Any:
        return None

    def observe(self, memory: Any, event: Event) -> Any:
        """The memory after one event that the seat may see."""
        return memory

    @abstractmethod
    def decide(self, memory: Any, view: Any, prompt: Prompt, rng: Random) -> Answer: ...

    def advise(
        self, memory: Any, view: Any, prompt: Prompt, rng: Random
    ) -> tuple[Answer, Phrase | None]:
        """The same answer as `decide`, with a one-line reason if the policy can give one."""
        return self.decide(memory, view, prompt, rng), None

    def think(self, memory: Any, view: Any, prompt: Prompt, rng: Random) -> Thinking:
        """`advise`, in steps of a few milliseconds. It may be dropped after any of them."""
        yield from ()
        return self.advise(memory, view, prompt, rng)

    def assuming(self, memory: Any, roles: Mapping[Seat, str]) -> Any:
        """A memory that takes the player's guesses at roles as true. `memory` is left as it is."""
        return memory

    def beliefs(self, memory: Any) -> Mapping[Seat, Mapping[str, float]]:
        """The probability of each role for each seat, if the policy keeps any."""
        return {}
