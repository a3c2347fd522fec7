"""The one way from an event to what a viewer may see of it."""

from typing import Any

from domain.kernel.cards import OMNISCIENT, Seat, Viewer
from domain.kernel.events import (
    Abandoned,
    Answered,
    Asked,
    Awaited,
    Decided,
    Event,
    Finished,
    Withdrawn,
)
from domain.kernel.flow import FLOW_REDUCERS, Flow
from domain.kernel.game import Game


def see(game: Game[Any], event: Event, viewer: Viewer) -> Event | None:
    """`event` as `viewer` may know it, or None. A type that no list names shows nothing."""
    if type(event) not in FLOW_REDUCERS:
        return game.see(event, viewer)
    if type(event) is Asked:
        prompt = event.prompt
        if viewer in (prompt.seat, OMNISCIENT):
            return Asked(prompt) if event.behind else event
        return None if prompt.secret else Awaited(prompt.seat, prompt.kind)
    if type(event) is Answered:
        if viewer in (event.seat, OMNISCIENT):
            return event
        return None if event.secret else Decided(event.seat)
    if type(event) is Withdrawn:
        return event if viewer in (event.seat, OMNISCIENT) else None
    return event if type(event) in (Abandoned, Finished) else None


def awaited(flow: Flow, viewer: Viewer) -> tuple[Seat, ...]:
    """The seats that `viewer` may know the table to be waiting for."""
    return tuple(p.seat for p in flow.prompts if not p.secret or viewer in (p.seat, OMNISCIENT))
