"""Jobs for the arq workers. A job only names what to look at, so it may be lost or run twice."""

from typing import Any, Final

import msgspec
from arq.constants import job_key_prefix
from arq.jobs import serialize_job
from arq.utils import timestamp_ms
from redis.asyncio.client import Pipeline

QUEUE: Final = "shiguan:jobs"
_JOB_LIFE_MS: Final = 60_000
"""By then the sweep has done the work."""


def serialize(job: dict[str, Any]) -> bytes:
    """Not pickle, arq's default: whoever can write to Redis must not be able to run code."""
    return msgspec.msgpack.encode(job, enc_hook=repr)


def deserialize(data: bytes) -> dict[str, Any]:
    return msgspec.msgpack.decode(data, type=dict[str, Any])


def add_job(pipeline: Pipeline, job_id: str, function: str, arguments: tuple[str, ...]) -> None:
    """What arq's `enqueue_job` writes, without its three round trips for each job."""
    now = timestamp_ms()
    job = serialize_job(function, arguments, {}, None, now, serializer=serialize)
    pipeline.psetex(job_key_prefix + job_id, _JOB_LIFE_MS, job)
    pipeline.zadd(QUEUE, {job_id: now}, nx=True)
