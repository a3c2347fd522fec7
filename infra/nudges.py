"""The wait for which each seat was last nudged."""

from datetime import datetime

from domain.match.public_waits import PublicWait
from infra.database import Connection, Database


async def add(
    connection: Connection, match_id: str, seq: int, wait: PublicWait, now: datetime
) -> bool:
    """With its notices to the player. False if this wait, or a later one, has had its nudge."""
    cursor = await connection.execute(
        """with added as (
               insert into nudges values (%(match)s, %(seat)s, %(wait)s, %(seq)s)
               on conflict (match_id, seat) do update set wait = excluded.wait, seq = excluded.seq
               where nudges.wait <> excluded.wait and nudges.seq < excluded.seq
               returning seat),
           queued as (
               insert into outbox (channel_id, match_id, kind, prompt_id, due_at)
               select id, %(match)s, 'nudge', %(prompt)s, %(now)s from notice_channels, added
               where player_id = %(player)s)
           select from added""",
        {**wait._asdict(), "match": match_id, "wait": _name(wait), "seq": seq, "now": now},
    )
    return bool(cursor.rowcount)


async def nudged_among(db: Database, match_id: str, waits: list[PublicWait]) -> list[int]:
    """Their seats."""
    query = "select seat from nudges where match_id = %s and wait = any (%s) order by seat"
    return [seat for (seat,) in await db.fetch_all(query, [match_id, list(map(_name, waits))])]


def _name(wait: PublicWait) -> str:
    # A substitute takes over the seat's open prompt, and has not been nudged.
    return f"{wait.player} {wait.prompt}"
