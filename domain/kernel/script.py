"""What a game's rules are written against: emit events, await prompts, draw on the seed."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Mapping, Sequence
from random import Random
from types import coroutine
from typing import ClassVar, Generic, NoReturn, TypeAlias, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from domain.kernel.cards import Card, Seat
from domain.kernel.events import (
    Answered,
    Asked,
    Event,
    Finished,
    KernelEvent,
    Randomized,
    Withdrawn,
)
from domain.kernel.flow import Flow, evolve_flow
from domain.kernel.notes import Note
from domain.kernel.prompts import Answer, Prompt, first_pick, is_forced
from domain.kernel.randomness import permutation

TableT = TypeVar("TableT")
ItemT = TypeVar("ItemT")


class Forced(Struct, frozen=True):
    """A question that was never put, because it had only one answer."""

    prompt: Prompt
    behind: tuple[Card, ...]
    table: object


Trace = list[Event | Note | Forced]
"""Every event in order, with notes between on moments and on why skills did or did not fire."""

Shuffles: TypeAlias = Mapping[int, tuple[int, ...]]
"""The orders that another match's seed gave, by their counters."""


class GameOver(BaseException):
    """Unwinds the scripts of a match or a rollout that has ended. Not an `Exception`, so that
    nothing mistakes it for a fault."""


@coroutine
def _next_answer() -> Generator[None, Answered, Answered]:
    return (yield)


class Script(ABC, Generic[TableT]):
    """The running rules of one match. It holds nothing that outlasts a checkpoint but the table."""

    previews_since: ClassVar[int] = 0
    """Under an earlier revision, options lose their follow-ups."""

    def __init__(
        self,
        evolve: Callable[[TableT, Event], TableT],
        table: TableT,
        flow: Flow,
        seed: bytes,
        trace: Trace | None,
    ) -> None:
        self.table = table
        self.flow = flow
        self.trace = trace
        self.emitted: list[Event] = []
        self.shuffles: Shuffles = {}
        self.imagined: Random | None = None
        """In a rollout, what shuffles in the seed's place. No kernel event is then kept."""
        self.until: Callable[[TableT], object] | None = None
        """What stops a rollout. An `advance` that passes a checkpoint's place asks it there."""
        self.behind: tuple[Card, ...] = ()
        """In a rollout, the unseen cards of the last prompt."""
        self._evolve = evolve
        self._seed = seed

    @abstractmethod
    async def advance(self) -> None:
        """Play from where the table stands to the next place where a checkpoint may lie."""

    @abstractmethod
    def abandon(self) -> None:
        """After a fault: discard the cards in play, and point the table at the next turn."""

    @abstractmethod
    def shuffle_pile(self, places: Sequence[int]) -> None:
        """Logs a draw pile in which the cards at these places have changed places."""

    def emit(self, event: Event) -> None:
        """Log one of the game's own events."""
        self.table = self._evolve(self.table, event)
        self.emitted.append(event)
        if self.trace is not None:
            self.trace.append(event)

    def emit_flow(self, event: KernelEvent) -> None:
        """Log one of the kernel's events."""
        self.flow = evolve_flow(self.flow, event)
        if self.imagined is None:
            self.emitted.append(event)
        if self.trace is not None:
            self.trace.append(event)

    def note(self, note: Note) -> None:
        if self.trace is not None:
            self.trace.append(note)

    def shuffled(self, items: Sequence[ItemT]) -> tuple[ItemT, ...]:
        if len(items) < 2:
            return tuple(items)
        if self.imagined is not None:
            mixed = list(items)
            self.imagined.shuffle(mixed)
            return tuple(mixed)
        counter = self.flow.randomized
        order = self.shuffles.get(counter)
        if order is None or sorted(order) != list(range(len(items))):
            order = permutation(self._seed, counter, len(items))
        self.emit_flow(Randomized(counter, order))
        return tuple(map(items.__getitem__, order))

    def shuffled_at(self, items: Sequence[ItemT], places: Sequence[int]) -> tuple[ItemT, ...]:
        """The others stay where they are."""
        moving = sorted(set(places).intersection(range(len(items))))
        sources = dict(zip(moving, self.shuffled(moving), strict=True))
        return tuple(items[sources.get(place, place)] for place in range(len(items)))

    def finish(self, winners: Sequence[Seat]) -> NoReturn:
        """End the match at once; in a draw if nobody wins."""
        self.emit_flow(Finished(tuple(winners), "victory" if winners else "draw"))
        raise GameOver

    @coroutine
    def ask(
        self, prompt: Prompt, behind: tuple[Card, ...] = ()
    ) -> Generator[None, Answered, Answer]:
        self._open(prompt, behind)
        return (yield).answer

    async def ask_unless_forced(self, prompt: Prompt, behind: tuple[Card, ...] = ()) -> Answer:
        """Only a seat with a real choice is asked."""
        if not is_forced(prompt.options):
            return await self.ask(prompt, behind)
        if self.trace is not None:
            self.trace.append(Forced(prompt, behind, self.table))
        return first_pick(prompt, 0)

    async def ask_all(
        self, prompts: Sequence[Prompt], on_answer: Callable[[Seat, Answer], None] | None = None
    ) -> dict[Seat, Answer]:
        """Ask several seats at once and wait for them all. The result is in `prompts`' order."""
        for prompt in prompts:
            self._open(prompt, ())
        answers = {}
        while self.flow.prompts:
            answered = await _next_answer()
            answers[answered.seat] = answered.answer
            if on_answer is not None:
                on_answer(answered.seat, answered.answer)
        return {prompt.seat: answers[prompt.seat] for prompt in prompts}

    async def ask_first(self, prompts: Sequence[Prompt]) -> tuple[Prompt, Answer] | None:
        """Ask several seats at once. The first who does not pass closes the others' prompts."""
        by_seat = {prompt.seat: prompt for prompt in prompts}
        for prompt in prompts:
            self._open(prompt, ())
        while self.flow.prompts:
            answered = await _next_answer()
            prompt = by_seat[answered.seat]
            if prompt.options[answered.answer.option].do != "pass":
                for other in self.flow.prompts:
                    self.emit_flow(Withdrawn(other.seat, other.id))
                return prompt, answered.answer
        return None

    def _open(self, prompt: Prompt, behind: tuple[Card, ...]) -> None:
        flow = self.flow
        if flow.revision < self.previews_since:
            prompt = replace(prompt, options=tuple([replace(x, then=()) for x in prompt.options]))
        if self.imagined is None:
            number = flow.asked[prompt.seat - 1] + 1
            self.emit_flow(Asked(replace(prompt, id=f"{prompt.seat}-{number}"), behind))
        else:
            self.flow, self.behind = replace(flow, prompts=flow.prompts + (prompt,)), behind
