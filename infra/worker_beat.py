"""Whether any worker is alive."""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Final

from infra.database import Database

BEAT_SECONDS: Final = 5
SILENCE: Final = timedelta(seconds=3 * BEAT_SECONDS)


async def beat(db: Database, now: Callable[[], datetime]) -> None:
    await db.execute("update worker_beat set at = %s", [now()])


async def last(db: Database) -> datetime | None:
    at: datetime | None = (await db.fetch_all("select at from worker_beat"))[0][0]
    return at
