"""Which open tables show in whose lobby. Triggers add the rows, and delete them at the start."""

from typing import NamedTuple

from infra.database import Database


class Invitee(NamedTuple):
    id: str
    name: str
    declined: bool


async def invitees(db: Database, match_id: str, player_ids: list[str]) -> list[Invitee]:
    """In the order given, without guests who have been deleted since."""
    query = """select id, name, coalesce(declined, false)
               from unnest(%s::text[]) with ordinality as invited (id, place)
               join players using (id)
               left join invitations on (match_id, player_id) = (%s, id) order by place"""
    return list(map(Invitee._make, await db.fetch_all(query, [player_ids, match_id])))


async def senders(db: Database, player_id: str) -> dict[str, str]:
    """The name of whoever sent each invitation that awaits an answer, by its match."""
    query = """select match_id, name from pending_invitations join players on id = sender
               where player_id = %s"""
    return {row[0]: row[1] for row in await db.fetch_all(query, [player_id])}


async def decline(db: Database, match_id: str, player_id: str) -> None:
    query = "update invitations set declined = true where match_id = %s and player_id = %s"
    await db.execute(query, [match_id, player_id])
