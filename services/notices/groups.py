"""Setting the one group-chat channel of a table or a club."""

import secrets
from collections.abc import Collection
from typing import NamedTuple

from msgspec.structs import replace

from domain.kernel.causes import Cause
from domain.kernel.texts import Language
from domain.match.match import Match
from infra import clubs, group_channels, rest
from infra.group_channels import Owner
from infra.notice_channels import Channel, NoticeKind
from infra.players import Player
from services import rates
from services.clubs.access import require_organiser
from services.context import Context
from services.errors import Conflict, Forbidden, NotFound
from services.notices.channels import in_order, secret_for, send_trial
from services.players.zones import zone_named


class GroupSetting(NamedTuple):
    channel: Channel | None
    club_has_one: bool


async def is_in_charge(context: Context, player: Player, match: Match) -> bool:
    """As its host, or as an organiser of its club."""
    room = match.room
    return player.id == room.hosted_by or (
        room.terms.club is not None
        and await clubs.standing(context.db, room.terms.club, player.id) == "organiser"
    )


async def setting_of(context: Context, player: Player, owner: Owner) -> GroupSetting:
    match = await _admit(context, player, owner)
    club = match.room.terms.club if match else None
    inherited = await group_channels.of_owner(context.db, Owner(club=club)) if club else None
    return GroupSetting(await group_channels.of_owner(context.db, owner), inherited is not None)


async def set_channel(
    context: Context,
    player: Player,
    owner: Owner,
    *,
    url: str,
    language: Language,
    kinds: Collection[NoticeKind],
    timezone: str | None,
    origin: str,
) -> Channel:
    await context.limiter.take(rates.CHANNEL_CHANGES, player.id)
    match = await _admit(context, player, owner)
    if match is not None and match.is_over:
        raise Conflict("match_over", "this match is over")
    url, own_zone = url.strip(), (await rest.of_player(context.db, player.id)).timezone
    channel = Channel(
        *(secrets.token_hex(8), None, url, await secret_for(context, url)),
        language=language,
        kinds=in_order(kinds),
        origin=origin,
        match_id=owner.match,
        club_id=owner.club,
        timezone=(own_zone or "UTC") if timezone is None else zone_named(timezone),
    )
    async with context.db.transaction() as connection:
        await group_channels.put(connection, owner, channel)
        await group_channels.queue_looks(connection, owner, context.now())
    return channel


async def change_channel(
    context: Context,
    player: Player,
    owner: Owner,
    language: Language | None,
    kinds: Collection[NoticeKind] | None,
    timezone: str | None,
) -> Channel:
    await context.limiter.take(rates.CHANNEL_CHANGES, player.id)
    before = await _channel_of(context, player, owner)
    channel = replace(
        before,
        language=language or before.language,
        kinds=before.kinds if kinds is None else in_order(kinds),
        timezone=before.timezone if timezone is None else zone_named(timezone),
    )
    async with context.db.transaction() as connection:
        await group_channels.save_choices(connection, channel)
        if channel.kinds != before.kinds:
            await group_channels.queue_looks(connection, owner, context.now())
    return channel


async def remove_channel(context: Context, player: Player, owner: Owner) -> None:
    await context.limiter.take(rates.CHANNEL_CHANGES, player.id)
    await _channel_of(context, player, owner)
    async with context.db.transaction() as connection:
        await group_channels.delete(connection, owner)
        if owner.match is not None:
            await group_channels.queue_looks(connection, owner, context.now())


async def try_channel(context: Context, player: Player, owner: Owner, origin: str) -> Cause | None:
    return await send_trial(context, player, await _channel_of(context, player, owner), origin)


async def _channel_of(context: Context, player: Player, owner: Owner) -> Channel:
    await _admit(context, player, owner)
    if (channel := await group_channels.of_owner(context.db, owner)) is None:
        raise NotFound("unknown_channel", "no group channel is set here")
    return channel


async def _admit(context: Context, player: Player, owner: Owner) -> Match | None:
    """Returns the table, if the owner is one."""
    if owner.match is None:
        require_organiser(await clubs.standing(context.db, owner.club or "", player.id))
        return None
    match = await context.matches.load(owner.match)
    if not await is_in_charge(context, player, match):
        raise Forbidden("not_host", "only the host can do this")
    return match
