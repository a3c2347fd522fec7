"""The part of a match's state that every game shares, and its reducer."""

from collections.abc import Callable
from typing import Any, Final

from msgspec import Struct
from msgspec.structs import replace

from domain.kernel.cards import Seat
from domain.kernel.events import (
    Abandoned,
    Answered,
    Asked,
    Checkpoint,
    Event,
    Finished,
    Randomized,
    Withdrawn,
)
from domain.kernel.prompts import Prompt


class Flow(Struct, frozen=True, gc=False):
    asked: tuple[int, ...]
    """How many prompts each seat has had. Counting by seat says nothing about the others."""
    prompts: tuple[Prompt, ...] = ()
    randomized: int = 0
    revision: int = 0
    abandoned_in_a_row: int = 0
    end: Finished | None = None

    def prompt_of(self, seat: Seat) -> Prompt | None:
        for prompt in self.prompts:
            if prompt.seat == seat:
                return prompt
        return None


def _asked(flow: Flow, event: Asked) -> Flow:
    asked = list(flow.asked)
    asked[event.prompt.seat - 1] += 1
    return replace(flow, asked=tuple(asked), prompts=(*flow.prompts, event.prompt))


def _closed(flow: Flow, event: Answered | Withdrawn) -> Flow:
    still_open: tuple[Prompt, ...] = ()
    for prompt in flow.prompts:
        if prompt.seat != event.seat:
            still_open += (prompt,)
    return replace(flow, prompts=still_open)


def _randomized(flow: Flow, event: Randomized) -> Flow:
    return replace(flow, randomized=event.counter + 1)


def _checkpoint(flow: Flow, event: Checkpoint) -> Flow:
    streak = flow.abandoned_in_a_row if event.recovered else 0
    if event.revision == flow.revision and streak == flow.abandoned_in_a_row:
        return flow
    return replace(flow, revision=event.revision, abandoned_in_a_row=streak)


def _abandoned(flow: Flow, _: Abandoned) -> Flow:
    return replace(flow, prompts=(), abandoned_in_a_row=flow.abandoned_in_a_row + 1)


def _finished(flow: Flow, event: Finished) -> Flow:
    return replace(flow, prompts=(), end=event)


FLOW_REDUCERS: Final[dict[type[Event], Callable[[Flow, Any], Flow]]] = {
    Asked: _asked,
    Answered: _closed,
    Withdrawn: _closed,
    Randomized: _randomized,
    Checkpoint: _checkpoint,
    Abandoned: _abandoned,
    Finished: _finished,
}
