"""What an operator's monitoring asks for."""

import asyncio
import os
from typing import Final, Literal

from litestar import Response, Router, get, head
from msgspec import Struct
from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, CollectorRegistry, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector
from redis import RedisError

from services.api.limits import AnyRequest
from services.api.state import context_of
from services.context import Context
from services.gauges import store_gauges

_REDIS_PATIENCE_SECONDS: Final = 1


class Health(Struct, frozen=True):
    status: Literal["ok", "degraded"]
    redis: bool


@get("/healthz", summary="Whether the server can play")
async def health(request: AnyRequest) -> Health:
    """200 while Postgres answers, else 503. Without Redis it is `degraded`, but people can
    still answer."""
    context = context_of(request)
    await context.db.execute("select 1")
    redis = await _redis_answers(context)
    return Health("ok" if redis else "degraded", redis)


@head("/healthz", include_in_schema=False)
async def health_status(request: AnyRequest) -> None:
    """Many uptime monitors ask with HEAD."""
    await context_of(request).db.execute("select 1")


@get("/metrics", summary="Prometheus metrics", media_type="text/plain")
async def metrics(request: AnyRequest) -> Response[str]:
    registry = CollectorRegistry()
    registry.register(await store_gauges(context_of(request)))
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
        # `shiguan serve` sets it, so that its worker's counts are included.
        MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    else:
        registry.register(REGISTRY)
    media_type = CONTENT_TYPE_LATEST.partition("; charset")[0]
    return Response(generate_latest(registry).decode(), media_type=media_type)


async def _redis_answers(context: Context) -> bool:
    try:
        async with asyncio.timeout(_REDIS_PATIENCE_SECONDS):
            await context.redis.ping()
    except (RedisError, OSError):
        return False
    return True


router: Final = Router("/", route_handlers=[health, health_status, metrics], tags=["Operations"])
