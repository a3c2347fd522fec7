"""How the server is doing. Its figures are those that /metrics gives a stranger, and a few more."""

import asyncio
from datetime import datetime
from importlib.metadata import version
from typing import Final

from msgspec import Struct
from redis import RedisError

from domain.match.times import moment
from infra import worker_beat
from infra.errors import Unavailable
from infra.uptime import HOLD_SECONDS
from services.context import Context
from services.gauges import public_figures

SHOWN_OUTAGES: Final = 10
_REDIS_PATIENCE_SECONDS: Final = 1
_STORE: Final = """
    select split_part(current_setting('server_version'), ' ', 1),
           (select count(*) from reports where resolved_at is null),
           (select count(*) from players where erasing)"""


class Part(Struct, frozen=True):
    ok: bool
    last_seen: datetime | None = None


class Backlogs(Struct, frozen=True):
    history: int
    """Finished matches that are not yet in it."""
    timeouts: int
    """Deadlines that spectators have seen pass, and that no worker has acted on."""
    notice_lag_seconds: int
    """Of the oldest unsent notice of a start or an end."""
    deletions: int
    reports: int


class PastOutage(Struct, frozen=True):
    started: datetime
    ended: datetime


class ServerHealth(Struct, frozen=True):
    version: str
    postgres_version: str
    postgres: Part
    """Whether an answer could be committed."""
    redis: Part
    heartbeat: Part
    """Whether clocks are running."""
    worker: Part
    backlogs: Backlogs
    outages: list[PastOutage]
    """The latest, newest first."""


async def server_health(context: Context) -> ServerHealth:
    uptime, figures = context.uptime, await public_figures(context)
    ((postgres_version, reports, deletions),) = await context.db.fetch_all(_STORE)
    worked_at = await worker_beat.last(context.db)
    now, beaten_at = context.now(), moment(uptime.up_until)
    return ServerHealth(
        version=version("shiguan"),
        postgres_version=postgres_version,
        heartbeat=Part((now - beaten_at).total_seconds() < HOLD_SECONDS, beaten_at),
        worker=Part(worked_at is not None and now - worked_at < worker_beat.SILENCE, worked_at),
        postgres=Part(await _is_writable(context)),
        redis=Part(await redis_answers(context)),
        backlogs=Backlogs(
            history=int(figures["shiguan_projection_backlog"]),
            timeouts=int(figures["shiguan_overdue_timeouts"]),
            notice_lag_seconds=int(figures["shiguan_notice_lag_seconds"]),
            deletions=deletions,
            reports=reports,
        ),
        outages=[
            PastOutage(moment(each.started), moment(each.ended))
            for each in reversed(uptime.outages[-SHOWN_OUTAGES:])
        ],
    )


async def redis_answers(context: Context) -> bool:
    try:
        async with asyncio.timeout(_REDIS_PATIENCE_SECONDS):
            await context.redis.ping()
    except (RedisError, OSError):
        return False
    return True


async def _is_writable(context: Context) -> bool:
    try:
        await context.uptime.probe.require_writable()
    except Unavailable:
        return False
    return True
