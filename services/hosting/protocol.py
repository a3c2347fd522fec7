"""uvicorn's HTTP protocol, which waits only so long for a client, and replies in one packet."""

import asyncio
import math
from typing import Any, Final, cast

import msgspec
import uvicorn
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

PATIENCE_SECONDS: Final = 20
"""For a whole head, and for the next bytes of a body."""
MIN_BODY_BYTES_A_SECOND: Final = 256
UNREAD_SECONDS: Final = 60
"""For a client to take more of a reply, which stays in memory meanwhile."""
MAX_HEAD_BYTES: Final = 128 * 1024
# Longer than a proxy keeps an idle connection, so that it never reuses one as we close it.
KEEP_ALIVE_SECONDS: Final = 75


def server_config(app: Any, **more: Any) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        http=_Protocol,
        ws="none",
        log_config=None,
        access_log=False,
        server_header=False,
        timeout_keep_alive=KEEP_ALIVE_SECONDS,
        **more,
    )


class _Protocol(HttpToolsProtocol):
    """uvicorn itself times only the silence after a reply, and any byte stops that timer."""

    _due: float | None = None
    """When to give up on the request that is awaited, if one is."""
    _timer: asyncio.TimerHandle | None = None
    _head_bytes: int | None = None
    """Not None in the middle of a head."""
    _in_body = False
    _unread_timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.transport = cast(asyncio.Transport, _HeadHolder(transport, self.loop))
        self._wait_afresh()

    def connection_lost(self, exc: Exception | None) -> None:
        for timer in filter(None, (self._timer, self._unread_timer)):
            timer.cancel()
        super().connection_lost(exc)

    def pause_writing(self) -> None:
        super().pause_writing()
        self._check_unread(math.inf)

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._unread_timer is not None:
            self._unread_timer.cancel()

    def _check_unread(self, before: float) -> None:
        """Merely closing the connection would wait until all is sent."""
        if (unread := self.transport.get_write_buffer_size()) < before:
            self._unread_timer = self.loop.call_later(UNREAD_SECONDS, self._check_unread, unread)
        else:
            self.transport.abort()

    def data_received(self, data: bytes) -> None:
        if self._head_bytes is not None:
            self._head_bytes += len(data)
        super().data_received(data)
        if (self._head_bytes or 0) > MAX_HEAD_BYTES:
            detail = f"the request's head is too large: at most {MAX_HEAD_BYTES} bytes"
            self._refuse(431, "Request Header Fields Too Large", "head_too_large", detail)
        elif self._due is None and not self._is_replying():
            # Blank lines, or the end of a body that was refused before it came.
            self._wait_afresh()

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._head_bytes = 0
        self._wait_afresh()

    def on_headers_complete(self) -> None:
        super().on_headers_complete()
        self._head_bytes, self._in_body = None, True
        self._wait_afresh()

    def on_body(self, body: bytes) -> None:
        super().on_body(body)
        if self._due is not None:
            earned = self._due + len(body) / MIN_BODY_BYTES_A_SECOND
            self._due = min(earned, self.loop.time() + PATIENCE_SECONDS)

    def on_message_complete(self) -> None:
        super().on_message_complete()
        self._due, self._in_body = None, False

    def _is_replying(self) -> bool:
        return self.cycle is not None and not self.cycle.response_complete

    def _wait_afresh(self) -> None:
        """One timer serves all the requests that come while it runs."""
        self._due = self.loop.time() + PATIENCE_SECONDS
        if self._timer is None:
            self._timer = self.loop.call_at(self._due, self._check)

    def _check(self) -> None:
        self._timer = None
        if self._due is None:
            return
        if self.flow.read_paused or (self._is_replying() and self.cycle.waiting_for_100_continue):
            # It is the client that waits for us.
            self._wait_afresh()
        elif self.loop.time() < self._due:
            self._timer = self.loop.call_at(self._due, self._check)
        else:
            self._refuse(408, "Request Timeout", "request_timeout", "the request came too slowly")

    def _refuse(self, status: int, title: str, code: str, detail: str) -> None:
        if self._in_body:
            may_reply = not self.cycle.response_started and not self.pipeline
        else:
            may_reply = self._head_bytes is not None and not self._is_replying()
        if may_reply and not self.transport.is_closing():
            body = msgspec.json.encode(
                {"type": "about:blank", "title": title, "status": status}
                | {"detail": detail, "code": code}
            )
            self.transport.write(
                b"HTTP/1.1 %d %b\r\ncontent-type: application/problem+json\r\n"
                b"cache-control: no-store\r\nconnection: close\r\ncontent-length: %d\r\n\r\n%b"
                % (status, title.encode(), len(body), body)
            )
        self.transport.close()


class _HeadHolder:
    """Holds a head back until the next write, or at most until the event loop's next turn."""

    def __init__(self, transport: asyncio.Transport, loop: asyncio.AbstractEventLoop) -> None:
        self._transport = transport
        self._loop = loop
        self._head = b""
        # Asked after every reply, for which `__getattr__` is slow.
        self.is_closing = transport.is_closing

    def __getattr__(self, name: str) -> Any:
        return getattr(self._transport, name)

    def write(self, data: bytes) -> None:
        if not self._head and data.startswith(b"HTTP/1.1 "):
            self._head = data
            self._loop.call_soon(self._flush)
        else:
            head, self._head = self._head, b""
            self._transport.write(head + data)

    def close(self) -> None:
        self._flush()
        self._transport.close()

    def _flush(self) -> None:
        if self._head and not self._transport.is_closing():
            self.write(b"")
