"""One player for a browser, however many of its tabs sign up, and even at the same moment."""

import hmac

from domain.kernel.texts import Language
from services.context import Context
from services.players import accounts
from services.players.accounts import AlreadyOpen, Session


async def sign_up_once(
    context: Context,
    browser_key: str,
    cookie: str | None,
    *,
    name: str | None,
    password: str | None,
    language: Language | None,
    signup_code: str | None,
) -> Session:
    """`cookie` is the token that came with the request, if another tab has signed in by now."""
    if cookie and (account := await context.sessions.account(cookie)) and not account.banned:
        earlier = Session(account.player, cookie)
    else:
        accounts.check_signup_code(context, signup_code)
        # Twins get the same token, so it does not matter whose cookies arrive last.
        token = hmac.new(browser_key.encode(), b"session", "sha256").hexdigest()
        try:
            return await accounts.sign_up(context, name, password, language, token)
        except AlreadyOpen:
            earlier = Session(await accounts.authenticate(context, token), token)
    if name is None and password is None:
        return earlier
    if earlier.player.guest:
        # The guest may hold seats by now, and would lose them to a second account.
        player = await accounts.change_account(
            context, earlier, name=name, password=password, current_password=None
        )
        return Session(player, earlier.token)
    accounts.check_signup_code(context, signup_code)
    return await accounts.sign_up(context, name, password, language)
