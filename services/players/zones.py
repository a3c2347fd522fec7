"""Time zones, and quiet hours as the log holds them."""

from bisect import bisect_left
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from functools import cache, lru_cache
from typing import Final
from zoneinfo import ZoneInfo, available_timezones

from domain.kernel.causes import because
from domain.kernel.errors import BadInput
from domain.match.rest import Hours, Nights
from domain.match.times import DAY, MINUTE, Millis, millis, moment

MINUTES_IN_A_DAY: Final = DAY // MINUTE
_YEARS_AHEAD: Final = 3
"""A match that outlasts them keeps the last offset."""


def zone_named(typed: str) -> str:
    """Its IANA name, in the database's own spelling."""
    name = _zones().get("_".join(typed.split()).casefold())
    if name is None:
        # No near name is offered: for UTC+8 it would be Etc/GMT+8, which lies west of Greenwich.
        raise BadInput(because("unknown_zone", given=typed[:60]))
    return name


@cache
def _zones() -> dict[str, str]:
    # Debian adds the machine's own zone under this name.
    return {name.casefold(): name for name in available_timezones() - {"localtime"}}


def length_of(quiet: tuple[int, int]) -> int:
    return (quiet[1] - quiet[0]) % MINUTES_IN_A_DAY


def hours_in_utc(timezone: str | None, quiet: tuple[int, int] | None, now: datetime) -> Hours:
    if quiet is None:
        return ()
    return tuple(
        Nights(since, (quiet[0] - offset) % MINUTES_IN_A_DAY, length_of(quiet))
        for since, offset in _offsets(timezone or "UTC", now.year)
    )


@lru_cache(maxsize=1024)
def _offsets(timezone: str, year: int) -> tuple[tuple[Millis, int], ...]:
    return tuple(_changes(ZoneInfo(timezone), millis(datetime(year, 1, 1, tzinfo=UTC))))


def _changes(zone: ZoneInfo, first_day: Millis) -> Iterator[tuple[Millis, int]]:
    """Each offset from UTC, in minutes, and when it begins. `zoneinfo` does not list them."""

    def offset_at(at: Millis) -> int:
        return (moment(at).astimezone(zone).utcoffset() or timedelta()) // timedelta(minutes=1)

    offset = offset_at(first_day)
    yield 0, offset
    for day in range(first_day, first_day + _YEARS_AHEAD * 366 * DAY, DAY):
        if (following := offset_at(day + DAY)) != offset:
            minutes = range(day, day + DAY + 1, MINUTE)
            at = bisect_left(minutes, True, key=lambda at: offset_at(at) == following)
            yield minutes[at], following
            offset = following
