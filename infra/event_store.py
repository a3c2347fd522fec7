"""The log of every match. Postgres is the only truth, and each append is one statement."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any, Final, NamedTuple, TypeAlias

import msgspec
from psycopg.errors import UniqueViolation

from domain.match.head import Head, Notice
from domain.match.header import Header
from domain.match.log import Entry, encode_header
from domain.match.match import Match
from domain.match.public_waits import GroupNotice
from domain.match.times import Millis, moment
from infra.database import Connection, Database
from infra.errors import Unavailable
from infra.group_channels import SERVING

BOT_JOB_GRACE: Final = 500
"""Milliseconds for which others leave a bot's move to its queued job, or to the last writer."""

_ENTRIES: Final = """select seq, at, convert_to(body::text, 'utf8'), digest from events
                     where match_id = %s and seq > %s order by seq limit %s"""
MAX_NEWS: Final = 100
"""Of one match. With many more, the planner would think the query worth compiling each time."""
_NEWS: Final = f"""
    select place, seq, at, convert_to(body::text, 'utf8'), digest
    from json_to_recordset(%s::json) as known (place integer, id text collate "C", after integer),
    lateral (select seq, at, body, digest from events where match_id = known.id and seq > after
             order by seq limit {MAX_NEWS}) as news
    order by seq"""

# One JSON parameter costs the driver far less than a parameter or an array for each column.
_GIVEN: Final = """
    with given as (
        select * from json_to_recordset(%(appends)s::json) as given (
            id text collate "C", place integer, expected integer, seq integer, at bigint,
            bodies text, digests text, notices json, status text, roster json, waiting json,
            attended boolean, bot_due_at timestamptz, due_at timestamptz, finished_at timestamptz,
            era integer)
        where era is null or era = (select era from heartbeat))"""
_NEW_HEAD: Final = """
    insert into matches (id, game, header, seed, creator, public, created_at,
                         rematch_of, rematch_number, request_key, request_digest,
                         seq, status, roster, waiting, attended, bot_due_at, due_at, finished_at)
    select id, %(game)s, %(header)s::json, %(seed)s, %(creator)s, %(public)s, %(created_at)s,
           %(rematch_of)s, %(rematch_number)s, %(request_key)s, %(request_digest)s,
           seq, status, roster, waiting, attended, bot_due_at, due_at, finished_at
    from given
    returning 0 as place"""
_MOVE_HEAD: Final = """
    update matches
    set seq = given.seq, waiting = given.waiting, status = given.status, roster = given.roster,
        attended = given.attended, bot_due_at = given.bot_due_at, due_at = given.due_at,
        finished_at = given.finished_at
    from given
    where matches.id = (select id from given) and matches.seq = given.expected
    returning given.place"""
# It never waits for a row, so it cannot deadlock, and no match holds up another. It leaves out
# the status and the roster, since naming them arms their triggers.
_MOVE_FREE_HEADS: Final = """
    update matches
    set seq = given.seq, waiting = given.waiting, attended = given.attended,
        bot_due_at = given.bot_due_at, due_at = given.due_at
    from given
    where matches.id = given.id and matches.seq = given.expected and matches.id = any (array(
        select id from matches where id = any (array(select id from given))
        for no key update skip locked))
    returning given.place"""
# Compact JSON holds no line break, so the bodies travel as one text.
_EVENTS_AND_NOTICES: Final = rf"""
    moved as (select given.* from given join head using (place)),
    logged as (
        insert into events (match_id, seq, at, digest, body)
        select id, expected + number, at,
               decode(substr(digests, number::integer * 64 - 63, 64), 'hex'), body::json
        from moved, unnest(string_to_array(bodies, E'\n')) with ordinality as line (body, number)),
    noticed as (
        insert into outbox (channel_id, match_id, kind, prompt_id, deadline, due_at)
        select channel.id, moved.id, notice.kind, notice.prompt,
               to_timestamp(notice.deadline / 1000.0), to_timestamp(notice.due_at / 1000.0)
        from moved, json_to_recordset(notices) as notice (
            player text, club text, kind text, prompt text, deadline bigint, due_at bigint),
        -- The offset keeps the planner from reading every player's channels for each append.
        lateral (
            select id from notice_channels
            where player_id = notice.player and notice.kind = any (kinds)
            union all
            select id from ({SERVING.format(match="moved.id", club="notice.club")}) as serving
            where notice.player is null offset 0) as channel)
    select array(select place from head)"""

