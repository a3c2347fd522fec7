"""What is fixed when a match is created. The digest chain starts from it."""

from typing import Final

from msgspec import Struct

from domain.kernel.causes import because
from domain.kernel.errors import BadInput
from domain.kernel.game import Setup

MIN_CLOCK_SECONDS: Final = 10
MAX_CLOCK_SECONDS: Final = 14 * 24 * 3600


class Clock(Struct, frozen=True, omit_defaults=True, gc=False):
    seconds: int | None = None
    """The time for one decision; null for no clock."""
    response_seconds: int | None = None
    """A shorter time for decisions outside one's own turn."""


def checked_clock(seconds: int | None, response_seconds: int | None) -> Clock:
    low, high = MIN_CLOCK_SECONDS, MAX_CLOCK_SECONDS
    if seconds is not None and not low <= seconds <= high:
        raise BadInput(because("clock_out_of_range", low=low, high=high))
    if response_seconds is not None and not low <= response_seconds <= high:
        raise BadInput(because("response_clock_out_of_range", low=low, high=high))
    if seconds is not None and response_seconds is not None and response_seconds > seconds:
        raise BadInput(because("response_clock_too_long"))
    return Clock(seconds, response_seconds)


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
