"""Notices that wait to be sent. The event store writes them, together with their events."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Final, Literal

from msgspec import Struct

from infra.database import Database
from infra.notice_channels import NoticeKind

# A reminder has no grace: on a short clock, the time would run out meanwhile.
_CLAIM: Final = """
    with due as (
        select id from outbox
        where due_at <= %(now)s
            and (due_at <= %(now)s - %(grace)s or since is not null or kind = 'reminder')
        order by due_at limit %(limit)s for update skip locked)
    update outbox set due_at = %(until)s, since = coalesce(since, due_at), resting = null
    from due where outbox.id = due.id
    returning outbox.id, channel_id, match_id, kind, prompt_id, deadline, since, attempts"""

# A locked head may be taking an append that cannot see the gain, so its channel stays due.
_CATCH_UP: Final = """
    with channel as (
        select id, player_id, gained from notice_channels where gained_at <= %(now)s - %(grace)s
        order by gained_at limit %(limit)s for no key update skip locked),
    seat as (select channel.*, match_id from channel join match_players using (player_id)),
    head as (
        select id as match_id, waiting from matches
        where id = any (array(select match_id from seat)) for share skip locked),
    owed as (
        select seat.id as channel_id, match_id, kind, prompt as prompt_id,
               to_timestamp((timer ->> 'deadline')::bigint / 1000.0) as deadline
        from seat join head using (match_id), unnest(gained) as kind,
            json_to_recordset(waiting) as move (player text, prompt text, timer json)
        where player = player_id and (kind = 'waiting' or kind = 'reminder' and timer is not null)
        except
        select channel_id, match_id, kind, prompt_id, deadline from outbox
        where channel_id = any (array(select id from channel))),
    queued as (
        insert into outbox (channel_id, match_id, kind, prompt_id, deadline, due_at, since)
        select *, %(now)s, 'epoch' from owed)
    update notice_channels set gained = '{}', gained_at = null
    where id = any (array(
        select id from channel
        except select id from seat where match_id not in (select match_id from head)))"""

_RESERVE: Final = """
    with forgotten as (
        delete from notices_sent
        where channel_id = %(channel)s and match_id <> %(match)s and match_id not in (
            select match_id from match_players where player_id = %(player)s))
    insert into notices_sent as sent (channel_id, match_id, kind, prompt_id, outbox_id, at)
    select id, %(match)s, %(kind)s, %(prompt)s, %(row)s, %(now)s
    from notice_channels where id = %(channel)s for key share
    on conflict (channel_id, match_id, kind) do update
    set prompt_id = excluded.prompt_id, outbox_id = excluded.outbox_id, at = excluded.at
    where sent.outbox_id = excluded.outbox_id or sent.prompt_id <> excluded.prompt_id
        or sent.at < %(since)s"""


class Pending(Struct, frozen=True):
    id: int
    channel_id: str
    match_id: str
    kind: NoticeKind | Literal["nudge", "look"]
    """A `look` is a group's: it stands for whatever calls are due at the table."""
    prompt_id: str | None
    deadline: datetime | None
    since: datetime
    """When it first fell due."""
    attempts: int
    """How many have failed."""


async def claim(
    db: Database, now: datetime, until: datetime, limit: int, grace: timedelta = timedelta()
) -> list[Pending]:
    """Hides the rows from other workers, for no longer than `until` in case this one dies. A new
    row is left alone for `grace`."""
    rows = await db.fetch_all(_CLAIM, {"now": now, "until": until, "limit": limit, "grace": grace})
    return [Pending(*row) for row in rows]


async def catch_up(db: Database, now: datetime, limit: int, grace: timedelta) -> None:
    """Queues the kinds that channels have gained, for the moves that already wait.

    It is not done with the gain itself: an append that crossed it would see no channel, and the
    gain no move. After `grace`, such an append has committed, or holds its match's head.
    """
    await db.execute(_CATCH_UP, {"now": now, "limit": limit, "grace": grace})


async def reserve(
    db: Database, pending: Pending, player_id: str, *, since: datetime, now: datetime
) -> bool:
    """False if another row has told the channel the same of this prompt at `since` or later."""
    given = {
        "row": pending.id,
        "channel": pending.channel_id,
        "match": pending.match_id,
        "kind": pending.kind,
        "prompt": pending.prompt_id,
        "player": player_id,
        "since": since,
        "now": now,
    }
    return bool(await db.execute(_RESERVE, given))


async def has_newer_look(db: Database, look: Pending) -> bool:
    query = """select from outbox
               where kind = 'look' and match_id = %s and channel_id = %s and id > %s limit 1"""
    return bool(await db.execute(query, [look.match_id, look.channel_id, look.id]))


async def postpone(
    db: Database, pending: Pending, due_at: datetime, resting: Sequence[str] = ()
) -> None:
    """`resting` are the players whose rest it waits out."""
    await db.execute(
        "update outbox set due_at = %s, attempts = %s, resting = %s where id = %s",
        [due_at, pending.attempts, list(resting) or None, pending.id],
    )


async def wake(db: Database, player_id: str, now: datetime) -> None:
    """For a player whose rest has changed: what waited for its end is looked at again."""
    query = "update outbox set due_at = %s, resting = null where resting @> array[%s]"
    await db.execute(query, [now, player_id])


async def drop_held_news(db: Database, player_id: str, match_id: str) -> None:
    """For a player who has opened the table during their rest."""
    query = """delete from outbox
               where resting @> array[%s] and match_id = %s and kind in ('started', 'ended')"""
    await db.execute(query, [player_id, match_id])


async def remove(db: Database, pending: Pending) -> None:
    await db.execute("delete from outbox where id = %s", [pending.id])