_CREATE: Final = f"{_GIVEN}, head as ({_NEW_HEAD}), {_EVENTS_AND_NOTICES}"
_APPEND_ONE: Final = f"{_GIVEN}, head as ({_MOVE_HEAD}), {_EVENTS_AND_NOTICES}"
APPEND: Final = f"{_GIVEN}, head as ({_MOVE_FREE_HEADS}), {_EVENTS_AND_NOTICES}"
"""What ordinary answers run."""

_INHERIT: Final = """
    insert into events (match_id, seq, at, digest, body)
    select %(id)s, %(after)s + number, %(at)s, substr(%(digests)s, number::integer * 32 - 31, 32),
           body::json
    from unnest(string_to_array(%(bodies)s, E'\\n')) with ordinality as line (body, number)"""
_PAGE: Final = 1000
"""Of a fork's inherited entries. The process does other work between two."""

_encode: Final = msgspec.json.Encoder().encode

Along: TypeAlias = Callable[[Connection], Awaitable[None]]


class Append(NamedTuple):
    """Entries that follow a match's last, with its head after them and the notices they cause."""

    match_id: str
    entries: Sequence[Entry]
    head: Head
    notices: Sequence[Notice | GroupNotice] = ()
    era: int | None = None
    """Of the clock by which the entries were decided. If that era is over, nothing is stored."""


class StoredMatch(NamedTuple):
    header: bytes
    """Canonical JSON, as digested."""
    seed: bytes
    status: str
    seq: int


class Rematch(NamedTuple):
    of: str
    number: int
    """How many tables had been opened for it when this one was decided on."""


class MatchExists(Exception):
    """A match has this id already."""


class RematchExists(Exception):
    """Another player opened a table for the same rematch first."""


class KeyedRequest(NamedTuple):
    """A request for a table that carries an `Idempotency-Key`."""

    key: str
    digest: bytes


class OpenedTable(NamedTuple):
    match_id: str
    request_digest: bytes


class KeyTaken(Exception):
    """The creator has opened a table under this key already."""


async def opened_under(db: Database, creator: str, key: str) -> OpenedTable | None:
    query = "select id, request_digest from matches where creator = %s and request_key = %s"
    row = await db.fetch_one(query, [creator, key])
    return OpenedTable(*row) if row is not None else None


async def read_match(db: Database, match_id: str) -> StoredMatch | None:
    query = "select convert_to(header::text, 'utf8'), seed, status, seq from matches where id = %s"
    row = await db.fetch_one(query, [match_id])
    return StoredMatch(*row) if row is not None else None


async def read_entries(
    db: Database, match_id: str, after: int = 0, most: int | None = None
) -> list[Entry]:
    async with db.connection() as connection:
        cursor = await connection.execute(_ENTRIES, [match_id, after, most], binary=True)
        return list(map(Entry._make, await cursor.fetchall()))


async def read_news(db: Database, known: Sequence[tuple[str, int]]) -> list[list[Entry]]:
    """For each match's id and `seq`, the entries after that, up to `MAX_NEWS`."""
    given = [{"place": place, "id": id, "after": seq} for place, (id, seq) in enumerate(known)]
    news: list[list[Entry]] = [[] for _ in known]
    async with db.connection() as connection:
        cursor = await connection.execute(_NEWS, [_encode(given).decode()], binary=True)
        for row in await cursor.fetchall():
            news[row[0]].append(Entry._make(row[1:]))
    return news


async def read_inherited(db: Database, fork: Header) -> list[bytes]:
    bodies: list[bytes] = []
    for after in range(0, fork.inherited, _PAGE):
        page = await read_entries(db, fork.id, after, min(_PAGE, fork.inherited - after))
        bodies += [entry.body for entry in page]
    return bodies


