"""The worker as a process."""

import asyncio
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, Final

import uvicorn
from prometheus_client import REGISTRY, CollectorRegistry, make_asgi_app

from infra.metrics import Shown, is_operator
from infra.settings import Settings
from services.hosting.protocol import server_config
from services.hosting.runtime import run_process
from services.hosting.sockets import bind
from services.worker.main import run_worker

_LAST_SCRAPE_SECONDS: Final = 1


@contextmanager
def exporting_metrics(host: str, port: int, token: str) -> Iterator[None]:
    """In a thread, so that it answers however busy the worker is."""

    async def app(scope: dict[str, Any], receive: Any, send: Any) -> None:
        authorization = dict(scope["headers"]).get(b"authorization", b"")
        registry = CollectorRegistry(support_collectors_without_names=True)
        registry.register(Shown(REGISTRY, to_operator=is_operator(authorization, token)))
        await make_asgi_app(registry)(scope, receive, send)

    listener = bind(host, port)
    listener.listen()
    config = server_config(
        app,
        lifespan="off",
        headers=[("Cache-Control", "no-store")],
        timeout_graceful_shutdown=_LAST_SCRAPE_SECONDS,
    )
    server = uvicorn.Server(config)
    thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
    thread.start()
    try:
        yield
    finally:
        # A uvloop that outlives the interpreter crashes the process as it exits.
        server.should_exit = True
        thread.join()


def work(settings: Settings) -> None:
    """Work until SIGTERM or Ctrl-C."""
    run_process(_until_signalled(settings))


async def _until_signalled(settings: Settings) -> None:
    working = asyncio.create_task(run_worker(settings))
    for each in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(each, working.cancel)
    with suppress(asyncio.CancelledError):
        await working
