"""Whom each player would rather not hear from. Nobody else can tell."""

from infra.database import Database


async def of_player(db: Database, player_id: str) -> dict[str, str]:
    """The muted players' names by their ids, in the order of the names."""
    query = """select id, name from mutes join players on id = muted_id
               where player_id = %s order by name_key"""
    return {row[0]: row[1] for row in await db.fetch_all(query, [player_id])}


async def add(db: Database, player_id: str, muted_id: str) -> None:
    query = """insert into mutes select %s, id from players where id = %s for key share
               on conflict do nothing"""
    await db.execute(query, [player_id, muted_id])


async def remove(db: Database, player_id: str, muted_id: str) -> None:
    query = "delete from mutes where player_id = %s and muted_id = %s"
    await db.execute(query, [player_id, muted_id])
