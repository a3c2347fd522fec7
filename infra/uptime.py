"""When people could answer. API processes leave a heartbeat, and a gap in it is an outage."""

from collections.abc import Callable
from datetime import datetime
from typing import Final

from domain.match.clocks import Outage
from domain.match.times import Millis, millis
from infra.database import Database

BEAT_SECONDS: Final = 0.3
OUTAGE_SECONDS: Final = 1.5
_OUTAGES_KEPT: Final = 2000

# The lock makes the first of several processes that come back record the gap, and only that one.
# A beat that waited through a stall carries the time at which the stall began. So a gap is closed
# only by one that set out a moment ago: just after the database's clock said `seen`.
_BEAT: Final = """
    with locked as (select at, beat_at from heartbeat for update),
    last as (
        select at, clock_timestamp() - beat_at as gap from locked
        where clock_timestamp() - greatest(beat_at, %(seen)s) <= make_interval(secs => %(outage)s)),
    outage as (
        insert into outages (started, ended)
        select greatest(at, %(now)s - (1000 * extract(epoch from gap))::bigint), %(now)s
        from last where gap > make_interval(secs => %(outage)s) and at < %(now)s
        on conflict do nothing
        returning ended),
    beaten as (
        update heartbeat set at = %(now)s, beat_at = clock_timestamp() from last
        returning heartbeat.at)
    select (select at from beaten),
           coalesce((select ended from outage), (select max(ended) from outages)),
           clock_timestamp()"""
_LOOK: Final = "select at, (select max(ended) from outages) from heartbeat"


class Uptime:
    def __init__(self, db: Database, now: Callable[[], datetime]) -> None:
        self._db = db
        self._now = now
        self.up_until: Millis = 0
        """`outages` is complete up to this moment."""
        self.outages: list[Outage] = []

    async def beat(self) -> None:
        seen = None
        for _ in range(2):
            given = {"now": millis(self._now()), "seen": seen, "outage": OUTAGE_SECONDS}
            ((beaten_at, last_ended, seen),) = await self._db.fetch_all(_BEAT, given)
            if beaten_at is not None:
                await self._learn(beaten_at, last_ended)
                return

    async def refresh(self) -> None:
        rows = await self._db.fetch_all(_LOOK)
        await self._learn(*rows[0])

    async def _learn(self, up_until: Millis | None, last_ended: Millis | None) -> None:
        if last_ended != (self.outages[-1].ended if self.outages else None):
            query = "select started, ended from outages order by ended desc limit %s"
            rows = await self._db.fetch_all(query, [_OUTAGES_KEPT])
            self.outages = [Outage(*row) for row in reversed(rows)]
        self.up_until = up_until or 0
