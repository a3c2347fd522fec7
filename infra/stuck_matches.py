"""Matches that do not move on by themselves."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Final, Literal, NamedTuple, TypeAlias

import msgspec

from domain.match.clocks import Outages, extended
from domain.match.head import Roster, Waiting
from domain.match.times import millis
from infra.database import Connection, Database

PATIENCE: Final = timedelta(minutes=1)
UNATTENDED_PATIENCE: Final = timedelta(minutes=15)
"""Matches of bots alone take turns, behind all others."""
RECENT_EVENTS: Final = 200

Trouble: TypeAlias = Literal["overdue", "missing_pack", "abandoned", "not_projected"]

# A worker's claim puts due times off for a few seconds, so a turn that keeps failing is never late
# by them. Its log stands still, though, and the deadlines in `waiting` do not move.
_SUSPECTS: Final = """
    select * from (
        select id, game, created_at, roster::text, waiting::text,
               coalesce(due_at < %(late)s, false) or bot_due_at is not null and (
                   select at from events where match_id = id and seq = matches.seq
               ) < case when attended then %(late_ms)s else %(unattended_ms)s end as is_late,
               due_at < %(now)s + interval '10 seconds' as may_be_claimed,
               roster ->> 'missing_pack' is not null as lacks_pack,
               exists (select from events where match_id = id and seq > matches.seq - %(recent)s
                       and body::text like '%%"type":"abandoned"%%') as abandoned
        from matches where status in ('open', 'playing') and id = coalesce(%(only)s, id)
        offset 0) as unfinished
    where is_late or may_be_claimed or lacks_pack or abandoned order by created_at"""
_NOT_PROJECTED: Final = """
    select id, game, created_at, roster::text, problem
    from projection_backlog join matches on id = match_id
    where (problem is not null or finished_at < %(late)s) and id = coalesce(%(only)s, id)
    order by since limit %(limit)s"""


class Stuck(NamedTuple):
    id: str
    game: str
    created_at: datetime
    roster: Roster
    troubles: list[Trouble]
    problem: str | None = None


async def find(
    db: Database, now: datetime, outages: Outages, limit: int, only: str | None = None
) -> list[Stuck]:
    """The oldest of those that are unfinished, and then of those that the history lacks."""
    late = now - PATIENCE
    given = {"now": now, "late": late, "only": only, "recent": RECENT_EVENTS, "limit": limit}
    given |= {"late_ms": millis(late), "unattended_ms": millis(now - UNATTENDED_PATIENCE)}
    found = []
    for match_id, game, at, roster, waiting, *signs in await db.fetch_all(_SUSPECTS, given):
        is_late, _, lacks_pack, abandoned = signs
        is_late |= any(each < millis(late) for each in _deadlines(waiting, outages))
        seen: dict[Trouble, bool] = {
            "overdue": is_late and not lacks_pack,
            "missing_pack": lacks_pack,
            "abandoned": abandoned,
        }
        if troubles := [trouble for trouble, is_seen in seen.items() if is_seen]:
            found.append(Stuck(match_id, game, at, _roster(roster), troubles))
    for match_id, game, at, roster, problem in await db.fetch_all(_NOT_PROJECTED, given):
        found.append(Stuck(match_id, game, at, _roster(roster), ["not_projected"], problem))
    return found[:limit]


async def make_due(connection: Connection, match_id: str, now: datetime) -> bool:
    """Has the next sweep look at it, and the history too. False if there is no such match."""
    cursor = await connection.execute(
        """with history as (
               update projection_backlog set due_at = least(due_at, now()) where match_id = %(id)s)
           update matches
           set due_at = case when status in ('open', 'playing') then least(due_at, %(now)s) end,
               bot_due_at = case when bot_due_at is not null then %(now)s end
           where id = %(id)s""",
        {"id": match_id, "now": now},
    )
    return bool(cursor.rowcount)


def _deadlines(waiting: str, outages: Outages) -> Iterable[int]:
    for each in msgspec.json.decode(waiting, type=list[Waiting]):
        if each.timer is not None:
            yield extended(each.timer, outages).deadline


def _roster(encoded: str) -> Roster:
    return msgspec.json.decode(encoded, type=Roster)
