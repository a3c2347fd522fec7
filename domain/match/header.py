"""What is fixed when a match is created. The digest chain starts from it."""

from typing import Final

from msgspec import Struct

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
    for name, value in (("clock_seconds", seconds), ("response_seconds", response_seconds)):
        if value is not None and not MIN_CLOCK_SECONDS <= value <= MAX_CLOCK_SECONDS:
            raise BadInput(
                f"{name} must be from {MIN_CLOCK_SECONDS} to {MAX_CLOCK_SECONDS} (14 days)"
            )
    if seconds is not None and response_seconds is not None and response_seconds > seconds:
        raise BadInput("response_seconds must not be longer than clock_seconds")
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
