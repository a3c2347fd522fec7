"""The part of a match's state that every game shares, and its reducer."""

from typing import assert_never

from msgspec import Struct
from msgspec.structs import replace

from domain.kernel.cards import Seat
from domain.kernel.events import (
    Abandoned,
    Answered,
    Asked,
    Checkpoint,
    Finished,
    Forked,
    KernelEvent,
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


def evolve_flow(flow: Flow, event: KernelEvent) -> Flow:
    if type(event) is Asked:
        asked = list(flow.asked)
        asked[event.prompt.seat - 1] += 1
        return replace(flow, asked=tuple(asked), prompts=flow.prompts + (event.prompt,))
    if type(event) is Answered or type(event) is Withdrawn:
        still_open: tuple[Prompt, ...] = ()
        for prompt in flow.prompts:
            if prompt.seat != event.seat:
                still_open += (prompt,)
        return replace(flow, prompts=still_open)
    if type(event) is Checkpoint:
        streak = flow.abandoned_in_a_row if event.recovered else 0
        if event.revision == flow.revision and streak == flow.abandoned_in_a_row:
            return flow
        return replace(flow, revision=event.revision, abandoned_in_a_row=streak)
    if type(event) is Randomized:
        return replace(flow, randomized=event.counter + 1)
    if type(event) is Abandoned:
        return replace(flow, prompts=(), abandoned_in_a_row=flow.abandoned_in_a_row + 1)
    if type(event) is Finished:
        return replace(flow, prompts=(), end=event)
    if type(event) is Forked:
        return flow
    assert_never(event)
