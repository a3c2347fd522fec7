"""Instants. The log keeps whole milliseconds, which canonical JSON can hold exactly."""

from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import Final, TypeAlias

Millis: TypeAlias = int
"""Milliseconds: a duration, or an instant counted from 1970."""

SECOND: Final = 1000
MINUTE: Final = 60 * SECOND
DAY: Final = 24 * 60 * MINUTE

_EPOCH: Final = datetime(1970, 1, 1, tzinfo=UTC)
_MILLISECOND: Final = timedelta(milliseconds=1)


def millis(moment: datetime) -> Millis:
    return (moment - _EPOCH) // _MILLISECOND


def moment(at: Millis) -> datetime:
    return _EPOCH + at * _MILLISECOND


@lru_cache(maxsize=1024)
def iso(at: Millis) -> str:
    """Always in the form `2027-01-02T10:00:00.000Z`."""
    minute, rest = divmod(at, MINUTE)
    return f"{_minute(minute)}:{rest // SECOND:02}.{rest % SECOND:03}Z"


@lru_cache(maxsize=1024)
def _minute(minute: int) -> str:
    return moment(minute * MINUTE).isoformat(timespec="minutes").removesuffix("+00:00")
