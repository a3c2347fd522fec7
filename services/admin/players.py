"""Looking players up, and what an admin does to their accounts."""

import secrets
from typing import Final

from msgspec import Struct

from infra import directory, moderated_chat, players, sessions
from infra.database import Connection, Database
from infra.directory import ListedPlayer
from infra.moderated_chat import Said
from projections.cursors import cursor_after, place_of
from services.admin.acting import PAGE_SIZE, Admin
from services.errors import Forbidden, NotFound
from services.players import deletion
from services.players.passwords import hash_password

SHOWN_MESSAGES: Final = 50


class PlayerPage(Struct, frozen=True):
    players: list[ListedPlayer]
    next: str | None
    """The `cursor` of the next page; null on the last."""


class PlayerFile(Struct, frozen=True):
    player: ListedPlayer
    chat: list[Said]
    """Their latest to whole tables, without what they said to a partner or as a spectator."""


async def player_page(db: Database, part: str, banned: bool, cursor: str | None) -> PlayerPage:
    """For the lane, since a search may read every name."""
    before = place_of(cursor) if cursor else None
    found = await directory.search(db, part, banned, before, PAGE_SIZE + 1)
    if len(found) <= PAGE_SIZE:
        return PlayerPage(found, None)
    last = found[PAGE_SIZE - 1]
    return PlayerPage(found[:PAGE_SIZE], cursor_after(last.created_at, last.id))


async def player_file(admin: Admin, player_id: str) -> PlayerFile:
    player = known(await directory.find(admin.db, player_id))
    chat = await moderated_chat.said_at_tables(admin.db, player_id, SHOWN_MESSAGES)
    return PlayerFile(player, chat)


async def set_banned(admin: Admin, player_id: str, *, banned: bool) -> None:
    async with admin.db.transaction() as connection:
        if (await _lock_in_reach(admin, connection, player_id)).banned != banned:
            await players.set_banned(connection, player_id, banned=banned)
            await admin.log(connection, "ban" if banned else "unban", player_id)


async def reset_password(admin: Admin, player_id: str, chosen: str | None = None) -> str:
    """Returns the new password, which is kept nowhere, and signs the player out everywhere."""
    password = secrets.token_hex(8) if chosen is None else chosen
    password_hash = await hash_password(password)
    async with admin.db.transaction() as connection:
        await _lock_in_reach(admin, connection, player_id)
        await players.set_password_hash(connection, player_id, password_hash)
        await sessions.close_sessions(connection, player_id)
        await admin.log(connection, "reset_password", player_id)
    return password


async def set_admin(admin: Admin, player_id: str, *, is_admin: bool) -> None:
    assert admin.id is None, "admins are named at the command line alone"
    async with admin.db.transaction() as connection:
        player = known(await directory.lock(connection, player_id))
        if is_admin and player.guest:
            raise Forbidden("not_admin", f"{player.name} is a guest: an admin needs a password")
        if player.admin != is_admin:
            await players.set_admin(connection, player_id, is_admin=is_admin)
            await admin.log(connection, "add_admin" if is_admin else "remove_admin", player_id)


async def delete_account(admin: Admin, player_id: str) -> None:
    """A worker does the rest."""
    async with admin.db.transaction() as connection:
        await _lock_in_reach(admin, connection, player_id)
        chats = await deletion.begin(connection, player_id, admin.now())
        await admin.log(connection, "delete_account", player_id)
    for match_id in chats:
        admin.chat_changed(match_id)


def known(player: ListedPlayer | None) -> ListedPlayer:
    if player is None:
        raise NotFound("unknown_player", "there is no player with this id")
    return player


async def _lock_in_reach(admin: Admin, connection: Connection, player_id: str) -> ListedPlayer:
    player = known(await directory.lock(connection, player_id))
    if player.admin and admin.id is not None:
        raise Forbidden("is_admin", "only the command line can do this to an admin")
    return player
