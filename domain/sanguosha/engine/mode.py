"""A way to play: all that differs from one to the next."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from domain.kernel.cards import Seat
from domain.kernel.texts import Text
from domain.sanguosha.engine.board import Board
from domain.sanguosha.engine.book import Book, GeneralRule
from domain.sanguosha.engine.happenings import Death
from domain.sanguosha.state.table import Options

EngineT = TypeVar("EngineT")


def _from_seat_1(board: Board) -> Sequence[Seat]:
    return range(1, len(board.table.players) + 1)


@dataclass(frozen=True, kw_only=True)
class Mode(Generic[EngineT]):
    id: str
    title: Text
    seats: range
    default_seats: int
    roles: tuple[str, ...]
    texts: Mapping[str, Text]
    shown_roles: tuple[str, ...]
    """Those that everyone sees from the start."""
    usual_role: Callable[[Seat], str]
    """For a seat of a scenario that names none."""
    set_up: Callable[[EngineT], Awaitable[None]]
    """Plays the next stage of giving out roles and generals. It is called until all have both."""
    generals_needed: Callable[[int, Options], tuple[int, int]]
    """For this many seats: the smallest pool, and how many each seat is offered."""
    extra_hp: Callable[[str | None, int], int]
    """For a role, at this many seats."""
    skills_for: Callable[[Book, GeneralRule, str | None], tuple[str, ...]]
    """What a general starts with in a role."""
    turn_order: Callable[[Board], Sequence[Seat]] = _from_seat_1
    """Every seat, dead or alive, in the order of a round."""
    after_death: Callable[[EngineT, Death], Awaitable[None]]
    """Once the dead player's cards are gone."""
    winners: Callable[[Board], Sequence[Seat] | None]
    """Asked at each death. None while the match goes on."""
    side: Callable[[Seat, str | None], str]
    """Seats with the same side win and lose together."""