async def create(
    db: Database,
    header: Header,
    seed: bytes,
    entries: Sequence[Entry],
    head: Head,
    notices: Sequence[Notice | GroupNotice],
    *,
    creator: str,
    era: int | None = None,
    rematch: Rematch | None = None,
    request: KeyedRequest | None = None,
    inherited: Sequence[Entry] = (),
) -> None:
    """A fork's `inherited` entries have one time, and come before `entries`."""
    fixed = {
        "game": header.setup.game,
        "header": encode_header(header).decode(),
        "seed": seed,
        "creator": creator,
        "public": header.public,
        "created_at": moment(entries[0].at),
        "rematch_of": rematch.of if rematch else None,
        "rematch_number": rematch.number if rematch else None,
        "request_key": request.key if request else None,
        "request_digest": request.digest if request else None,
        "appends": appends_json([Append(header.id, entries, head, notices, era)]),
    }
    try:
        if inherited:
            stored = await _create_fork(db, header.id, fixed, inherited)
        else:
            ((stored,),) = await db.fetch_all(_CREATE, fixed)
    except UniqueViolation as error:
        if error.diag.constraint_name == "matches_pkey":
            raise MatchExists from None
        if error.diag.constraint_name == "matches_rematches":
            raise RematchExists from None
        if error.diag.constraint_name == "matches_request_keys":
            raise KeyTaken from None
        raise
    if not stored:
        raise Unavailable("the database's clock has just been set back")


async def _create_fork(
    db: Database, match_id: str, fixed: dict[str, Any], inherited: Sequence[Entry]
) -> bool:
    async with db.transaction() as connection:
        if not (await (await connection.execute(_CREATE, fixed)).fetchall())[0][0]:
            return False
        for after in range(0, len(inherited), _PAGE):
            page = inherited[after : after + _PAGE]
            given = {
                "id": match_id,
                "after": after,
                "at": page[0].at,
                "digests": b"".join([entry.digest for entry in page]),
                "bodies": b"\n".join([entry.body for entry in page]).decode(),
            }
            await connection.execute(_INHERIT, given)
    return True


async def append(db: Database, one: Append) -> bool:
    """Stores all of it or nothing. False if another append got in first, or its era is over."""
    rows = await db.fetch_all(_APPEND_ONE, {"appends": appends_json([one])})
    return bool(rows[0][0])


async def append_along(db: Database, one: Append, along: Along) -> bool:
    """As `append`, with a further write that is stored if and only if this is."""
    async with db.transaction() as connection:
        cursor = await connection.execute(_APPEND_ONE, {"appends": appends_json([one])})
        if is_stored := bool((await cursor.fetchall())[0][0]):
            await along(connection)
    return is_stored


async def append_together(db: Database, appends: Sequence[Append]) -> list[int]:
    """For appends that keep their match's status and roster. Returns the places of those stored,
    which leave out any whose match another writer has moved or is moving."""
    rows = await db.fetch_all(APPEND, {"appends": appends_json(appends)})
    return list(rows[0][0])


def appends_json(appends: Sequence[Append]) -> str:
    return _encode([_given(place, each) for place, each in enumerate(appends)]).decode()


def _given(place: int, one: Append) -> dict[str, Any]:
    match_id, entries, head, notices, era = one
    at = entries[0].at
    return {
        "id": match_id,
        "place": place,
        "expected": entries[0].seq - 1,
        "seq": entries[-1].seq,
        "at": at,
        "bodies": b"\n".join([entry.body for entry in entries]).decode(),
        "digests": b"".join([entry.digest for entry in entries]).hex(),
        "notices": notices,
        "status": head.status,
        "roster": head.roster,
        "waiting": head.waiting,
        "finished_at": moment(at) if head.status == "finished" else None,
        "era": era,
        **_schedule(head, at + BOT_JOB_GRACE),
    }


async def confirm(db: Database, match: Match) -> bool:
    """Whether the store has all that `match` has, as durably as a commit makes it.

    A commit that was cut short while it waited for a synchronous standby can be read before the
    standby has it. Any later write waits for both.
    """
    query = """update matches set seq = seq where id = %s and exists (
                   select from events where match_id = id and seq = %s and digest = %s)"""
    return bool(await db.execute(query, [match.id, match.seq, match.digest]))


async def reschedule(db: Database, match: Match, head: Head, now: Millis, era: int) -> None:
    """Hands a match back after a worker's turn, with its due times put right."""
    await db.execute(
        """update matches
           set attended = %(attended)s, bot_due_at = %(bot_due_at)s, due_at = %(due_at)s
           where id = %(id)s and seq = %(seq)s and %(era)s = (select era from heartbeat)""",
        {"id": match.id, "seq": match.seq, "era": era, **_schedule(head, now)},
    )


def _schedule(head: Head, bot_due_at: Millis) -> dict[str, Any]:
    return {
        "attended": head.attended,
        "bot_due_at": moment(bot_due_at) if head.needs_bot else None,
        "due_at": moment(head.due_at) if head.due_at is not None else None,
    }
