"""How a finished match swung, as a game's bots reckon it."""

from collections.abc import Callable, Iterable
from typing import TypeAlias

from msgspec import Struct

from domain.kernel.cards import Seat
from domain.kernel.events import Event
from domain.kernel.game import Setup


class SideOdds(Struct, frozen=True):
    role: str
    """The one that names the side."""
    seats: list[Seat]
    chances: list[int]
    """Of winning, in %, at each of `seqs`."""


class Swing(Struct, frozen=True):
    """A decision, and what it did to the side whose chance it moved most."""

    seq: int
    """Of the answer."""
    seat: Seat
    until: int
    """The `seq` at which it had resolved."""
    side: int
    """An index of `sides`."""
    before: int
    after: int


class Odds(Struct, frozen=True):
    seqs: list[int]
    """The events after which nothing was resolving, and the chances had changed."""
    sides: list[SideOdds]
    swings: list[Swing]
    """The few decisions that moved a chance most, in the order of play."""


Reckoner: TypeAlias = Callable[[Setup, Iterable[tuple[int, Event]]], Odds]
"""Is given the kernel's and the game's events, each with its `seq`."""
