"""When a person's slow clocks stand still: their quiet hours, and their vacation.

The log holds both in UTC, so a deadline never depends on a database of time zones.
"""

from collections.abc import Iterator
from heapq import merge
from itertools import count, islice, takewhile, zip_longest
from typing import Annotated, Final, NamedTuple, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import replace

from domain.match.times import DAY, MINUTE, Millis

LONGEST_NIGHT: Final = 12 * 60
"""In minutes."""
HOURS_HOLD_FOR: Final = DAY
"""Or quiet hours could be moved along ahead of the clock."""
_MOST_STOPS: Final = 100
"""The longest clock and vacation meet about half as many. It bounds what a forged log costs."""


class Span(NamedTuple):
    began: Millis
    until: Millis


class Nights(Struct, frozen=True, gc=False):
    """Quiet hours as they lie in the UTC day, from `since` until the next `Nights` take over."""

    since: Millis
    start: Annotated[int, Meta(ge=0, lt=24 * 60)]
    minutes: Annotated[int, Meta(ge=0, le=LONGEST_NIGHT)]


Hours: TypeAlias = Annotated[tuple[Nights, ...], Meta(max_length=32)]
"""Oldest first. There is a further one for each change to or from summer time."""


class Rest(Struct, frozen=True, omit_defaults=True, gc=False):
    hours: tuple[Nights, ...] = ()
    vacation: Span | None = None

    def stops(self, since: Millis, until: Millis) -> Iterator[Span]:
        """Those that overlap this time, whole at their end and cut at their start."""
        return takewhile(lambda stop: stop.began < until, self._stops(since))

    def running(self, since: Millis, until: Millis) -> Millis:
        """For how long a clock runs in between."""
        stopped = sum(min(stop.until, until) - stop.began for stop in self.stops(since, until))
        return until - since - stopped

    def after(self, since: Millis, running: Millis) -> Millis:
        """When a clock has run for so long. That is never during a stop, nor as one begins."""
        end = since + running
        for stop in self._stops(since):
            if stop.began > end:
                break
            end += stop.until - stop.began
        return end

    def _stops(self, since: Millis) -> Iterator[Span]:
        spans = merge(self._nights(since), [self.vacation] if self.vacation else [])
        ahead = (Span(max(began, since), until) for began, until in spans)
        current = None
        for span in islice((each for each in ahead if each.began < each.until), _MOST_STOPS):
            if current is not None and span.began <= current.until:
                current = Span(current.began, max(current.until, span.until))
                continue
            if current is not None:
                yield current
            current = span
        if current is not None:
            yield current

    def _nights(self, since: Millis) -> Iterator[Span]:
        for nights, following in zip_longest(self.hours, self.hours[1:]):
            first = max(since, nights.since)
            for day in count(first // DAY - 1) if nights.minutes else ():
                began = day * DAY + nights.start * MINUTE
                until = began + nights.minutes * MINUTE
                if following is None:
                    yield Span(max(began, first), until)
                elif began < following.since:
                    yield Span(max(began, first), min(until, following.since))
                else:
                    break


NO_REST: Final = Rest()


class Leave(Struct, frozen=True, gc=False):
    """The rest that one person asked for at a table, and what the table makes of it."""

    days: int = 0
    """Of vacation, with the latest one not yet taken off."""
    granted: Rest = NO_REST
    hours: tuple[Nights, ...] = ()
    hours_since: Millis | None = None
    """When the latest change of hours in play took effect, or will."""
    vacation_until: Millis = 0

    @property
    def days_left(self) -> int:
        """A day that was begun counts whole."""
        vacation = self.granted.vacation
        return self.days - (days_in(vacation) if vacation else 0)

    def with_hours(self, hours: Hours, at: Millis, *, in_play: bool) -> "Leave":
        if not in_play:
            return replace(self, hours=hours, granted=replace(self.granted, hours=hours))
        since = at
        if (latest := self.hours_since) is not None:
            since = latest if latest > at else max(at, latest + HOURS_HOLD_FOR)
        kept = [each for each in _from(self.granted.hours, at) if each.since < since]
        granted = replace(self.granted, hours=(*kept, *_from(hours, since)))
        return replace(self, hours=hours, hours_since=since, granted=granted)

    def with_vacation(self, until: Millis, at: Millis) -> "Leave":
        """Begins one, or moves the end of the present one, as far as the days go."""
        asked, present = replace(self, vacation_until=until), self.granted.vacation
        if present is not None and at < present.until:
            began, days = present.began, self.days
        elif until > at and self.days_left > 0:
            began, days = at, self.days_left
        else:
            return asked
        vacation = Span(began, max(at, min(until, began + days * DAY)))
        return replace(asked, days=days, granted=replace(self.granted, vacation=vacation))


def days_in(vacation: Span) -> int:
    return max(1, -((vacation.began - vacation.until) // DAY))


def _from(hours: tuple[Nights, ...], since: Millis) -> list[Nights]:
    begun = [each for each in hours if each.since <= since]
    first = replace(begun[-1], since=since) if begun else Nights(since, 0, 0)
    return [first, *(each for each in hours if each.since > since)]
