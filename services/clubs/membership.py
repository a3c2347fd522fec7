"""Making a club, joining it, running it and leaving it."""

import hmac
from typing import Final

from domain.kernel.causes import because
from infra import clubs, seasons
from infra.clubs import Club
from infra.database import Connection
from infra.players import Player, lock_account
from services.clubs.access import (
    admit_reader,
    changing,
    clean_title,
    new_id,
    require_member,
    require_organiser,
)
from services.clubs.shapes import (
    MAX_MEMBERS,
    ClubInvitation,
    ClubMember,
    ClubPreview,
    ClubView,
    ListedClub,
    ListedSeason,
)
from services.context import Context
from services.errors import Conflict, Forbidden, NotFound

MAX_CLUBS: Final = 20


async def create(context: Context, player: Player, name: str, key: str | None) -> ClubInvitation:
    name = clean_title(name)
    club_id = new_id(player, key, name)
    async with changing(context, player, club_id) as (connection, _):
        await lock_account(connection, player.id)
        if await clubs.find(connection, club_id) is None:
            await clubs.insert(connection, club_id, name, context.now())
            await _add(context, connection, club_id, player, organiser=True)
        return ClubInvitation(club_id, (await _view(connection, player, club_id)).invite)


async def mine(context: Context, player: Player) -> list[ListedClub]:
    return [ListedClub(*club) for club in await clubs.of_player(context.db, player.id)]


async def read(context: Context, player: Player, club_id: str) -> ClubView:
    await admit_reader(context, player, club_id)
    async with context.db.transaction() as connection:
        # A ban knows nothing of clubs, so it is the next visitor who finds one left unled.
        if not any(x.organiser and not x.banned for x in await clubs.members(connection, club_id)):
            await clubs.lock(connection, club_id)
            await _keep_an_organiser(connection, club_id)
        return await _view(connection, player, club_id)


async def preview(context: Context, club_id: str, invite: str) -> ClubPreview:
    async with context.db.connection() as connection:
        club = await _invited_to(connection, club_id, invite)
        members = await clubs.members(connection, club_id)
    return ClubPreview(club.name, club.members, [x.name for x in members if x.organiser])


async def join(context: Context, player: Player, club_id: str, invite: str) -> ClubView:
    """Joining again changes nothing."""
    async with changing(context, player, club_id) as (connection, standing):
        if standing is None:
            if (await _invited_to(connection, club_id, invite)).members >= MAX_MEMBERS:
                raise Conflict("club_refused", because("club_full", n=MAX_MEMBERS))
            await lock_account(connection, player.id)
            await _add(context, connection, club_id, player, organiser=False)
            await seasons.enter_newcomer(connection, club_id, player.id)
        return await _view(connection, player, club_id)


async def rename(context: Context, player: Player, club_id: str, name: str) -> ClubView:
    async with changing(context, player, club_id) as (connection, standing):
        require_organiser(standing)
        await clubs.rename(connection, club_id, clean_title(name))
        return await _view(connection, player, club_id)


async def replace_invite(context: Context, player: Player, club_id: str) -> ClubInvitation:
    async with changing(context, player, club_id) as (connection, standing):
        require_organiser(standing)
        await clubs.replace_invite(connection, club_id)
        return ClubInvitation(club_id, (await _view(connection, player, club_id)).invite)


async def set_organiser(
    context: Context, player: Player, club_id: str, member_id: str, *, organiser: bool
) -> ClubView:
    async with changing(context, player, club_id) as (connection, standing):
        require_organiser(standing)
        await _require_listed(connection, club_id, member_id)
        await clubs.set_organiser(connection, club_id, member_id, organiser=organiser)
        if not any(x.organiser and not x.banned for x in await clubs.members(connection, club_id)):
            raise Conflict("club_refused", because("last_organiser"))
        return await _view(connection, player, club_id)


async def leave(context: Context, player: Player, club_id: str) -> None:
    async with changing(context, player, club_id) as (connection, standing):
        require_member(standing)
        await _take_out(connection, club_id, player.id)


async def remove(context: Context, player: Player, club_id: str, member_id: str) -> None:
    """The invitation is replaced, since they have seen it."""
    if member_id == player.id:
        await leave(context, player, club_id)
        return
    async with changing(context, player, club_id) as (connection, standing):
        require_organiser(standing)
        await _require_listed(connection, club_id, member_id)
        await _take_out(connection, club_id, member_id)
        await clubs.replace_invite(connection, club_id)


async def leave_all(context: Context, player_id: str) -> None:
    """For an account that is being deleted."""
    for club in await clubs.of_player(context.db, player_id):
        async with context.db.transaction() as connection:
            await clubs.lock(connection, club.id)
            await _take_out(connection, club.id, player_id)


async def _add(
    context: Context, connection: Connection, club_id: str, player: Player, *, organiser: bool
) -> None:
    if await clubs.count_of_player(connection, player.id) >= MAX_CLUBS:
        raise Conflict("club_refused", because("too_many_clubs", n=MAX_CLUBS))
    await clubs.add_member(connection, club_id, player.id, context.now(), organiser=organiser)


async def _take_out(connection: Connection, club_id: str, player_id: str) -> None:
    await clubs.remove_member(connection, club_id, player_id)
    await seasons.withdraw_leaver(connection, club_id, player_id)
    await _keep_an_organiser(connection, club_id)


async def _keep_an_organiser(connection: Connection, club_id: str) -> None:
    """If none is left, the member of longest standing takes over. An empty club is deleted."""
    members = await clubs.members(connection, club_id)
    if not members:
        await clubs.delete(connection, club_id)
        return
    first = min(members, key=lambda member: (member.banned, not member.organiser))
    if not first.organiser:
        await clubs.set_organiser(connection, club_id, first.id, organiser=True)


async def _invited_to(connection: Connection, club_id: str, invite: str) -> Club:
    club, given = await clubs.find(connection, club_id), invite.strip().lower().encode()
    if club is None or not hmac.compare_digest(given, club.invite.encode()):
        raise Forbidden("wrong_club_invite", "this is not the club's present invitation")
    return club


async def _require_listed(connection: Connection, club_id: str, member_id: str) -> None:
    if await clubs.standing_in(connection, club_id, member_id) is None:
        raise NotFound("club_refused", because("no_such_club_member"))


async def _view(connection: Connection, player: Player, club_id: str) -> ClubView:
    club, members = await clubs.find(connection, club_id), await clubs.members(connection, club_id)
    standing = await clubs.standing_in(connection, club_id, player.id)
    require_member(standing)
    assert club is not None
    return ClubView(
        id=club.id,
        name=club.name,
        invite=club.invite,
        organiser=standing == "organiser",
        members=[ClubMember(x.id, x.name, x.organiser, x.joined_at) for x in members],
        seasons=[ListedSeason(*each) for each in await seasons.of_club(connection, club_id)],
    )
