"""What the history queries return."""

from datetime import datetime
from typing import Any, Literal, TypeAlias

from msgspec import Struct

from domain.kernel.cards import Seat
from domain.kernel.texts import Text
from domain.match.events import Dissolver
from domain.match.origin import Origin

Result: TypeAlias = Literal["win", "loss", "draw", "aborted"]
Ending: TypeAlias = Literal["victory", "draw", "aborted"]
Unrated: TypeAlias = Literal["imported", "fork", "dissolved", "aborted", "chosen", "bots"]


class SubstituteRecord(Struct, frozen=True):
    """Someone who took a seat over. They are never rated."""

    name: str
    result: Result
    conceded: bool
    score: int
    player_id: str | None


class SeatRecord(Struct, frozen=True):
    """Its name, result, score and rating are those of its first holder."""

    seat: Seat
    name: str
    bot: str | None
    """The kind of bot, if one held the seat from the start."""
    role: str | None
    character: str | None
    characters: tuple[str, ...]
    """All that the seat played, in order. `character` is the first."""
    side: str
    result: Result
    """A seat that conceded has lost, whatever became of its side."""
    conceded: bool
    """False for a seat that left only after it had won."""
    alive: bool
    damage_dealt: int
    damage_taken: int
    healing: int
    kills: int
    score: int
    """What the seat had at stake: plus for a win, minus for a loss, and otherwise 0."""
    rating: float | None = None
    """The player's rating after a rated match."""
    rating_change: float | None = None
    player_id: str | None = None
    """It outlasts a rename. Null for a bot or a deleted account, and in an imported match."""
    substitutes: tuple[SubstituteRecord, ...] = ()
    """In the order in which they came."""


class Hurt(Struct, frozen=True):
    source: Seat
    victim: Seat
    damage: int


class MatchSummary(Struct, frozen=True):
    id: str
    name: str | None
    """The table's."""
    game: str
    options: dict[str, Any]
    public: bool
    rated: bool
    unrated_because: Unrated | None
    """`chosen` by whoever made the table."""
    dissolved: Dissolver | None
    """Who called the match off."""
    imported: bool
    fork: Origin | None
    """A fork's rounds and deeds include those that it has inherited."""
    started_at: datetime
    finished_at: datetime
    ending: Ending
    winners: tuple[Seat, ...]
    rounds: int
    stake: int
    """The least that a seat played for; 0 in a game without stakes."""
    seats: tuple[SeatRecord, ...]
    hurts: tuple[Hurt, ...]
    hp_by_round: tuple[tuple[int, ...], ...]
    """Every seat's HP at the start, then at the end of each round; 0 for the dead."""


class Substitute(Struct, frozen=True):
    seat: Seat
    name: str


class HistoryEntry(Struct, frozen=True):
    """A finished match, from the seat of the player whose history it is."""

    id: str
    game: str
    public: bool
    rated: bool
    started_at: datetime
    finished_at: datetime
    rounds: int
    seat: Seat
    role: str | None
    character: str | None
    characters: tuple[str, ...]
    """All that the seat played, in order. `character` is the first."""
    result: Result
    conceded: bool
    damage_dealt: int
    damage_taken: int
    healing: int
    kills: int
    score: int
    rating: float | None
    rating_change: float | None
    players: tuple[str, ...]
    """The name of each seat's first holder, in seat order."""
    substitutes: tuple[Substitute, ...]
    """Those who took a seat over, by seat and then as they came."""
    substitute: bool
    """This player took the seat over, and so is not rated."""
    handed_over: bool
    """Someone else took the seat over from this player."""
    fork: Origin | None = None
    """A fork is in no statistic."""


class HistoryPage(Struct, frozen=True):
    matches: list[HistoryEntry]
    next: str | None
    """The `cursor` of the next page; null on the last."""
    former_names: dict[str, Text] = {}
    """By id, the characters here that the catalog no longer has, as when a pack was removed."""


class Tally(Struct, frozen=True):
    """Totals over the seats that had one role or character. A seat counts in full for each of its
    characters."""

    id: str | None
    """The role or character; null for the overall totals."""
    played: int
    """Seats. The results and deeds are theirs too."""
    wins: int
    losses: int
    draws: int
    win_rate: float
    damage_dealt: int
    damage_taken: int
    healing: int
    kills: int
    matches: int
    """How many matches those seats were in."""


class Statistics(Struct, frozen=True):
    game: str
    player: str | None
    overall: Tally
    roles: list[Tally]
    characters: list[Tally]
    former_names: dict[str, Text] = {}
    """By id, the characters here that the catalog no longer has, as when a pack was removed."""


class Standing(Struct, frozen=True):
    rank: int
    name: str
    rating: float
    """`mu` less three `sigma`: the skill that the player almost surely has."""
    mu: float
    sigma: float
    played: int
    wins: int
    player_id: str


class Leaderboard(Struct, frozen=True):
    game: str
    players: list[Standing]
