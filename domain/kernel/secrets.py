"""The one way from an event to what a viewer may see of it."""

from typing import TYPE_CHECKING, Any, assert_never

from domain.kernel.cards import OMNISCIENT, Seat, Viewer
from domain.kernel.events import (
    KERNEL_TYPES,
    Abandoned,
    Answered,
    Asked,
    Awaited,
    Checkpoint,
    Decided,
    Event,
    Finished,
    Forked,
    KernelEvent,
    Randomized,
    Withdrawn,
)
from domain.kernel.flow import Flow
from domain.kernel.game import Game


def see(game: Game[Any], event: Event, viewer: Viewer) -> Event | None:
    """`event` as `viewer` may know it, or None. A type that no list names shows nothing."""
    if type(event) not in KERNEL_TYPES:
        return game.see(event, viewer)
    own: KernelEvent = event  # type: ignore[assignment]
    if type(own) is Asked:
        prompt = own.prompt
        if viewer in (prompt.seat, OMNISCIENT):
            return Asked(prompt) if own.behind else own
        return None if prompt.secret else Awaited(prompt.seat, prompt.kind)
    if type(own) is Answered:
        if viewer in (own.seat, OMNISCIENT):
            return own
        return None if own.secret else Decided(own.seat)
    if type(own) is Checkpoint or type(own) is Randomized:
        return None
    if type(own) is Withdrawn:
        return own if viewer in (own.seat, OMNISCIENT) else None
    if type(own) is Abandoned or type(own) is Finished:
        return own
    if type(own) is Forked:
        return Forked()
    if TYPE_CHECKING:
        assert_never(own)
    return None


def awaited(flow: Flow, viewer: Viewer) -> tuple[Seat, ...]:
    """The seats that `viewer` may know the table to be waiting for."""
    return tuple(p.seat for p in flow.prompts if not p.secret or viewer in (p.seat, OMNISCIENT))
