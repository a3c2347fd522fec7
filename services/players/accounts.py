"""Signing up, signing in and changing one's account."""

import hmac
from datetime import datetime, timedelta
from itertools import count
from typing import Final

from msgspec import Struct

from domain.kernel.texts import Language
from infra import players, sessions
from infra.database import Connection
from infra.players import Account, NameTaken, Player
from services import rates
from services.context import Context
from services.errors import Conflict, Forbidden, Invalid, NotFound, Unauthenticated
from services.matches.renaming import rename_everywhere
from services.players.names import clean_name, invent_name
from services.players.passwords import hash_password, password_matches

LINK_LIFE: Final = timedelta(minutes=10)


class Session(Struct, frozen=True):
    player: Player
    token: str


class AlreadyOpen(Exception):
    """A session has the token that a sign-up was to get."""


async def authenticate(context: Context, token: str) -> Player:
    account = await context.sessions.account(token)
    if account is None:
        raise _revoked()
    return _admit(account)


async def lock_own_account(connection: Connection, session: Session) -> Account:
    """A token that was just revoked may still be cached, and must not win itself a new way in."""
    account = await players.lock_account(connection, session.player.id)
    if not await sessions.is_open(connection, session.token):
        raise _revoked()
    _admit(account)
    return account


def check_signup_code(context: Context, code: str | None) -> None:
    expected = context.settings.signup_code
    if expected and not code:
        raise Forbidden("signup_code_required", "signing up here needs a code from the operator")
    if expected and code and not hmac.compare_digest(code.strip().encode(), expected.encode()):
        raise Forbidden("wrong_signup_code", "this sign-up code is wrong")


async def sign_up(
    context: Context,
    name: str | None,
    password: str | None,
    language: Language | None,
    token: str | None = None,
) -> Session:
    """Without a name, one is invented in `language`."""
    name = clean_name(name) if name is not None else None
    password_hash = await hash_password(password) if password is not None else None
    async with context.db.transaction() as connection:
        if token is not None and not await sessions.reserve(connection, token):
            raise AlreadyOpen
        if name is not None:
            try:
                player = await players.insert(connection, name, password_hash)
            except NameTaken:
                raise _name_taken(name) from None
        elif language is not None:
            player = await _insert_unnamed(connection, language, password_hash)
        else:
            raise Invalid("bad_name", "give a name, or a language in which to invent one")
        return Session(player, await sessions.open_session(connection, player.id, token))


async def _insert_unnamed(
    connection: Connection, language: Language, password_hash: str | None
) -> Player:
    digits = count(2)
    while True:
        try:
            name = invent_name(language, next(digits))
            return await players.insert(connection, name, password_hash)
        except NameTaken:
            continue


async def log_in(context: Context, name: str, password: str, address: str) -> Session:
    wrong = Unauthenticated("wrong_login", "the name or the password is wrong")
    await context.limiter.take(rates.LOGINS, address)
    account = await players.find_account(context.db, name)
    if account is None or account.password_hash is None:
        raise wrong
    # Counted per address as well, so that a stranger cannot lock the owner out.
    await context.limiter.take(rates.PASSWORD_TRIES, f"{account.player.id}@{address}")
    if not await password_matches(password, account.password_hash):
        raise wrong
    async with context.db.transaction() as connection:
        # The password may have changed while it was being checked.
        current = await players.lock_account(connection, account.player.id)
        if current.password_hash != account.password_hash:
            raise wrong
        return Session(_admit(current), await sessions.open_session(connection, current.player.id))


async def log_out(context: Context, token: str) -> None:
    await sessions.close_session(context.db, token)
    context.sessions.clear()


async def change_account(
    context: Context,
    session: Session,
    *,
    name: str | None,
    password: str | None,
    current_password: str | None,
) -> Player:
    """A guest may take a name and a password. A new password signs out every other session."""
    player_id = session.player.id
    await context.limiter.take(rates.ACCOUNT_CHANGES, player_id)
    async with context.db.connection() as connection:
        before = await lock_own_account(connection, session)
    name = clean_name(name) if name is not None else before.player.name
    if before.password_hash is not None:
        if name != before.player.name:
            raise Forbidden("name_fixed", "only a guest can change names")
        if password is not None and not await password_matches(
            current_password or "", before.password_hash
        ):
            raise Forbidden("wrong_password", "current_password is missing or wrong")
    password_hash = await hash_password(password) if password is not None else None

    # No connection is held while hashing, so the account is checked again.
    async with context.db.transaction() as connection:
        if await lock_own_account(connection, session) != before:
            raise Conflict("account_changed", "the account changed meanwhile: try again")
        try:
            await players.rename(connection, player_id, name)
        except NameTaken:
            raise _name_taken(name) from None
        if password_hash is not None:
            await players.set_password_hash(connection, player_id, password_hash)
            if not before.player.guest:
                await sessions.close_sessions(connection, player_id, but=session.token)
    context.sessions.clear()
    await rename_everywhere(context, player_id, name)
    return Player(player_id, name, guest=before.player.guest and password is None)


async def issue_link_code(context: Context, session: Session) -> tuple[str, datetime]:
    await context.limiter.take(rates.ACCOUNT_CHANGES, session.player.id)
    now = context.now()
    expires_at = now + LINK_LIFE
    async with context.db.transaction() as connection:
        await lock_own_account(connection, session)
        return await sessions.issue_code(connection, session.player.id, now, expires_at), expires_at


async def preview_link(context: Context, code: str) -> Player:
    return _link_owner(await sessions.peek_code(context.db, code, context.now()))


async def redeem_link(context: Context, code: str) -> Session:
    owner = await preview_link(context, code)
    async with context.db.transaction() as connection:
        # A change of password that runs meanwhile would not see the new session.
        await players.lock_account(connection, owner.id)
        player = _link_owner(await sessions.spend_code(connection, code, context.now()))
        return Session(player, await sessions.open_session(connection, player.id))


def _link_owner(account: Account | None) -> Player:
    if account is None:
        raise NotFound("link_expired", "this sign-in link was used already or has expired")
    return _admit(account)


def _admit(account: Account) -> Player:
    if account.banned:
        raise Forbidden("banned", "the operator has banned this player")
    return account.player


def _revoked() -> Unauthenticated:
    return Unauthenticated("unauthenticated", "this token is unknown or was revoked")


def _name_taken(name: str) -> Conflict:
    return Conflict("name_taken", f"the name {name!r} is taken")
