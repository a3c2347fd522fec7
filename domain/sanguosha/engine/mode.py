"""A way to play: all that differs from one to the next."""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from domain.kernel.cards import Partners, Seat
from domain.kernel.game import PackRecord
from domain.kernel.texts import Text
from domain.sanguosha.engine.board import Board
from domain.sanguosha.engine.book import Book, GeneralRule
from domain.sanguosha.engine.happenings import Death
from domain.sanguosha.state.table import Options

EngineT = TypeVar("EngineT")


def _from_seat_1(board: Board) -> Sequence[Seat]:
    return range(1, len(board.table.players) + 1)


def _last_side_standing(board: Board) -> Sequence[Seat] | None:
    players = board.table.players
    standing = {player.role for player in players if player.alive or player.reserves}
    return None if len(standing) > 1 else [x.seat for x in players if x.role in standing]


@dataclass(frozen=True, kw_only=True)
class Mode(Generic[EngineT]):
    """By default each role is a side that all know, and the last side standing wins."""

    id: str
    title: Text
    seats: range
    default_seats: int
    texts: Mapping[str, Text]
    """They replace the engine's of the same keys."""
    skills: Sequence[Any] = ()
    """Those that it declares, as a pack does its own."""
    options: tuple[str, ...] = ("offer", "free_pick")
    """Those that it takes of the options for giving out roles and generals."""

    # Roles

    roles: tuple[str, ...]
    secret_roles: tuple[str, ...] = ()
    cast: Callable[[Sequence[str | None]], Sequence[str]]
    """Every seat's role in a scenario, as near to those that it names as the mode allows."""
    side: Callable[[Seat, str | None], str] = lambda seat, role: role or f"seat-{seat}"
    """Seats with the same side win and lose together."""
    partners: Partners = ()
    extra_hp: Callable[[str | None, int], int] = lambda role, seats: 0
    role_skills: Callable[[str | None], tuple[str, ...]] = lambda role: ()
    stakes: Callable[[str | None], int] = lambda role: 1
    """How many times the stake a role wins or loses, in a mode that sets one."""

    # The set-up

    set_up: Callable[[EngineT], Awaitable[None]]
    """Plays the next stage of giving out roles and generals. It is called until all have both."""
    generals_needed: Callable[[int, Options], tuple[int, int]]
    """For this many seats: the smallest pool, and how many each seat is offered."""
    admits: Callable[[Book, GeneralRule], bool] = lambda book, general: True
    skills_for: Callable[[Book, GeneralRule, str | None], tuple[str, ...]]
    """What a general brings to a role."""
    reserves: int = 0
    """How many generals wait behind each seat's first."""
    extra_cards: Callable[[Seat], int] = lambda seat: 0
    """In the deal."""

    # Play

    turn_order: Callable[[Board], Sequence[Seat]] = _from_seat_1
    """Every seat, dead or alive, in the order of a round."""
    opens_short: bool = False
    """The game's first turn draws one card fewer."""
    after_death: Callable[[EngineT, Death], Awaitable[None]] | None = None
    """Once the dead player's cards are gone."""
    winners: Callable[[Board], Sequence[Seat] | None] = _last_side_standing
    """Asked at each death. None while the match goes on."""

    def pool(
        self, book: Book, records: Iterable[PackRecord], without: Iterable[str]
    ) -> list[GeneralRule]:
        return [general for general in book.pool(records, without) if self.admits(book, general)]
