"""What is fixed when a match is created. The digest chain starts from it."""

from typing import Annotated, Final, Literal, TypeAlias

from msgspec import Meta, Struct

from domain.kernel.causes import because
from domain.kernel.errors import BadInput
from domain.kernel.game import Setup
from domain.match.hexadecimal import Hex
from domain.match.times import Millis

MIN_CLOCK_SECONDS: Final = 10
MAX_CLOCK_SECONDS: Final = 14 * 24 * 3600
MAX_LIVE_SECONDS: Final = 600
MAX_VACATION_DAYS: Final = 21

Watchers: TypeAlias = Literal["anyone", "club", "players"]


class Clock(Struct, frozen=True, omit_defaults=True, gc=False):
    seconds: int | None = None
    """The time for one decision; null for no clock."""
    response_seconds: int | None = None
    """A shorter time for decisions outside one's own turn."""

    @property
    def is_live(self) -> bool:
        return self.seconds is not None and self.seconds <= MAX_LIVE_SECONDS


def checked_clock(seconds: int | None, response_seconds: int | None) -> Clock:
    low, high = MIN_CLOCK_SECONDS, MAX_CLOCK_SECONDS
    if seconds is not None and not low <= seconds <= high:
        raise BadInput(because("clock_out_of_range", low=low, high=high))
    if response_seconds is not None and not low <= response_seconds <= high:
        raise BadInput(because("response_clock_out_of_range", low=low, high=high))
    if seconds is not None and response_seconds is not None and response_seconds > seconds:
        raise BadInput(because("response_clock_too_long"))
    return Clock(seconds, response_seconds)


class Terms(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """What the maker chose besides the game and the clock. Whoever sits down consents to it."""

    name: str | None = None
    starts_at: Millis | None = None
    """The table starts then, with bots in its empty seats, and not when it is full."""
    organiser: str | None = None
    """The player who hosts it, with or without a seat."""
    club: str | None = None
    season: str | None = None
    invited: tuple[str, ...] = ()
    """Players who need no invitation code."""
    unrated: bool = False
    watchers: Watchers = "anyone"
    vacation_days: int = 0
    """For how many days each seat's vacations may stop its clock."""


NO_TERMS: Final = Terms()


def checked_vacation_days(days: int) -> int:
    if not 0 <= days <= MAX_VACATION_DAYS:
        raise BadInput(because("vacation_days_out_of_range", n=MAX_VACATION_DAYS))
    return days


class Fork(Struct, frozen=True, omit_defaults=True):
    """The log opens with a copy of another match's play, and the table's own events follow."""

    parent: Annotated[str, Meta(pattern="^[0-9a-z_-]+$", max_length=64)]
    digest: Hex
    """The parent's last."""
    at: Annotated[int, Meta(ge=1)]
    """The parent's event from which play was to go on."""
    events: Annotated[int, Meta(ge=1)]
    """How many are copies."""
    shuffled: bool = False
    """What nobody has seen of the draw pile is shuffled at the start."""


class Header(Struct, frozen=True, omit_defaults=True, kw_only=True):
    id: str
    setup: Setup
    commitment: str
    """The SHA-256 of the seed."""
    created_at: str
    clock: Clock = Clock()
    """The clock that the match begins with."""
    public: bool = False
    hold: bool = False
    """A full table waits until every person is ready."""
    terms: Terms = NO_TERMS
    fork: Fork | None = None

    @property
    def inherited(self) -> int:
        """How many of the log's first events were played in another match."""
        return 0 if self.fork is None else self.fork.events
