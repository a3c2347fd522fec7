"""Requests and results of the routes of clubs and seasons."""

from datetime import datetime
from typing import Annotated, Any, Final

from msgspec import Meta, Struct

from domain.kernel.causes import Cause
from domain.match.header import Watchers
from domain.seasons.points import Scoring
from domain.seasons.scheduler import Remainder
from infra.seasons import Ending, Status
from projections.seasons import SeasonMatch, SeasonStanding

MAX_MEMBERS: Final = 100


class ClubName(Struct, frozen=True, forbid_unknown_fields=True):
    name: str


class ClubInvitation(Struct, frozen=True):
    id: str
    invite: str


class ClubInvite(Struct, frozen=True):
    invite: str = ""


class ClubPreview(Struct, frozen=True):
    name: str
    members: int
    organisers: list[str]


class ClubRole(Struct, frozen=True, forbid_unknown_fields=True):
    organiser: bool


class ListedClub(Struct, frozen=True):
    id: str
    name: str
    members: int
    organiser: bool
    """The caller is one."""


class ClubList(Struct, frozen=True):
    clubs: list[ListedClub]


class ClubMember(Struct, frozen=True):
    id: str
    name: str
    organiser: bool
    joined_at: datetime


class ListedSeason(Struct, frozen=True):
    id: str
    name: str
    status: Status
    round: int
    rounds: int
    starts_at: datetime
    game: str
    seats: int


class ClubView(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    invite: str
    organiser: bool
    """The caller is one."""
    members: list[ClubMember]
    seasons: list[ListedSeason]


class NewSeason(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    game: str
    seats: int
    rounds: int
    clock_seconds: int | None = None
    response_seconds: int | None = None
    options: dict[str, Any] | None = None
    entrants: Annotated[list[str], Meta(max_length=MAX_MEMBERS)] | None = None
    """Members' names. By default every member plays, and whoever joins before the start."""
    starts_at: Annotated[datetime, Meta(tz=True)] | None = None
    """Now, by default."""
    remainder: Remainder = "bots"
    """When the entrants do not fill the tables: bots fill them, or some sit the round out."""
    vacation_days: int = 7
    """Each seat's allowance at each table."""
    rated: bool = True
    """A table with a bot is never rated."""
    watchers: Watchers = "anyone"


class SeasonId(Struct, frozen=True):
    id: str


class NewEntrant(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    """A member's."""


class SeasonEnd(Struct, frozen=True, forbid_unknown_fields=True):
    after_round: bool = False
    """Let the present round be played out. Otherwise its unfinished matches go on, but do not
    count."""


class SeasonClub(Struct, frozen=True):
    id: str
    name: str


class SeasonView(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    club: SeasonClub
    organiser: bool
    """The caller is one."""
    status: Status
    ending: Ending | None
    """Why it finished, or will: every round was `played`, `too_few` entrants were left, or an
    organiser `ended` it."""
    problem: str | None
    """Why it cannot go on just now. It is tried again by itself."""
    problem_cause: Cause | None
    round: int
    """The latest that has begun."""
    rounds: int
    starts_at: datetime
    finished_at: datetime | None
    game: str
    seats: int
    options: dict[str, Any]
    clock_seconds: int | None
    response_seconds: int | None
    remainder: Remainder
    vacation_days: int
    rated: bool
    watchers: Watchers
    scoring: Scoring
    standings: list[SeasonStanding]
    """Best first."""
    matches: list[SeasonMatch]
    """By round and table."""
