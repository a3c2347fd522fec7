"""Deleting an account.

One transaction signs the player out, frees the name and erases their rows. Their tables and clubs
follow one by one. A worker later does it all again, in case that process died, or a request that
was under way has left something more.
"""

from datetime import datetime, timedelta
from functools import partial
from typing import Final

from domain.match import actions, lobby
from domain.match.deleted import DELETED_NAME
from domain.match.draft import Draft
from domain.match.events import Renamed
from infra import deletions, moderated_chat
from infra.database import Connection
from services import rates
from services.background import attempt
from services.clubs import leave_all
from services.context import Context
from services.errors import Conflict, Forbidden
from services.matches.changing import change
from services.players.accounts import Session, lock_own_account
from services.players.passwords import password_matches

SETTLING: Final = timedelta(seconds=15)
"""Longer than any process takes a token on trust, and then serves its request."""
_BATCH: Final = 20


async def delete_own_account(context: Context, session: Session, password: str | None) -> None:
    player_id = session.player.id
    await context.limiter.take(rates.ACCOUNT_CHANGES, player_id)
    async with context.db.connection() as connection:
        before = await lock_own_account(connection, session)
    if before.password_hash is not None:
        await context.limiter.take(rates.PASSWORD_TRIES, player_id)
        if not await password_matches(password or "", before.password_hash):
            raise Forbidden("wrong_password", "the password is missing or wrong")
    async with context.db.transaction() as connection:
        if await lock_own_account(connection, session) != before:
            raise Conflict("account_changed", "the account changed meanwhile: try again")
        chats = await begin(connection, player_id, context.now())
    context.sessions.clear()
    context.matches.recheck_deleted()
    for match_id in chats:
        context.wakeups.chat(match_id)
    await attempt("deletion", partial(_withdraw, context, player_id), player=player_id)


async def begin(connection: Connection, player_id: str, now: datetime) -> list[str]:
    """Returns the tables whose chat may have changed. Lock the account first."""
    await deletions.mark(connection, player_id, now)
    _, chats = await moderated_chat.delete_all_by(connection, player_id)
    await deletions.erase(connection, player_id)
    return chats


async def finish_deletions(context: Context) -> None:
    async def finish(player_id: str) -> None:
        async with context.db.transaction() as connection:
            await deletions.erase(connection, player_id)
        if await _withdraw(context, player_id):
            await deletions.settle(context.db, player_id)

    now = context.now()
    for player_id in await deletions.unsettled(context.db, now - SETTLING, now, _BATCH):
        await attempt("deletion", partial(finish, player_id), player=player_id)


async def _withdraw(context: Context, player_id: str) -> bool:
    """False if some table could not be changed. The clubs go first, so that no season seats them
    anew."""
    await leave_all(context, player_id)
    remaining = set(await deletions.unfinished_matches(context.db, player_id))

    async def leave(match_id: str) -> None:
        await change(context, match_id, partial(_give_up_place, player=player_id))
        remaining.remove(match_id)

    for match_id in sorted(remaining):
        await attempt("deletion", partial(leave, match_id), match=match_id)
    return not remaining


def _give_up_place(draft: Draft, player: str) -> None:
    room = draft.room
    place = room.place_of(player)
    if room.status == "playing" and place is not None:
        # This is what changes the name in lists and on open pages.
        if room.at(place).name != DELETED_NAME:
            draft.emit(Renamed(room.at(place).number, DELETED_NAME))
        actions.concede(draft, player)
    elif room.status == "open":
        has_others = any(each.player not in (None, player) for each in room.members)
        starts_by_itself = has_others and room.terms.starts_at is not None
        if room.terms.organiser == player and not starts_by_itself:
            lobby.cancel(draft, player)
        elif place is not None:
            lobby.leave(draft, player)
