"""Accounts: signing up, in and out, and one-time sign-in links."""

from datetime import datetime
from typing import Annotated, Final

import segno
from litestar import Response, Router, get, patch, post
from litestar.params import JSONBody
from msgspec import Meta, Struct

from domain.kernel.texts import Language
from infra.players import Player
from services import rates
from services.api import auth, cookies
from services.api.limits import AnyRequest, client_address
from services.api.state import context_of, public_origin
from services.players import accounts, browsers
from services.players.accounts import Session


class SignUp(Struct, frozen=True, forbid_unknown_fields=True):
    name: str | None = None
    """Leave it out to have one invented."""
    password: str | None = None
    """Leave it out to be a guest."""
    language: Language | None = None
    """Of the invented name."""
    signup_code: str | None = None
    """If the operator has set one."""
    browser_key: Annotated[str, Meta(pattern=r"^[0-9a-f]{64}$")] | None = None
    """32 random bytes in hex, as secret as the token. Sign-ups with the same key make one player.
    With `X-Session: cookie`, a browser that is signed in by now stays who it is."""


class Login(Struct, frozen=True):
    name: str
    password: str


class SignedIn(Struct, frozen=True):
    id: str
    name: str
    guest: bool
    token: str


class AccountChange(Struct, frozen=True, forbid_unknown_fields=True):
    name: str | None = None
    password: str | None = None
    current_password: str | None = None


class SignInLink(Struct, frozen=True):
    url: str
    code: str
    qr: str
    """The URL as a QR code: a data URI of an SVG image."""
    expires_at: datetime


class LinkCode(Struct, frozen=True):
    code: str


@post("/players", summary="Sign up")
async def sign_up(request: AnyRequest, data: JSONBody[SignUp]) -> Response[SignedIn]:
    """Without a password this makes a guest, who can set one later."""
    context = context_of(request)
    await context.limiter.take(rates.SIGN_UPS, client_address(request))
    if data.browser_key is None:
        accounts.check_signup_code(context, data.signup_code)
        session = await accounts.sign_up(context, data.name, data.password, data.language)
    else:
        tokens = await cookies.tokens_in(request) if cookies.are_wanted(request) else []
        session = await browsers.sign_up_once(
            context,
            data.browser_key,
            tokens[0] if tokens else None,
            name=data.name,
            password=data.password,
            language=data.language,
            signup_code=data.signup_code,
        )
    return await _signed_in(request, session)


@post("/login", summary="Log in", status_code=200)
async def log_in(request: AnyRequest, data: JSONBody[Login]) -> Response[SignedIn]:
    """Gives a new token. Earlier ones stay valid."""
    address = client_address(request)
    session = await accounts.log_in(context_of(request), data.name, data.password, address)
    return await _signed_in(request, session)


@post("/logout", summary="Log out", status_code=204)
async def log_out(request: AnyRequest) -> Response[None]:
    """Revokes the caller's token and clears the cookies."""
    token, response = await auth.require_token(request), Response(None)
    await cookies.sign_out(request, response)
    # A cookie under an earlier name would otherwise take over.
    tokens = [token] if auth.bearer_token(request) else await cookies.tokens_in(request)
    for each in tokens:
        await accounts.log_out(context_of(request), each)
    return response


@get("/me", summary="Who I am")
async def my_account(request: AnyRequest) -> Player:
    return await auth.require_caller(request)


@patch("/me", summary="Change my name or password")
async def change_account(request: AnyRequest, data: JSONBody[AccountChange]) -> Player:
    """Only a guest can change names, and their unfinished tables follow. Replacing a password
    needs `current_password`, and revokes every other token."""
    return await accounts.change_account(
        context_of(request),
        await auth.require_session(request),
        name=data.name,
        password=data.password,
        current_password=data.current_password,
    )


@post("/me/links", summary="Make a one-time sign-in link")
async def make_link(request: AnyRequest) -> SignInLink:
    """It signs the caller in on one other browser, within ten minutes. Opening it consumes
    nothing: the page asks first. The caller's earlier link stops working."""
    session = await auth.require_session(request)
    code, expires_at = await accounts.issue_link_code(context_of(request), session)
    # A browser keeps the fragment to itself, so the code reaches no proxy's log.
    url = f"{public_origin(request)}/login#link={code}"
    qr = segno.make_qr(url).svg_data_uri(light="#fff", scale=6)
    return SignInLink(url, code, qr, expires_at)


@post("/links/preview", summary="See whom a sign-in link is for", status_code=200)
async def preview_link(request: AnyRequest, data: JSONBody[LinkCode]) -> Player:
    """Leaves the link unused."""
    context = context_of(request)
    await context.limiter.take(rates.LOGINS, client_address(request))
    return await accounts.preview_link(context, data.code)


@post("/links/redeem", summary="Use a sign-in link", status_code=200)
async def redeem_link(request: AnyRequest, data: JSONBody[LinkCode]) -> Response[SignedIn]:
    context = context_of(request)
    await context.limiter.take(rates.LOGINS, client_address(request))
    return await _signed_in(request, await accounts.redeem_link(context, data.code))


async def _signed_in(request: AnyRequest, session: Session) -> Response[SignedIn]:
    player = session.player
    response = Response(SignedIn(player.id, player.name, player.guest, session.token))
    if cookies.are_wanted(request):
        await cookies.sign_in(request, response, session.token)
    return response


router: Final = Router(
    "/api",
    route_handlers=[
        sign_up,
        log_in,
        log_out,
        my_account,
        change_account,
        make_link,
        preview_link,
        redeem_link,
    ],
    tags=["Players"],
)
