"""A player's finished matches, newest first."""

from datetime import datetime, timedelta
from typing import Any, Final

import msgspec
from msgspec import Struct

from infra.database import Database
from projections.answers import HistoryEntry, HistoryPage, Result
from projections.cursors import cursor_after, place_of


class Filters(Struct, frozen=True, kw_only=True):
    game: str | None = None
    role: str | None = None
    character: str | None = None
    result: Result | None = None
    other_id: str | None = None
    since: datetime | None = None
    before: datetime | None = None


_CONDITIONS: Final = {
    "game": "game = %(game)s",
    "role": "role = %(role)s",
    "character": "%(character)s = any(characters)",
    "result": "result = %(result)s",
    "other_id": "%(other_id)s = any(player_ids)",
    "since": "finished_at >= %(since)s",
    "before": "finished_at < %(before)s",
}
# The inner query reads indexes alone, so a rare filter over a long history stays cheap.
_PAGE: Final = """
    select s.match_id, s.game, s.public, m.rated and s.place = 0, m.started_at, s.finished_at,
           m.rounds, s.seat, s.role, s.character, s.characters, s.result, s.conceded,
           s.damage_dealt, s.damage_taken, s.healing, s.kills, s.score, r.rating, r.change,
           array(select coalesce((select name from players where id = o.player_id), o.name)
                 from history_seats o where o.match_id = s.match_id order by o.seat),
           array(select json_build_object('seat', o.seat, 'name', coalesce(p.name, o.name))
                 from history_substitutes o left join players p on p.id = o.player_id
                 where o.match_id = s.match_id order by o.seat, o.place),
           s.place > 0,
           exists(select from history_substitutes o
                  where (o.match_id, o.seat) = (s.match_id, s.seat) and o.place > s.place),
           m.fork
    from (select match_id, seat from history_holders where {conditions}
          order by finished_at desc, match_id desc limit %(limit)s) page
    cross join lateral (
        select * from history_holders h
        where (h.match_id, h.seat) = (page.match_id, page.seat) and h.player_id = %(player_id)s
        limit 1) s
    join history_matches m on m.match_id = s.match_id
    left join ratings r on (r.match_id, r.player_id) = (s.match_id, s.player_id)
    order by s.finished_at desc, s.match_id desc
"""
# `due_at` is never before `since`, and has the index.
_JUST_ENDED: Final = """
    select from projection_backlog
    cross join lateral (
        select public, array(select member ->> 'player'
                             from json_array_elements(roster -> 'members') member) player_ids
        from matches where id = match_id) match
    where due_at > now() - %(lag)s and since > now() - %(lag)s and problem is null
    and %(player_id)s = any(player_ids) and (public or %(viewer_id)s = any(player_ids))
    limit 1
"""


async def is_catching_up(db: Database, player_id: str, viewer_id: str | None, lag: float) -> bool:
    """Whether a match listed to the viewer ended under `lag` seconds ago and has no rows yet."""
    params = {"player_id": player_id, "viewer_id": viewer_id, "lag": timedelta(seconds=lag)}
    return await db.fetch_one(_JUST_ENDED, params) is not None


def listed_to(player_id: str, viewer_id: str | None) -> str:
    """SQL for the seats of `%(player_id)s` that `%(viewer_id)s` may know of."""
    if viewer_id == player_id:
        return "player_id = %(player_id)s"
    if viewer_id is None:
        return "player_id = %(player_id)s and public"
    return "player_id = %(player_id)s and (public or %(viewer_id)s = any(player_ids))"


async def page_of(
    db: Database,
    player_id: str,
    viewer_id: str | None,
    filters: Filters,
    limit: int,
    cursor: str | None = None,
) -> HistoryPage:
    given = msgspec.structs.asdict(filters)
    params: dict[str, Any] = {name: value for name, value in given.items() if value is not None}
    conditions = [listed_to(player_id, viewer_id), *(_CONDITIONS[name] for name in params)]
    if cursor:
        params["last_time"], params["last_id"] = place_of(cursor)
        conditions.append("(finished_at, match_id) < (%(last_time)s, %(last_id)s)")
    params |= {"player_id": player_id, "viewer_id": viewer_id, "limit": limit + 1}
    rows = await db.fetch_all(_PAGE.format(conditions=" and ".join(conditions)).encode(), params)
    entries = msgspec.convert(
        [dict(zip(HistoryEntry.__struct_fields__, row, strict=True)) for row in rows[:limit]],
        list[HistoryEntry],
    )
    if len(rows) <= limit:
        return HistoryPage(entries, None)
    return HistoryPage(entries, cursor_after(entries[-1].finished_at, entries[-1].id))
