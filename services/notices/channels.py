"""A player's own notice channels."""

import secrets
from base64 import b64encode
from collections.abc import Collection
from typing import Final

from domain.kernel.causes import Cause
from domain.kernel.texts import Language
from infra import notice_channels, players
from infra.notice_channels import NOTICE_KINDS, Channel, NoticeKind
from infra.players import Player
from services import rates
from services.context import Context
from services.errors import Conflict, NotFound
from services.notices.destinations import Webhook
from services.notices.messages import trial_notice
from services.notices.sending import SECRET_PREFIX, checked_destination, send

MAX_CHANNELS: Final = 5


async def list_channels(context: Context, player: Player) -> list[Channel]:
    async with context.db.connection() as connection:
        return await notice_channels.channels_of(connection, player.id)


async def add_channel(
    context: Context,
    player: Player,
    *,
    url: str,
    language: Language,
    kinds: Collection[NoticeKind],
    origin: str,
) -> Channel:
    await context.limiter.take(rates.CHANNEL_CHANGES, player.id)
    url = url.strip()
    secret = await secret_for(context, url)
    channel = Channel(
        secrets.token_hex(8), player.id, url, secret, language, in_order(kinds), origin
    )
    async with context.db.transaction() as connection:
        await players.lock_account(connection, player.id)
        others = await notice_channels.channels_of(connection, player.id)
        if any(other.url == url for other in others):
            raise Conflict("channel_exists", "you already have a channel with this URL")
        if sum(not other.is_push for other in others) >= MAX_CHANNELS:
            raise Conflict("too_many_channels", f"a player has at most {MAX_CHANNELS} channels")
        await notice_channels.insert(connection, channel, context.now())
    return channel


async def secret_for(context: Context, url: str) -> str | None:
    """A new signing key, if it is a webhook's. Raises a `Refusal` for a URL that cannot be used."""
    is_webhook = isinstance(await checked_destination(context, url), Webhook)
    return SECRET_PREFIX + b64encode(secrets.token_bytes(32)).decode() if is_webhook else None


async def change_channel(
    context: Context,
    player: Player,
    channel_id: str,
    language: Language | None,
    kinds: Collection[NoticeKind] | None,
) -> Channel:
    await context.limiter.take(rates.CHANNEL_CHANGES, player.id)
    channel = await _own_channel(context, player, channel_id)
    chosen = None if kinds is None else in_order(kinds)
    changed = await notice_channels.save_choices(
        context.db, channel.id, language, chosen, context.now()
    )
    if changed is None:
        raise _unknown_channel()
    return changed


async def remove_channel(context: Context, player: Player, channel_id: str) -> None:
    await notice_channels.delete(context.db, (await _own_channel(context, player, channel_id)).id)


async def try_channel(
    context: Context, player: Player, channel_id: str, origin: str
) -> Cause | None:
    channel = await _own_channel(context, player, channel_id)
    return await send_trial(context, player, channel, origin)


async def send_trial(
    context: Context, player: Player, channel: Channel, origin: str
) -> Cause | None:
    """Sends at once, past the outbox, so that the player sees why it fails if it does."""
    await context.limiter.take(rates.TEST_NOTICES, player.id)
    notice = trial_notice(f"test-{secrets.token_hex(8)}", channel.language, origin)
    return await send(context, channel, notice)


async def _own_channel(context: Context, player: Player, channel_id: str) -> Channel:
    channel = await notice_channels.find(context.db, channel_id)
    if channel is None or channel.player_id != player.id:
        raise _unknown_channel()
    return channel


def _unknown_channel() -> NotFound:
    return NotFound("unknown_channel", "you have no such notice channel")


def in_order(kinds: Collection[NoticeKind]) -> list[NoticeKind]:
    return [kind for kind in NOTICE_KINDS if kind in kinds]
