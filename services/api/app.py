"""The litestar application: every route, behind no shared middleware, as answers must be cheap."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from datetime import datetime
from typing import Final

import structlog
from litestar import Litestar

from infra.media import load_media
from infra.packs import load_packs
from infra.settings import Settings
from services.api import (
    admin,
    away,
    caching,
    catalog,
    chat,
    clubs,
    docs,
    group_notices,
    health,
    history,
    invitations,
    kept_orders,
    lab,
    lab_form,
    lab_gallery,
    limits,
    lobby,
    matches,
    metrics,
    notices,
    openapi,
    orders,
    players,
    problems,
    replays,
    reports,
    seasons,
    stream,
    watchers,
)
from services.api.schemas import StructCollector
from services.context import open_context
from services.matches.serving import serving
from services.notices.allow_list import AllowList
from services.notices.web_push import push_services
from services.web.routes import web_router

_ROUTE_MODULES: Final = (
    *(players, catalog, lobby, invitations, matches, stream, orders, away, chat),
    *(clubs, seasons, lab_form, lab_gallery),
    *(notices, group_notices, history, replays, health, metrics, docs),
    *(reports, admin, kept_orders, lab),
)


async def _screen(request: limits.AnyRequest) -> None:
    await limits.refuse_nul_in_url(request)
    await watchers.keep_out_strangers(request)


def create_app(settings: Settings, now: Callable[[], datetime] | None = None) -> Litestar:
    # A mistake in the list should stop the server now, not each notice later.
    AllowList(settings.notice_allow)
    push_services(settings)
    load_packs(settings.packs_folder)
    for problem in load_media(settings.media_folder).problems:
        structlog.get_logger().warning("media_file_passed_over", why=problem)

    @asynccontextmanager
    async def lifespan(app: Litestar) -> AsyncIterator[None]:
        async with open_context(settings, now=now) as context, serving(context):
            app.state.context = context
            yield

    return Litestar(
        route_handlers=[*(module.router for module in _ROUTE_MODULES), web_router],
        lifespan=[lifespan],
        before_request=_screen,
        before_send=[caching.forbid_storing_by_default],
        request_class=limits.GuardedRequest,
        request_max_body_size=limits.MAX_BODY_BYTES,
        exception_handlers=problems.HANDLERS,
        openapi_config=openapi.config(),
        plugins=[StructCollector()],
        logging_config=None,
    )
