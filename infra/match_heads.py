"""Questions that the matches' head rows answer, without reading any log."""

from collections.abc import Mapping
from datetime import datetime
from typing import Final, NamedTuple

import msgspec

from domain.match.head import Roster, Waiting
from domain.match.header import Header
from infra.database import Database, Params

_COLUMNS: Final = "header::text, status, roster::text, waiting::text"
_MOST_OF_A_CLUB: Final = 200
# Each is the condition of an index.
_PUBLIC: Final = {
    "open": "status = 'open' and public",
    "playing": """status = 'playing' and public
                  and coalesce(header -> 'terms' ->> 'watchers', 'anyone') = 'anyone' """,
}
_OF_PLAYER: Final = """
    select match_id from match_players where player_id = %(player)s
    union select id from matches where organiser = %(player)s and status in ('open', 'playing')"""


class Listing(NamedTuple):
    header: Header
    status: str
    roster: Roster
    waiting: list[Waiting]


async def public(db: Database, status: str, game: str | None, limit: int) -> list[Listing]:
    """Newest first, by their creation: when one last moved may be a secret."""
    query = f"""select {_COLUMNS} from matches where {_PUBLIC[status]} and game = coalesce(%s, game)
                order by created_at desc, id limit %s"""
    return await _listings(db, query, [game, limit])


async def joined_or_organised(db: Database, player_id: str) -> list[Listing]:
    """Unfinished ones, newest first."""
    query = f"""select {_COLUMNS} from matches where id = any (array({_OF_PLAYER}))
                order by created_at desc, id"""
    return await _listings(db, query, {"player": player_id})


async def among(db: Database, match_ids: list[str], limit: int) -> list[Listing]:
    """Newest first."""
    query = f"""select {_COLUMNS} from matches where id = any (%s)
                order by created_at desc, id limit %s"""
    return await _listings(db, query, [match_ids, limit])


async def unfinished_of(db: Database, player_id: str) -> list[Listing]:
    """Newest first."""
    query = f"""select {_COLUMNS} from match_players join matches on id = match_id
                where player_id = %s order by created_at desc, id"""
    return await _listings(db, query, [player_id])


async def of_club(db: Database, club_id: str) -> list[Listing]:
    """The unfinished ones, newest first."""
    query = f"""select {_COLUMNS} from matches where club = %s and status in ('open', 'playing')
                order by created_at desc, id limit {_MOST_OF_A_CLUB}"""
    return await _listings(db, query, [club_id])


async def rematches_of(db: Database, match_id: str) -> list[Listing]:
    """All that were ever opened, newest first."""
    query = f"select {_COLUMNS} from matches where rematch_of = %s order by rematch_number desc"
    return await _listings(db, query, [match_id])


async def _listings(db: Database, query: str, parameters: Params) -> list[Listing]:
    decode = msgspec.json.decode
    return [
        Listing(
            decode(header, type=Header),
            status,
            decode(roster, type=Roster),
            decode(waiting, type=list[Waiting]),
        )
        for header, status, roster, waiting in await db.fetch_all(query, parameters)
    ]


async def count_unfinished(db: Database, player_id: str) -> int:
    """With those that the player only organises."""
    rows = await db.fetch_all(f"select count(*) from ({_OF_PLAYER}) as own", {"player": player_id})
    return int(rows[0][0])


async def last_seqs(db: Database, match_ids: list[str]) -> dict[str, int]:
    rows = await db.fetch_all("select id, seq from matches where id = any (%s)", [match_ids])
    return {match_id: seq for match_id, seq in rows}  # noqa: C416


async def page_of_unfinished(db: Database, after: str, limit: int) -> list[Listing]:
    """In the order of their ids. It leaves out those that every person has conceded."""
    query = f"""select {_COLUMNS} from matches where id = any (array(
                    select distinct match_id from match_players
                    where match_id > %s order by match_id limit %s))
                order by id"""
    return await _listings(db, query, [after, limit])


async def put_off(db: Database, match_ids: list[str], until: datetime) -> list[str]:
    """Keeps the sweep from unfinished matches. Gives those whose log misses no pack."""
    query = """update matches set due_at = greatest(due_at, %s) where id = any (array(
                   select id from matches where id = any (%s) and due_at is not null
                   for no key update skip locked))
               returning id, roster ->> 'missing_pack'"""
    return [id for id, pack in await db.fetch_all(query, [until, match_ids]) if pack is None]


class Claimed(NamedTuple):
    match_id: str
    creator: str


_CLAIM: Final = """
    update matches
    set bot_due_at = case when bot_due_at is not null then %(until)s end,
        due_at = greatest(due_at, %(until)s)
    where id = any (array({})) and %(era)s = (select era from heartbeat)
    returning id, creator"""
_CLAIM_DUE: Final = _CLAIM.format("""
    with bots as (
        select id from matches where bot_due_at <= %(now)s and attended
        order by bot_due_at limit %(limit)s for no key update skip locked),
    clocks as (
        select id from matches where due_at <= %(clocks_at)s
        order by due_at limit %(limit)s for no key update skip locked)
    select id from bots union select id from clocks""")
_CLAIM_UNATTENDED: Final = _CLAIM.format("""
    select id from matches where bot_due_at <= %(now)s and not attended and creator > %(after)s
    order by creator, created_at limit 1 for no key update skip locked""")


async def claim_due(
    db: Database, *, now: datetime, clocks_at: datetime, until: datetime, era: int, limit: int
) -> list[Claimed]:
    """Matches with a deadline past, or with a person who waits for a bot. Other workers skip them
    up to `until`. There are none if the `era` of these times is over."""
    given = {"now": now, "clocks_at": clocks_at, "until": until, "era": era, "limit": limit}
    return list(map(Claimed._make, await db.fetch_all(_CLAIM_DUE, given)))


async def claim_unattended(
    db: Database, *, now: datetime, until: datetime, era: int, after: str
) -> Claimed | None:
    """The oldest match that bots play alone, of the first creator whose id is past `after`."""
    given = {"now": now, "until": until, "era": era, "after": after}
    row = await db.fetch_one(_CLAIM_UNATTENDED, given)
    return Claimed(*row) if row is not None else None


async def renew_claims(
    db: Database, seqs: Mapping[str, int], *, lapsing_by: datetime, until: datetime, era: int
) -> None:
    """Keeps other workers from the bots of matches that have not moved on, but not from clocks."""
    query = """update matches set bot_due_at = %s where id = any (array(
                   select id from matches join unnest(%s::text[], %s::integer[]) as held (id, seq)
                   using (id, seq) where bot_due_at < %s for no key update of matches skip locked))
               and %s = (select era from heartbeat)"""
    await db.execute(query, [until, list(seqs), list(seqs.values()), lapsing_by, era])
