"""The players as an admin looks them up. A deleted account is not among them."""

from datetime import datetime
from typing import Final

from msgspec import Struct

from infra.database import Connection, Database
from infra.players import name_key

_SELECT: Final = """
    select id, name, password_hash is null, admin, banned_at is not null, created_at,
           (select count(*) from reports where player_id = players.id and resolved_at is null)
    from players where deleted_at is null"""


class ListedPlayer(Struct, frozen=True):
    id: str
    name: str
    guest: bool
    admin: bool
    banned: bool
    created_at: datetime
    open_reports: int
    """About this player."""


async def search(
    db: Database, part: str, only_banned: bool, before: tuple[datetime, str] | None, limit: int
) -> list[ListedPlayer]:
    """Newest first, of those whose name has this part."""
    rows = await db.fetch_all(
        f"""{_SELECT} and strpos(name_key, %s) > 0 and (banned_at is not null or not %s)
            and (created_at, id) < (%s::timestamptz, %s)
            order by created_at desc, id desc limit %s""",
        [name_key(part), only_banned, *(before or ("infinity", "")), limit],
    )
    return [ListedPlayer(*row) for row in rows]


async def find(db: Database, player_id: str) -> ListedPlayer | None:
    row = await db.fetch_one(f"{_SELECT} and id = %s", [player_id])
    return None if row is None else ListedPlayer(*row)


async def lock(connection: Connection, player_id: str) -> ListedPlayer | None:
    cursor = await connection.execute(f"{_SELECT} and id = %s for no key update", [player_id])
    row = await cursor.fetchone()
    return None if row is None else ListedPlayer(*row)


async def admins(db: Database) -> list[ListedPlayer]:
    return [ListedPlayer(*row) for row in await db.fetch_all(f"{_SELECT} and admin order by name")]
