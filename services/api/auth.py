"""Who is calling: a Bearer token, or the browser's cookie with its CSRF token."""

from typing import Final

from infra.players import Player
from services.api import cookies
from services.api.limits import AnyRequest
from services.api.state import context_of
from services.errors import Forbidden, Unauthenticated
from services.players.accounts import Session, authenticate

PLAYER_HEADER: Final = "X-Player"
"""Whom a page takes its visitor for, so that it neither acts as someone who has signed in since,
nor is shown a spectator's events as theirs."""


async def require_caller(request: AnyRequest) -> Player:
    return await authenticate(context_of(request), await require_token(request))


async def require_session(request: AnyRequest) -> Session:
    token = await require_token(request)
    return Session(await authenticate(context_of(request), token), token)


async def require_token(request: AnyRequest) -> str:
    if expected := request.headers.get(PLAYER_HEADER):
        await optional_session(request, expected=expected)
    token = bearer_token(request)
    if token is None and (token := await cookies.token_of(request)) is None:
        raise Unauthenticated("unauthenticated", "sign in, and send Authorization: Bearer TOKEN")
    return token


async def optional_caller(request: AnyRequest) -> Player | None:
    session = await optional_session(request, expected=request.headers.get(PLAYER_HEADER))
    return session.player if session else None


async def optional_session(
    request: AnyRequest, *, expected: str | None = None, cached: bool = True
) -> Session | None:
    """A bad Bearer token is an error; a stale cookie is nobody, so that pages still open."""
    context, session = context_of(request), None
    bearer = bearer_token(request)
    token = bearer if bearer is not None else await cookies.token_of(request)
    if token is not None:
        if not cached:
            context.sessions.forget(token)
        try:
            session = Session(await authenticate(context, token), token)
        except (Unauthenticated, Forbidden):
            if bearer is not None:
                raise
    if expected and (session is None or session.player.id != expected):
        raise Unauthenticated("signed_out", "you are no longer signed in as this player")
    return session


def bearer_token(request: AnyRequest) -> str | None:
    # Other schemes are not ours: a proxy in front may ask for Basic.
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None
