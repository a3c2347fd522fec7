"""Tokens and one-time sign-in codes, stored only as hashes."""

import hashlib
import secrets
import time
from collections.abc import Callable, Collection
from datetime import datetime
from itertools import islice
from typing import Final

from infra.database import Connection, Database
from infra.players import ACCOUNT_COLUMNS, Account, account_of

MAX_SESSIONS: Final = 100
CACHE_SECONDS: Final = 3
MAX_CACHED: Final = 10_000
_RENEWED_AT_ONCE: Final = 50

_SESSIONS: Final = "sessions join players on players.id = player_id and leaving_since is null"
# It outlasts a restart and a failover, but a restored backup or a copied database has another.
_OWN_MARK: Final = """
    select left(encode(sha256(concat(system_identifier, '/', oid)::bytea), 'hex'), 8)
    from pg_control_system(), pg_database where datname = current_database()"""


def hashed(secret: str) -> bytes:
    # Each secret is 256 random bits, so a fast hash is enough.
    return hashlib.sha256(secret.encode()).digest()


async def reserve(connection: Connection, token: str) -> bool:
    """False if a session has this token. Otherwise none can take it until the transaction ends."""
    lock = int.from_bytes(hashed(token)[:8], signed=True)
    await connection.execute("select pg_advisory_xact_lock(%s)", [lock])
    return not await is_open(connection, token)


async def open_session(connection: Connection, player_id: str, token: str | None = None) -> str:
    """Returns the token. Past `MAX_SESSIONS`, the player's oldest is closed."""
    token = token or secrets.token_urlsafe(32)
    await connection.execute(
        """with oldest as (
               delete from sessions where token_hash in (
                   select token_hash from sessions where player_id = %(player)s
                   order by created_at desc offset %(kept)s))
           insert into sessions (token_hash, player_id) values (%(hash)s, %(player)s)""",
        {"player": player_id, "hash": hashed(token), "kept": MAX_SESSIONS - 1},
    )
    return token


async def close_session(db: Database, token: str) -> None:
    await db.execute("delete from sessions where token_hash = %s", [hashed(token)])


async def is_open(connection: Connection, token: str) -> bool:
    query = "select from sessions where token_hash = %s"
    return bool((await connection.execute(query, [hashed(token)])).rowcount)


async def account_with(db: Database, token: str) -> Account | None:
    return (await accounts_with(db, [token])).get(token)


async def accounts_with(db: Database, tokens: Collection[str]) -> dict[str, Account | None]:
    by_hash = {hashed(token): token for token in tokens}
    query = f"select token_hash, {ACCOUNT_COLUMNS} from {_SESSIONS} where token_hash = any (%b)"
    rows = await db.fetch_all(query, [list(by_hash)])
    return {by_hash[row[0]]: account_of(row[1:]) for row in rows}


async def revoked_among(db: Database, tokens: Collection[str]) -> set[str]:
    """Those that no longer sign anyone in, whatever the reason."""
    by_hash = {hashed(token): token for token in tokens}
    rows = await db.fetch_all(
        f"""select given from unnest(%b::bytea[]) as given where not exists (
                select from {_SESSIONS} where token_hash = given and banned_at is null)""",
        [list(by_hash)],
    )
    return {by_hash[row[0]] for row in rows}


async def close_sessions(connection: Connection, player_id: str, *, but: str = "") -> None:
    """Also voids unused sign-in links, which would open new ones."""
    await connection.execute(
        """with links as (delete from sign_in_links where player_id = %(player)s)
           delete from sessions where player_id = %(player)s and token_hash <> %(kept)s""",
        {"player": player_id, "kept": hashed(but)},
    )


async def issue_code(
    connection: Connection, player_id: str, now: datetime, expires_at: datetime
) -> str:
    """Voids the player's earlier code. Lock their account first, or two that race both stay."""
    code = secrets.token_urlsafe(32)
    await connection.execute(
        """with void as (
               delete from sign_in_links where code_hash in (
                   select code_hash from sign_in_links
                   where player_id = %(player)s or expires_at <= %(now)s for update skip locked))
           insert into sign_in_links (code_hash, player_id, expires_at)
           values (%(hash)s, %(player)s, %(expires_at)s)""",
        {"player": player_id, "now": now, "hash": hashed(code), "expires_at": expires_at},
    )
    return code


async def peek_code(db: Database, code: str, now: datetime) -> Account | None:
    query = f"""select {ACCOUNT_COLUMNS} from sign_in_links join players on players.id = player_id
                where code_hash = %s and expires_at > %s"""
    return account_of(await db.fetch_one(query, [hashed(code), now]))


async def spend_code(connection: Connection, code: str, now: datetime) -> Account | None:
    query = f"""delete from sign_in_links using players
                where players.id = player_id and code_hash = %s and expires_at > %s
                returning {ACCOUNT_COLUMNS}"""
    return account_of(await (await connection.execute(query, [hashed(code), now])).fetchone())


async def cookie_marks(db: Database) -> list[str]:
    """What tells this database's cookies from another's: its own mark, then those of the databases
    that it is a copy of, newest first."""
    query = f"select mark, mark = ({_OWN_MARK}) as own from cookie_marks order by own desc, id desc"
    while not (rows := await db.fetch_all(query)) or not rows[0][1]:
        await db.execute(f"insert into cookie_marks (mark) {_OWN_MARK} on conflict do nothing")
    return [row[0] for row in rows]


class SessionCache:
    """Spares each answer a query. A logout or ban made in another process waits for expiry."""

    def __init__(self, db: Database, monotonic: Callable[[], float] = time.monotonic) -> None:
        self._db = db
        self._monotonic = monotonic
        self._cached: dict[str, tuple[float, Account]] = {}
        self._ageing: dict[str, tuple[float, Account]] = {}
        """Entries that were used in the second half of their time."""
        self._marks: list[str] = []

    async def cookie_marks(self) -> list[str]:
        if not self._marks:
            self._marks = await cookie_marks(self._db)
        return self._marks

    async def account(self, token: str) -> Account | None:
        now, cached = self._monotonic(), self._cached
        if (entry := cached.get(token)) and now < entry[0]:
            if entry[0] - now < CACHE_SECONDS / 2:
                self._ageing[token] = entry
            return entry[1]
        # They share this query, and so a busy process seldom needs one.
        others = {x: self._ageing.pop(x) for x in list(islice(self._ageing, _RENEWED_AT_ONCE))}
        found = await accounts_with(self._db, [token, *others])
        if len(cached) >= MAX_CACHED:
            cached.clear()
        for each, account in found.items():
            # One that was forgotten meanwhile stays so.
            if account is not None and (each == token or cached.get(each) is others[each]):
                cached[each] = (now + CACHE_SECONDS, account)
        return found.get(token)

    def forget(self, token: str) -> None:
        self._cached.pop(token, None)

    def clear(self) -> None:
        # A new dict, so that a query already in flight cannot put back what it read before.
        self._cached = {}
