"""Accounts: signing up, in and out, and one-time sign-in links."""

from datetime import datetime
from typing import Annotated, Final

import segno
from litestar import Response, Router, delete, get, patch, post
from litestar.params import JSONBody
from msgspec import UNSET, Meta, Struct, UnsetType

from domain.kernel.texts import Language
from infra import rest as stored_rest
from infra.players import Player
from services import rates
from services.api import auth, cookies, own_data
from services.api.limits import AnyRequest, client_address
from services.api.state import context_of, public_origin
from services.notices.subscriptions import follow_sign_in
from services.players import accounts, browsers, rest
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
    timezone: Annotated[str, Meta(max_length=100)] | None = None
    """The device's. One that the server does not know is passed over."""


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
    timezone: str | UnsetType | None = UNSET
    """An IANA name, such as `Asia/Shanghai`. Without one, quiet hours are in UTC."""
    quiet_hours: rest.QuietHours | UnsetType | None = UNSET
    """At most 12 hours. Null removes them."""


class Me(Struct, frozen=True):
    id: str
    name: str
    guest: bool
    timezone: str | None
    quiet_hours: rest.QuietHours | None
    vacation: rest.Vacation


class VacationWish(Struct, frozen=True, forbid_unknown_fields=True):
    days: int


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
    if data.timezone is not None:
        await rest.assume_zone(context, session.player.id, data.timezone)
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
async def my_account(request: AnyRequest) -> Me:
    return await _me(request, await auth.require_caller(request))


@patch("/me", summary="Change my name, password, time zone or quiet hours")
async def change_account(request: AnyRequest, data: JSONBody[AccountChange]) -> Me:
    """Only a guest can change names, and their unfinished tables follow. Replacing a password
    needs `current_password`, and revokes every other token. New quiet hours move no clock that is
    running."""
    context, session = context_of(request), await auth.require_session(request)
    hours = rest.checked_change(data.timezone, data.quiet_hours)
    player = await accounts.change_account(
        context,
        session,
        name=data.name,
        password=data.password,
        current_password=data.current_password,
    )
    await rest.change_hours(context, player.id, hours)
    return await _me(request, player)


@post("/me/vacation", summary="Begin a vacation", status_code=200)
async def begin_vacation(request: AnyRequest, data: JSONBody[VacationWish]) -> Me:
    """The caller's notices wait, and their slow clocks stand still for as long as each table's
    `vacation_days` allow."""
    caller = await auth.require_caller(request)
    await rest.begin_vacation(context_of(request), caller.id, data.days)
    return await _me(request, caller)


@delete("/me/vacation", summary="End my vacation", status_code=200)
async def end_vacation(request: AnyRequest) -> Me:
    """The days that have not begun return to the bank."""
    caller = await auth.require_caller(request)
    await rest.end_vacation(context_of(request), caller.id)
    return await _me(request, caller)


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


async def _me(request: AnyRequest, player: Player) -> Me:
    context = context_of(request)
    own = await stored_rest.of_player(context.db, player.id)
    hours, vacation = rest.quiet_hours_of(own), rest.vacation_of(own, context.now())
    return Me(player.id, player.name, player.guest, own.timezone, hours, vacation)


async def _signed_in(request: AnyRequest, session: Session) -> Response[SignedIn]:
    player = session.player
    response = Response(SignedIn(player.id, player.name, player.guest, session.token))
    if cookies.are_wanted(request):
        await follow_sign_in(context_of(request), await cookies.tokens_in(request), session)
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
        begin_vacation,
        end_vacation,
        own_data.export_data,
        own_data.delete_account,
        make_link,
        preview_link,
        redeem_link,
    ],
    tags=["Players"],
)
