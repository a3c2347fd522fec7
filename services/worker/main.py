"""The worker: arq for promptness, and sweeps of Postgres for certainty."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import Any, Final

import structlog
from arq import ArqRedis, Worker, func
from arq.utils import poll
from arq.worker import Function
from redis import RedisError

from infra import metrics, queue, worker_beat
from infra.guests import delete_idle_guests
from infra.settings import Settings
from services.background import attempt, every, running, stop
from services.clubs.rounds import advance_due
from services.context import Context, open_context
from services.history.jobs import project_due
from services.notices.jobs import keep_delivering
from services.players.deletion import finish_deletions
from services.players.rest import tell_tables_due
from services.worker.schedule import SWEEP_SECONDS, Schedule

# Half of this is added to a bot's reply, and polling is much of what an idle server costs.
_POLL_SECONDS: Final = 0.06
_CHORE_SECONDS: Final = 1
_TIDYING_SECONDS: Final = 10
_RECONNECT_SECONDS: Final = 0.5
_JOB_SECONDS: Final = 60

log = structlog.get_logger()


class _Worker(Worker):
    async def main(self) -> None:
        """arq's own begins by logging INFO and DBSIZE, which a Redis user may be denied."""
        async for _ in poll(self.poll_delay_s):
            await self._poll_iteration()

    async def finish_job(self, *arguments: Any, **keywords: Any) -> None:
        """arq tidies up after a job in a task that nobody awaits, which fails if Redis has gone."""
        with suppress(RedisError, OSError):
            await super().finish_job(*arguments, **keywords)

    async def finish_failed_job(self, job_id: str, result_data: bytes | None) -> None:
        with suppress(RedisError, OSError):
            await super().finish_failed_job(job_id, result_data)


def _is_about_a_failure(record: logging.LogRecord) -> bool:
    """arq reports as failed a job that we cancel on stopping. A timeout is another exception."""
    return not (record.exc_info and record.exc_info[0] is asyncio.CancelledError)


async def run_worker(settings: Settings, now: Callable[[], datetime] | None = None) -> None:
    """Runs until cancelled, through any restart of Redis or Postgres."""
    logging.getLogger("arq.worker").addFilter(_is_about_a_failure)
    async with (
        open_context(settings, now) as context,
        Schedule(context) as schedule,
        running(
            every(SWEEP_SECONDS, "sweep", schedule.sweep),
            schedule.keep_playing_unattended(),
            every(_CHORE_SECONDS, "project_due", partial(project_due, context)),
            every(_CHORE_SECONDS, "seasons", partial(advance_due, context)),
            every(_TIDYING_SECONDS, "guests", partial(delete_idle_guests, context.db)),
            every(_TIDYING_SECONDS, "rest", partial(tell_tables_due, context)),
            every(_TIDYING_SECONDS, "deletions", partial(finish_deletions, context)),
            every(
                worker_beat.BEAT_SECONDS, "beat", partial(worker_beat.beat, context.db, context.now)
            ),
            keep_delivering(context),
            every(_RECONNECT_SECONDS, "queue", partial(_serve_queue, context, schedule)),
        ),
    ):
        await asyncio.Event().wait()


async def _serve_queue(context: Context, schedule: Schedule) -> None:
    """Returns when Redis goes away, which an arq worker does not survive."""
    worker = _Worker(
        [
            _job(context, "advance", schedule.attend),
            _job(context, "project_due", partial(project_due, context)),
        ],
        queue_name=queue.QUEUE,
        redis_pool=ArqRedis(context.redis.connection_pool),
        job_serializer=queue.serialize,
        job_deserializer=queue.deserialize,
        handle_signals=False,
        max_jobs=64,
        job_timeout=_JOB_SECONDS,
        keep_result=0,
        retry_jobs=False,
        poll_delay=_POLL_SECONDS,
    )
    try:
        await worker.main()
    except (RedisError, OSError) as error:
        queue.warn_if_refused(error)
        if worker.jobs_complete:
            log.warning("queue_lost")
    finally:
        # Whatever a job had not committed, the sweep finds again.
        await stop(worker.tasks.values())


def _job(context: Context, name: str, work: Callable[..., Awaitable[object]]) -> Function:
    async def run(ctx: dict[Any, Any], *arguments: Any, **_: Any) -> None:
        lag = (context.now() - ctx["enqueue_time"]).total_seconds()
        metrics.QUEUE_LAG_SECONDS.labels(name).observe(max(0, lag))
        await attempt(name, partial(work, *arguments))

    return func(run, name=name)
