"""The tables of imported replays, and of who uploaded them."""

from datetime import datetime
from typing import Final

from domain.replay.lines import MAX_LINE_BYTES
from infra.database import Connection, Database

_PIECE_BYTES: Final = 2**18


async def exists(db: Database, import_id: str) -> bool:
    return await db.fetch_one("select from imports where id = %s", [import_id]) is not None


async def read(db: Database, import_id: str) -> bytes | None:
    """In pieces, since one statement for a large file would hold up its process."""
    query = "select substr(replay, %s, %s) from imports where id = %s"
    file = bytearray()
    while True:
        async with db.connection() as connection:
            given = [len(file) + 1, _PIECE_BYTES, import_id]
            row = await (await connection.execute(query, given, binary=True)).fetchone()
        if row is None:
            return None
        file += row[0]
        if len(row[0]) < _PIECE_BYTES:
            return bytes(file)


async def read_opening(db: Database, import_id: str) -> bytes:
    """Enough of the file to unpack its first line."""
    query = "select substr(replay, 1, %s) from imports where id = %s"
    async with db.connection() as connection:
        cursor = await connection.execute(query, [2 * MAX_LINE_BYTES, import_id], binary=True)
        return bytes((await cursor.fetchall())[0][0])


async def insert(
    connection: Connection, import_id: str, replay: bytes, uploader: str | None
) -> bool:
    """False if it was there already."""
    inserted = await connection.execute(
        "insert into imports (id, replay, uploader) values (%s, %s, %s) on conflict do nothing",
        [import_id, replay, uploader],
    )
    if uploader is not None:
        await connection.execute(
            """insert into uploads (player_id, import_id) values (%s, %s)
               on conflict (player_id, import_id) do update set uploaded_at = now()""",
            [uploader, import_id],
        )
    return inserted.rowcount == 1


async def uploads_of(
    db: Database, player_id: str, limit: int, before: tuple[datetime, str] | None
) -> list[tuple[datetime, str]]:
    """The time and id of each, newest first."""
    rows = await db.fetch_all(
        """select uploaded_at, import_id from uploads
           where player_id = %s and (uploaded_at, import_id) < (%s::timestamptz, %s)
           order by uploaded_at desc, import_id desc limit %s""",
        [player_id, *(before or ("infinity", "")), limit],
    )
    return [(row[0], row[1]) for row in rows]


async def bytes_uploaded(connection: Connection, uploader: str) -> int:
    cursor = await connection.execute(
        "select coalesce(sum(length(replay)), 0) from imports where uploader = %s", [uploader]
    )
    return int((await cursor.fetchall())[0][0])
