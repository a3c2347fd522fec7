"""Deleting guests who never played.

It takes two steps, so that no request has to lock its caller: a guest is first shut out, and
deleted only once any request that was under way has ended. If that request sat them down, or left
anything else of theirs, they are let back in.
"""

from datetime import timedelta
from typing import Final

from infra.database import Database

IDLE_LIFE: Final = timedelta(days=30)
GRACE: Final = timedelta(minutes=1)
_BATCH: Final = 1000

_IDLE: Final = """
    not seated and password_hash is null and banned_at is null
    and not exists (select from imports where uploader = players.id)
    and not exists (select from club_members where player_id = players.id)
    and not exists (select from season_entrants where player_id = players.id)
    and not exists (select from chat_messages where player_id = players.id)
    and not exists (select from uploads where player_id = players.id)
    and not exists (select from notice_channels where player_id = players.id)"""
_LET_BACK_IN: Final = f"""
    update players set leaving_since = null where leaving_since is not null and not ({_IDLE})"""
_SHUT_OUT: Final = f"""
    update players set leaving_since = now() where id = any (array(
        select id from players where {_IDLE} and leaving_since is null and created_at < now() - %s
        limit {_BATCH} for no key update skip locked))"""
_DELETE: Final = f"""
    with gone as (
        select id from players where {_IDLE} and leaving_since <= now() - %s
        limit {_BATCH} for update skip locked),
    tokens as (delete from sessions where player_id in (select id from gone)),
    links as (delete from sign_in_links where player_id in (select id from gone))
    delete from players where id in (select id from gone)"""


async def delete_idle_guests(db: Database) -> None:
    await db.execute(_LET_BACK_IN)
    await db.execute(_DELETE, [GRACE])
    await db.execute(_SHUT_OUT, [IDLE_LIFE])
