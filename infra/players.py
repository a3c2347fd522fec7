"""The table of players."""

import re
import secrets
import unicodedata
from typing import Final

from msgspec import Struct
from psycopg.errors import UniqueViolation
from psycopg.rows import TupleRow

from infra.database import Connection, Database

_INVISIBLE: Final = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200c\u200d\u2800"
    "\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)
ACCOUNT_COLUMNS: Final = "players.id, name, password_hash, banned_at is not null, admin"


class Player(Struct, frozen=True):
    id: str
    name: str
    guest: bool


class Account(Struct, frozen=True):
    """A player, with what only signing in needs to know."""

    player: Player
    password_hash: str | None
    banned: bool
    admin: bool


class NameTaken(Exception):
    pass


def name_key(name: str) -> str:
    """Equal for names that differ only in case, width, spacing or invisible characters."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return " ".join(_INVISIBLE.sub("", folded).split())


def account_of(row: TupleRow | None) -> Account | None:
    """From a row of `ACCOUNT_COLUMNS`."""
    if row is None:
        return None
    player_id, name, password_hash, banned, admin = row
    return Account(Player(player_id, name, password_hash is None), password_hash, banned, admin)


async def insert(connection: Connection, name: str, password_hash: str | None) -> Player:
    player = Player(secrets.token_hex(8), name, password_hash is None)
    inserted = await connection.execute(
        """insert into players (id, name, name_key, password_hash) values (%s, %s, %s, %s)
           on conflict (name_key) do nothing""",
        [player.id, name, name_key(name), password_hash],
    )
    if not inserted.rowcount:
        raise NameTaken
    return player


async def find_account(db: Database, name: str) -> Account | None:
    query = f"select {ACCOUNT_COLUMNS} from players where name_key = %s"
    return account_of(await db.fetch_one(query, [name_key(name)]))


async def find_by_name(db: Database, name: str) -> Player | None:
    account = await find_account(db, name)
    return account.player if account is not None else None


async def find_name(db: Database, player_id: str) -> str | None:
    row = await db.fetch_one("select name from players where id = %s", [player_id])
    return None if row is None else str(row[0])


async def lock_account(connection: Connection, player_id: str) -> Account:
    query = f"select {ACCOUNT_COLUMNS} from players where id = %s for no key update"
    account = account_of(await (await connection.execute(query, [player_id])).fetchone())
    assert account is not None, "a guest is shut out well before being deleted"
    return account


async def rename(connection: Connection, player_id: str, name: str) -> None:
    try:
        await connection.execute(
            "update players set name = %s, name_key = %s where id = %s",
            [name, name_key(name), player_id],
        )
    except UniqueViolation:
        raise NameTaken from None


async def set_password_hash(connection: Connection, player_id: str, password_hash: str) -> None:
    await connection.execute(
        "update players set password_hash = %s where id = %s", [password_hash, player_id]
    )


async def set_banned(db: Database | Connection, player_id: str, *, banned: bool) -> None:
    await db.execute(
        "update players set banned_at = case when %s then coalesce(banned_at, now()) end"
        " where id = %s",
        [banned, player_id],
    )


async def set_admin(connection: Connection, player_id: str, *, is_admin: bool) -> None:
    await connection.execute("update players set admin = %s where id = %s", [is_admin, player_id])
