"""The one channel of a table or a club, and what it has been told of each seat."""

from collections.abc import Iterable
from datetime import datetime
from typing import Final, Literal, NamedTuple, TypeAlias

from infra.database import Connection, Database
from infra.notice_channels import COLUMNS, Channel, channel_from

CallKind: TypeAlias = Literal["waiting", "reminder", "nudge"]

_OWNED: Final = "(match_id = %(match)s or club_id = %(club)s)"
SERVING: Final = """
    select id from notice_channels where match_id = {match} or club_id = {club}
    order by match_id is null limit 1"""
"""A table's own channel, or else its club's."""
_LOOK: Final = f"""
    insert into outbox (channel_id, match_id, kind, due_at)
    select channel.id, matches.id, 'look', %(due_at)s
    from matches, lateral ({SERVING.format(match="matches.id", club="matches.club")}) as channel
    where (matches.id = %(match)s or club = %(club)s) and status in ('open', 'playing')"""


class Owner(NamedTuple):
    """One of the two."""

    match: str | None = None
    club: str | None = None


class Call(NamedTuple):
    seat: int
    kind: CallKind
    occasion: str
    """A call is made once for each."""


async def of_owner(db: Database, owner: Owner) -> Channel | None:
    query = f"select {COLUMNS} from notice_channels where {_OWNED}"
    row = await db.fetch_one(query, owner._asdict())
    return None if row is None else channel_from(row)


async def serving(db: Database, match_id: str, club_id: str | None) -> str | None:
    row = await db.fetch_one(SERVING.format(match="%s", club="%s"), [match_id, club_id])
    return None if row is None else str(row[0])


async def put(connection: Connection, owner: Owner, channel: Channel) -> None:
    """In the place of any other. Under its new id, it has been told nothing."""
    await connection.execute("select pg_advisory_xact_lock(hashtext(%s))", [repr(owner)])
    await delete(connection, owner)
    await connection.execute(
        """insert into notice_channels
               (id, match_id, club_id, url, secret, language, kinds, origin, timezone)
           values (%s, %s, %s, %s, %s, %s, %s, %s, %s)""",
        [
            *(channel.id, *owner, channel.url, channel.secret),
            *(channel.language, channel.kinds, channel.origin, channel.timezone),
        ],
    )


async def delete(connection: Connection, owner: Owner) -> None:
    await connection.execute(f"delete from notice_channels where {_OWNED}", owner._asdict())


async def save_choices(connection: Connection, channel: Channel) -> None:
    await connection.execute(
        "update notice_channels set language = %s, kinds = %s, timezone = %s where id = %s",
        [channel.language, channel.kinds, channel.timezone, channel.id],
    )


async def queue_looks(connection: Connection, owner: Owner, due_at: datetime) -> None:
    """At each of the owner's unfinished tables, for the channel that now serves it."""
    await connection.execute(_LOOK, {**owner._asdict(), "due_at": due_at})


async def calls_made(db: Database, channel_id: str, match_id: str) -> dict[Call, datetime]:
    rows = await db.fetch_all(
        "select seat, kind, occasion, at from group_calls where channel_id = %s and match_id = %s",
        [channel_id, match_id],
    )
    return {Call(*call): at for *call, at in rows}


async def note_calls(
    db: Database, channel_id: str, match_id: str, calls: Iterable[Call], now: datetime
) -> None:
    seats, kinds, occasions = map(list, zip(*calls, strict=True))
    await db.execute(
        """insert into group_calls (channel_id, match_id, seat, kind, occasion, at)
           select id, %s, seat, kind, occasion, %s
           from (select id from notice_channels where id = %s for key share) as channel,
               unnest(%s::integer[], %s::text[], %s::text[]) as call (seat, kind, occasion)
           on conflict (channel_id, match_id, seat, kind) do update
           set occasion = excluded.occasion, at = excluded.at""",
        [match_id, now, channel_id, seats, kinds, occasions],
    )


async def forget_table(db: Database, match_id: str) -> None:
    """Once it is over, nobody needs its channel's secret kept."""
    await db.execute("delete from notice_channels where match_id = %s", [match_id])
    await db.execute("delete from group_calls where match_id = %s", [match_id])
