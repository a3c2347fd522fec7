"""The table of imported replays."""

from infra.database import Connection, Database


async def read(db: Database, import_id: str) -> bytes | None:
    row = await db.fetch_one("select replay from imports where id = %s", [import_id])
    return None if row is None else bytes(row[0])


async def insert(
    connection: Connection, import_id: str, replay: bytes, uploader: str | None
) -> bool:
    """False if it was there already."""
    inserted = await connection.execute(
        "insert into imports (id, replay, uploader) values (%s, %s, %s) on conflict do nothing",
        [import_id, replay, uploader],
    )
    return inserted.rowcount == 1


async def bytes_uploaded(connection: Connection, uploader: str) -> int:
    cursor = await connection.execute(
        "select coalesce(sum(length(replay)), 0) from imports where uploader = %s", [uploader]
    )
    return int((await cursor.fetchall())[0][0])
