"""A match's events as server-sent events."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import aclosing, suppress
from typing import Annotated, Final

from litestar import Router, get
from litestar.params import FromPath, FromQuery, HeaderParameter, QueryParameter
from litestar.types import ASGIApp, Receive, Scope, Send

from services.api.auth import optional_session
from services.api.limits import AnyRequest, client_address
from services.api.matches import After
from services.api.state import context_of
from services.api.watchers import Invite
from services.matches.streams import Reader
from services.matches.watchers import visitor_at

STALL_SECONDS: Final = 15

_HEADERS: Final = [
    (b"content-type", b"text/event-stream; charset=utf-8"),
    # Without it nginx holds events back.
    (b"x-accel-buffering", b"no"),
]


@get(
    "/api/matches/{match_id:str}/stream",
    summary="Follow a match's events",
    media_type="text/event-stream",
)
async def follow(
    request: AnyRequest,
    match_id: FromPath[str],
    after: After = 0,
    last_event_id: Annotated[
        int | None, HeaderParameter(name="Last-Event-ID", ge=0, lt=2**53)
    ] = None,
    invite: Invite = None,
    chat: FromQuery[bool] = False,
    ping: FromQuery[bool] = False,
    player: Annotated[
        str | None, QueryParameter(description="Refuse unless the caller has this id.")
    ] = None,
) -> ASGIApp:
    """Each message is one event as `/events` gives it, with its `seq` as the id. The stream ends
    after the match's last event. With `chat=1` it stays open, and a message named `chat` says that
    the chat has changed. With `ping=1` a message named `ping` comes at once and every 10 seconds.
    A reader that takes nothing for 15 seconds is dropped, and resumes by `Last-Event-ID`. A stream
    ends within three seconds of its token being revoked, or of its reader losing the right to
    watch. If they give up a seat or take one over, it ends at once with a message named `reseated`:
    their events are then numbered anew."""
    context, checked_at = context_of(request), time.monotonic()
    session = await optional_session(request, expected=player, cached=False)
    held = await context.matches.hold(match_id)
    await context.matches.catch_up(held.match)
    visitor = await visitor_at(context, held.match, session.player.id if session else None, invite)
    reader = Reader(
        player=visitor.player,
        invite=invite,
        in_club=visitor.in_club,
        token=session.token if session else None,
        checked_at=checked_at,
        address=client_address(request),
        after=after if last_event_id is None else last_event_id,
        wants_chat=chat,
        wants_ping=ping,
    )

    async def respond(_: Scope, receive: Receive, send: Send) -> None:
        with context.streams.opened(held, reader) as chunks:
            listening = asyncio.create_task(_end_on_disconnect(receive, reader))
            try:
                async with aclosing(chunks):
                    await _relay(chunks, send)
            finally:
                listening.cancel()

    return respond


async def _relay(chunks: AsyncIterator[bytes], send: Send) -> None:
    await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
    with suppress(TimeoutError):
        async for chunk in chunks:
            async with asyncio.timeout(STALL_SECONDS):
                await send({"type": "http.response.body", "body": chunk, "more_body": True})
        async with asyncio.timeout(STALL_SECONDS):
            await send({"type": "http.response.body", "body": b"", "more_body": False})


async def _end_on_disconnect(receive: Receive, reader: Reader) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    reader.end()


router: Final = Router("/", route_handlers=[follow], tags=["Playing"])
