"""Web Push: a channel for each browser in which a player has turned it on."""

import secrets
from collections.abc import Collection
from contextlib import suppress
from typing import Final

from msgspec.structs import replace

from domain.kernel.causes import because
from domain.kernel.errors import BadInput
from domain.kernel.texts import Language
from infra import notice_channels, players, push_subscriptions
from infra.notice_channels import NOTICE_KINDS, Channel
from services import rates
from services.context import Context
from services.errors import Conflict, Unauthenticated
from services.notices import web_push
from services.players.accounts import Session
from services.players.zones import zone_named

MAX_SUBSCRIPTIONS: Final = 10


async def server_key(context: Context) -> str:
    return web_push.public_key(await push_subscriptions.server_secret(context.db))


async def subscribe(
    context: Context,
    session: Session,
    *,
    endpoint: str,
    browser_key: str,
    auth: str,
    language: Language,
    timezone: str | None,
    origin: str,
) -> Channel:
    """Repeating it keeps the channel, with its language and kinds."""
    player = session.player
    await context.limiter.take(rates.CHANNEL_CHANGES, player.id)
    web_push.checked_endpoint(endpoint, context.settings)
    web_push.check_keys(browser_key, auth)
    zone = None
    # A browser may name a zone that is newer than this server's list.
    with suppress(BadInput):
        zone = zone_named(timezone or "")
    async with context.db.transaction() as connection:
        await players.lock_account(connection, player.id)
        others = await notice_channels.channels_of(connection, player.id)
        channel = next((other for other in others if other.url == endpoint), None)
        if channel is None:
            if sum(other.is_push for other in others) >= MAX_SUBSCRIPTIONS:
                too_many = because("too_many_subscriptions", n=MAX_SUBSCRIPTIONS)
                raise Conflict("too_many_subscriptions", too_many)
            kinds = list(NOTICE_KINDS)
            channel = Channel(
                secrets.token_hex(8), player.id, endpoint, auth, language, kinds, origin
            )
            await notice_channels.insert(connection, channel, context.now())
        elif not channel.is_push:
            raise Conflict("channel_exists", "you already have a channel with this URL")
        channel = replace(channel, browser_key=browser_key, secret=auth, timezone=zone)
        await push_subscriptions.take_from_others(connection, channel)
        if not await push_subscriptions.bind(connection, channel, session.token):
            raise Unauthenticated("unauthenticated", "this session has ended: sign in again")
    return channel


async def follow_sign_in(context: Context, before: Collection[str], session: Session) -> None:
    """`before` are the tokens that the browser held until now."""
    if before:
        player_id = session.player.id
        await push_subscriptions.follow_sign_in(context.db, before, player_id, session.token)
