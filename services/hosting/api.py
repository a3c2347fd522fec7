"""The API and the pages, under uvicorn."""

import socket
from collections.abc import Callable
from types import FrameType

import uvicorn

from infra.settings import Settings
from services.api.app import create_app
from services.hosting.protocol import OnePacketProtocol
from services.hosting.runtime import run_process

_GRACE_SECONDS = 5
# Longer than a proxy keeps an idle connection, so that it never reuses one as we close it.
_KEEP_ALIVE_SECONDS = 75


def run_api(settings: Settings, listener: socket.socket, on_ready: Callable[[], None]) -> None:
    """Serve until SIGTERM or Ctrl-C."""
    run_process(_Server(settings, on_ready).serve([listener]))


class _Server(uvicorn.Server):
    def __init__(self, settings: Settings, on_ready: Callable[[], None]) -> None:
        self._app = create_app(settings)
        self._on_ready = on_ready
        config = uvicorn.Config(
            self._app,
            http=OnePacketProtocol,
            ws="none",
            lifespan="on",
            log_config=None,
            access_log=False,
            server_header=False,
            proxy_headers=bool(settings.trusted_proxies),
            forwarded_allow_ips=list(settings.trusted_proxies),
            timeout_keep_alive=_KEEP_ALIVE_SECONDS,
            timeout_graceful_shutdown=_GRACE_SECONDS,
        )
        super().__init__(config)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # uvicorn waits for responses to end, and a stream never would.
        self._app.state["context"].streams.close()
        await super().shutdown(sockets)

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """uvicorn's own would raise the signal again afterwards, cutting our clean-up short."""
        self.should_exit = True
