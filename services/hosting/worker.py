"""The worker as a process."""

import asyncio
import signal
from contextlib import suppress

from prometheus_client import start_http_server

from infra.settings import Settings
from services.hosting.runtime import run_process
from services.hosting.sockets import cannot_listen
from services.worker.main import run_worker


def export_metrics(host: str, port: int) -> None:
    try:
        start_http_server(port, host)
    except OSError as error:
        raise cannot_listen(host, port, error) from None


def work(settings: Settings) -> None:
    """Work until SIGTERM or Ctrl-C."""
    run_process(_until_signalled(settings))


async def _until_signalled(settings: Settings) -> None:
    working = asyncio.create_task(run_worker(settings))
    for each in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(each, working.cancel)
    with suppress(asyncio.CancelledError):
        await working
