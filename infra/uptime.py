"""What time it is, and when people could answer.

API processes leave a heartbeat, and a gap in it is an outage. So is a jump of the clock forwards.
A jump backwards begins a new era.
"""

import time
from collections.abc import Callable
from datetime import datetime
from typing import Final, NamedTuple

import structlog

from domain.match.clocks import JITTER, Outage, is_ahead
from domain.match.times import Millis, millis, moment
from infra.clock import DatabaseClock
from infra.database import Database
from infra.write_probe import WriteProbe

BEAT_SECONDS: Final = 0.3
OUTAGE_SECONDS: Final = 1.5
HOLD_SECONDS: Final = 2.5
"""Longer than `Retry-After`, so that no clock runs between a refused player's attempts."""
_OUTAGES_KEPT: Final = 2000

# It is read after the row's lock is won, so a statement that waited through a stall knows of it.
_CLOCK: Final = """
    clock as materialized (
        select *, coalesce(%(now)s, (1000 * extract(epoch from real))::bigint) as now
        from (select *, clock_timestamp() as real from last_beat) as timed)"""
_LOCKED: Final = f"last_beat as (select * from heartbeat for update), {_CLOCK}"
# The lock makes the first of several processes that come back record the gap, and only that one.
_BEAT: Final = f"""
    with {_LOCKED},
    last as (
        select at, now, real, real - beat_at as gap from clock
        where coalesce(held_until < real, true) and coalesce(at <= now + {JITTER}, true)),
    outage as (
        insert into outages (started, ended)
        select greatest(at, now - (1000 * extract(epoch from gap))::bigint), now
        from last where gap > make_interval(secs => %(outage)s) and at < now
        on conflict do nothing
        returning ended),
    beaten as (
        update heartbeat set at = now, beat_at = real from last returning heartbeat.at)
    select now, coalesce((select at from beaten), at), era,
           coalesce((select ended from outage), (select max(ended) from outages)),
           case when not exists (select from beaten) then real - beat_at end,
           exists (select from matches where due_at > to_timestamp(now / 1000.0)
                                         and due_at < to_timestamp(now / 1000.0 + 10))
    from clock"""
_LOOK: Final = f"""
    with last_beat as (select * from heartbeat), {_CLOCK}
    select now, at, era, (select max(ended) from outages) from clock"""
_HOLD: Final = "update heartbeat set held_until = clock_timestamp() + make_interval(secs => %s)"
# Moves back all that waits for a time. A match puts its own clocks right when it is next changed,
# and so is due at once if its last event now lies in the future.
_SET_BACK: Final = f"""
    with {_LOCKED},
    step as (
        select now, real, to_timestamp(now / 1000.0) as moment,
               make_interval(secs => (at - now) / 1000.0) as size
        from clock where at > now + {JITTER}),
    begun as (
        update heartbeat set at = now, beat_at = real, held_until = null, era = era + 1 from step),
    unmade as (delete from outages using step where ended > now returning started, now),
    cut_short as (
        insert into outages select min(started), now from unmade where started < now group by now
        on conflict do nothing),
    rescheduled as (
        update matches
        set bot_due_at = bot_due_at - size,
            due_at = case
                when exists (select from events
                             where match_id = matches.id and seq = matches.seq and at > now)
                then moment else due_at - size end
        from step where due_at is not null),
    notices as (
        update outbox set due_at = due_at - size, since = since - size
        from step where due_at > moment),
    sent as (update notices_sent set at = at - size from step),
    calls as (update group_calls set at = at - size from step),
    gains as (update notice_channels set gained_at = moment from step where gained_at > moment),
    links as (update sign_in_links set expires_at = expires_at - size from step),
    history as (update projection_backlog set due_at = real from step where due_at > real)
    select size from step"""

log = structlog.get_logger()


class _Reading(NamedTuple):
    now: Millis
    beaten_at: Millis | None
    era: int
    last_outage_ended: Millis | None


class Uptime:
    def __init__(self, db: Database, now: Callable[[], datetime] | None = None) -> None:
        """`now` stands in for Postgres's clock. Only real time makes a gap in the heartbeat."""
        self._db = db
        self._stand_in = now
        self._clock = DatabaseClock()
        self.probe = WriteProbe(db)
        self.era = -1
        """How often the clock has been set back. Until it has been read, no era is ours."""
        self.up_until: Millis = 0
        """Clocks have run up to this moment."""
        self._recorded: list[Outage] = []
        self._beaten_at: float | None = None
        self._learnt_at = 0.0

    def now(self) -> datetime:
        return moment(self._clock.now()) if self._stand_in is None else self._stand_in()

    @property
    def outages(self) -> list[Outage]:
        """In an API process, with the one that is going on but is not yet recorded."""
        silence = 0 if self._beaten_at is None else time.monotonic() - self._beaten_at
        if silence <= OUTAGE_SECONDS:
            return self._recorded
        now = millis(self.now())
        started = max(self.up_until, now - int(1000 * silence))
        return [*self._recorded, Outage(started, now)] if started < now else self._recorded

    async def beat(self) -> None:
        """Vouches that people can answer. If one could not, it stops every process's beat."""
        if self.probe.is_in_doubt or self._db.is_stalled(OUTAGE_SECONDS):
            await self._db.execute(_HOLD, [HOLD_SECONDS])
            await self.probe.require_writable()
        asked_at = time.monotonic()
        (row,) = await self._db.fetch_all(_BEAT, self._given() | {"outage": OUTAGE_SECONDS})
        *reading, held_for, deadline_is_near = row
        await self._learn(_Reading(*reading), asked_at)
        self._beaten_at = time.monotonic() - (max(0, held_for.total_seconds()) if held_for else 0)
        if deadline_is_near:
            # Nobody may have tried to answer yet, and so nothing has failed.
            await self.probe.require_writable()

    async def refresh(self) -> None:
        asked_at = time.monotonic()
        (row,) = await self._db.fetch_all(_LOOK, self._given())
        await self._learn(_Reading(*row), asked_at)

    def _given(self) -> dict[str, object]:
        return {"now": None if self._stand_in is None else millis(self._stand_in())}

    async def _learn(self, reading: _Reading, asked_at: float) -> None:
        """Takes in all of a reading at once, so that the time, its era and the outages agree."""
        if reading.beaten_at is not None and is_ahead(reading.beaten_at, reading.now):
            await self._set_back()
            return
        recorded = self._recorded
        known = (self.era, recorded[-1].ended if recorded else None)
        if known != (reading.era, reading.last_outage_ended):
            query = "select started, ended from outages order by ended desc limit %s"
            rows = await self._db.fetch_all(query, [_OUTAGES_KEPT])
            recorded = [Outage(*row) for row in reversed(rows)]
        if asked_at >= self._learnt_at:
            self._learnt_at, self._recorded = asked_at, recorded
            self.era, self.up_until = reading.era, reading.beaten_at or 0
            self._clock.correct(reading.now, asked_at)

    async def _set_back(self) -> None:
        async with self._db.transaction() as connection:
            # Else a write that waits for a row would still see the old era, and keep its times.
            await connection.execute("lock table matches in share row exclusive mode")
            step = await (await connection.execute(_SET_BACK, self._given())).fetchone()
        if step is not None:
            log.warning("clock_set_back", seconds=step[0].total_seconds())
        await self.refresh()
