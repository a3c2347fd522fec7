"""Who is calling: a Bearer token, or the browser's cookie with its CSRF token."""

import hmac
from typing import Any, Final

from litestar import Response

from infra.players import Player
from services.api.limits import AnyRequest
from services.api.state import context_of
from services.errors import Forbidden, Unauthenticated
from services.players.accounts import Session, authenticate

SESSION_COOKIE: Final = "shiguan_session"
CSRF_COOKIE: Final = "shiguan_csrf"
CSRF_HEADER: Final = "X-CSRF-Token"
_COOKIE_SECONDS: Final = 400 * 24 * 3600
"""The longest that browsers allow."""


async def require_caller(request: AnyRequest) -> Player:
    return (await require_session(request)).player


async def optional_caller(request: AnyRequest) -> Player | None:
    """A bad Bearer token is an error; a stale cookie is nobody, so that pages still open."""
    token = _token_of(request)
    if token is None:
        return None
    try:
        return await authenticate(context_of(request), token)
    except (Unauthenticated, Forbidden):
        if _bearer_token(request) is not None:
            raise
        return None


async def require_session(request: AnyRequest) -> Session:
    token = require_token(request)
    return Session(await authenticate(context_of(request), token), token)


def require_token(request: AnyRequest) -> str:
    token = _token_of(request)
    if token is None:
        raise Unauthenticated("unauthenticated", "sign in, and send Authorization: Bearer TOKEN")
    return token


def _token_of(request: AnyRequest) -> str | None:
    if (token := _bearer_token(request)) is not None:
        return token
    token = request.cookies.get(SESSION_COOKIE)
    if token and request.method not in ("GET", "HEAD"):
        given = request.headers.get(CSRF_HEADER, "")
        if not hmac.compare_digest(given.encode(), _csrf_token(token).encode()):
            raise Forbidden("bad_csrf_token", f"the {CSRF_HEADER} header is missing or wrong")
    return token or None


def _bearer_token(request: AnyRequest) -> str | None:
    # Other schemes are not ours: a proxy in front may ask for Basic.
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def _csrf_token(token: str) -> str:
    """Derived from the session, so that a cookie planted by another site cannot stand in."""
    return hmac.new(token.encode(), b"csrf", "sha256").hexdigest()


def wants_cookies(request: AnyRequest) -> bool:
    """Another site cannot send this header, so it cannot sign a browser in as someone else."""
    return request.headers.get("x-session") == "cookie"


def set_cookies(request: AnyRequest, response: Response[Any], token: str) -> None:
    # A Secure cookie would be dropped over plain HTTP on a LAN. Lax lets an invitation or a
    # notice open the table signed in.
    secure = request.scope["scheme"] == "https"
    for name, value in ((SESSION_COOKIE, token), (CSRF_COOKIE, _csrf_token(token))):
        response.set_cookie(
            name,
            value,
            max_age=_COOKIE_SECONDS,
            secure=secure,
            httponly=name == SESSION_COOKIE,
            samesite="lax",
        )


def clear_cookies(response: Response[Any]) -> None:
    response.delete_cookie(SESSION_COOKIE)
    response.delete_cookie(CSRF_COOKIE)
