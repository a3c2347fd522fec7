"""The workers' part: keeping the projections up to date."""

import time
from typing import Final

import structlog

from projections.projector import Outcome, project_next
from services.context import Context

_JOB_SECONDS: Final = 2
"""No new batch begins after this long. The next sweep carries on."""

log = structlog.get_logger()


async def project_due(context: Context) -> None:
    outcome = Outcome()
    stop_at = time.monotonic() + _JOB_SECONDS
    try:
        while await project_next(context.db, outcome) and time.monotonic() < stop_at:
            pass
    finally:
        for match_id, problem in outcome.broken.items():
            log.error("match_not_projected", match=match_id, problem=problem)
