"""A player's time zone, quiet hours and vacations, and carrying them to their tables."""

import re
import unicodedata
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import datetime, timedelta
from functools import partial
from typing import Final

from msgspec import UNSET, Struct, UnsetType, field

from domain.kernel.causes import because
from domain.kernel.errors import BadInput
from domain.match import resting
from domain.match.header import MAX_VACATION_DAYS
from domain.match.rest import LONGEST_NIGHT, Rest, Span, days_in
from domain.match.times import DAY, iso, millis, moment
from infra import match_heads, outbox, rest
from infra.database import Connection
from infra.rest import PlayerRest
from services import rates
from services.background import attempt
from services.context import Context
from services.errors import Conflict
from services.matches.arriving import rest_of
from services.matches.changing import change
from services.players.zones import hours_in_utc, length_of, zone_named

BANK_PERIOD: Final = 365 * DAY
"""A vacation's days return to the bank this long after it began."""
SECOND_LOOK: Final = timedelta(seconds=10)
"""By then a table that the player was just joining has been stored."""
_LEASE: Final = timedelta(minutes=1)
_BATCH: Final = 16
_TIME_OF_DAY: Final = re.compile(r"([01]?[0-9]|2[0-3]|24(?=:00)):([0-5][0-9])(?::00)?")


class QuietHours(Struct, frozen=True, forbid_unknown_fields=True):
    """Times of day such as `23:00`, in the player's zone."""

    begins: str = field(name="from")
    ends: str = field(name="to")


class Vacation(Struct, frozen=True):
    until: str | None
    """Null unless the player is on vacation."""
    days_left: int


class HoursChange(Struct, frozen=True):
    timezone: str | UnsetType | None
    quiet: tuple[int, int] | UnsetType | None


def checked_change(
    timezone: str | UnsetType | None, hours: QuietHours | UnsetType | None
) -> HoursChange:
    return HoursChange(
        zone_named(timezone) if isinstance(timezone, str) else timezone,
        _checked_hours(hours) if isinstance(hours, QuietHours) else hours,
    )


def _checked_hours(hours: QuietHours) -> tuple[int, int]:
    quiet = _minute_of(hours.begins), _minute_of(hours.ends)
    if not 0 < length_of(quiet) <= LONGEST_NIGHT:
        raise BadInput(because("quiet_hours_out_of_range", n=LONGEST_NIGHT // 60))
    return quiet


def _minute_of(typed: str) -> int:
    found = _TIME_OF_DAY.fullmatch(unicodedata.normalize("NFKC", typed).strip())
    if found is None:
        raise BadInput(because("not_a_time_of_day", given=typed))
    return int(found[1]) % 24 * 60 + int(found[2])


def quiet_hours_of(own: PlayerRest) -> QuietHours | None:
    return own.quiet and QuietHours(*(f"{each // 60:02}:{each % 60:02}" for each in own.quiet))


def vacation_of(own: PlayerRest, now: datetime) -> Vacation:
    at = millis(now)
    spent = sum(days_in(each) for each in own.vacations if each.began > at - BANK_PERIOD)
    until = next((iso(each.until) for each in own.vacations if each.until > at), None)
    return Vacation(until, MAX_VACATION_DAYS - spent)


def wakes_at(own: PlayerRest, now: datetime) -> datetime:
    """`now` itself, unless that is in the player's quiet hours or vacation."""
    hours, at = hours_in_utc(own.timezone, own.quiet, now), millis(now)
    awake = Rest(hours, own.vacations[-1] if own.vacations else None).after(at, 0)
    return now if awake == at else moment(awake)


async def change_hours(context: Context, player_id: str, wanted: HoursChange) -> None:
    if wanted == HoursChange(UNSET, UNSET):
        return
    async with _changing(context, player_id) as (connection, own):
        if wanted.timezone is not UNSET:
            own = own._replace(timezone=wanted.timezone)
        if wanted.quiet is not UNSET:
            own = own._replace(quiet=wanted.quiet)
        await rest.set_hours(connection, player_id, own)


async def assume_zone(context: Context, player_id: str, typed: str) -> None:
    """For a new player, whose device's zone is worth no refusal."""
    with suppress(BadInput):
        await rest.fill_in_zone(context.db, player_id, zone_named(typed))


async def begin_vacation(context: Context, player_id: str, days: int) -> None:
    await context.limiter.take(rates.ACCOUNT_CHANGES, player_id)
    async with _changing(context, player_id) as (connection, own):
        now = context.now()
        present = vacation_of(own, now)
        if present.until is not None:
            raise Conflict("on_vacation", "you are on vacation already: end it first")
        if days < 1:
            raise BadInput(because("vacation_too_short"))
        if days > present.days_left:
            raise BadInput(because("too_few_vacation_days", n=present.days_left))
        await rest.add_vacation(connection, player_id, Span(millis(now), millis(now) + days * DAY))


async def end_vacation(context: Context, player_id: str) -> None:
    await context.limiter.take(rates.ACCOUNT_CHANGES, player_id)
    async with _changing(context, player_id) as (connection, _):
        await rest.end_vacation(connection, player_id, context.now())


@asynccontextmanager
async def _changing(
    context: Context, player_id: str
) -> AsyncIterator[tuple[Connection, PlayerRest]]:
    async with context.db.transaction() as connection:
        yield connection, await rest.lock(connection, player_id, context.now() + SECOND_LOOK)
    await attempt("rest", partial(_tell_tables, context, player_id))


async def tell_tables_due(context: Context) -> None:
    """The second look, for a request that was cut short or that raced with another."""
    now = context.now()
    for player_id in await rest.claim_due(context.db, now, now + _LEASE, _BATCH):
        await attempt("rest", partial(_tell_and_settle, context, player_id, now + _LEASE))


async def _tell_and_settle(context: Context, player_id: str, claimed_until: datetime) -> None:
    if await _tell_tables(context, player_id):
        await rest.settle(context.db, player_id, claimed_until)


async def _tell_tables(context: Context, player_id: str) -> bool:
    """Whether all have heard. One that fails holds up no other."""
    wishes = await rest_of(context, player_id)
    follow = partial(resting.follow, player=player_id, wishes=wishes)
    untold = {table.header.id for table in await match_heads.unfinished_of(context.db, player_id)}

    async def tell(match_id: str) -> None:
        await change(context, match_id, follow)
        untold.remove(match_id)

    for match_id in sorted(untold):
        await attempt("rest", partial(tell, match_id), match=match_id)
    await outbox.wake(context.db, player_id, context.now())
    return not untold
