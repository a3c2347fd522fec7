"""What an operator's monitoring asks for."""

from typing import Final, Literal

from litestar import Router, get, head
from msgspec import Struct

from services.admin.health import redis_answers
from services.api.limits import AnyRequest
from services.api.state import context_of


class Health(Struct, frozen=True):
    status: Literal["ok", "degraded"]
    redis: bool


@get("/healthz", summary="Whether the server can play")
async def health(request: AnyRequest) -> Health:
    """200 while answers can be committed, else 503. Without Redis it is `degraded`, but people can
    still answer."""
    context = context_of(request)
    await context.uptime.probe.require_writable()
    redis = await redis_answers(context)
    return Health("ok" if redis else "degraded", redis)


@head("/healthz", include_in_schema=False)
async def health_status(request: AnyRequest) -> None:
    """Many uptime monitors ask with HEAD."""
    await context_of(request).uptime.probe.require_writable()


router: Final = Router("/", route_handlers=[health, health_status], tags=["Operations"])
