"""Ratings, folded over the rated matches in the order of their logged finish.

A row of `ratings` is written with its result alone, and `ratings_due` notes the earliest place
whose figures are out of date. So a match that arrives late is rated from its own place on, and
the figures never depend on the order of arrival. Writers hold `projections.rows.lock`.
"""

from collections.abc import Sequence
from datetime import datetime
from itertools import groupby
from typing import Final, NamedTuple

import msgspec

from infra.database import Connection, Database
from projections.answers import Leaderboard, Standing
from projections.skill import Rank, Skill, after_match

MATCHES_PER_STEP: Final = 200


class RatedSeat(msgspec.Struct, frozen=True):
    match_id: str
    player_id: str
    game: str
    finished_at: datetime
    result: Rank


class _Career(NamedTuple):
    skill: Skill = Skill()
    played: int = 0
    wins: int = 0


_ENTER: Final = """
    with wanted as (
        select * from json_populate_recordset(null::ratings, %(seats)s)
    ), old as (
        select * from ratings where match_id = any(%(ids)s)
    ), changed as (
        select match_id, player_id, game, finished_at from (
            select match_id, player_id, game, finished_at, result from wanted
            union all select match_id, player_id, game, finished_at, result from old
        ) either group by match_id, player_id, game, finished_at, result having count(*) = 1
    ), dropped as (
        delete from ratings where match_id = any(%(ids)s)
        and (match_id, player_id) not in (select match_id, player_id from wanted)
    ), entered as (
        insert into ratings select * from wanted
        on conflict (match_id, player_id) do update
        set game = excluded.game, finished_at = excluded.finished_at, result = excluded.result
    )
    insert into ratings_due as due
    select distinct on (game) game, finished_at, match_id from changed
    order by game, finished_at, match_id
    on conflict (game) do update
    set finished_at = excluded.finished_at, match_id = excluded.match_id
    where (excluded.finished_at, excluded.match_id) < (due.finished_at, due.match_id)
"""
_NEXT_SEATS: Final = """
    select finished_at, match_id, player_id, result
    from (select distinct finished_at, match_id from ratings
          where game = %(game)s and (finished_at, match_id) >= (%(time)s::timestamptz, %(id)s)
          order by finished_at, match_id limit %(limit)s) next
    join ratings using (finished_at, match_id)
    order by finished_at, match_id, player_id
"""
_CAREERS_BEFORE: Final = """
    select id, mu, sigma, played, wins from unnest(%(players)s::text[]) id
    cross join lateral (
        select * from ratings where game = %(game)s and player_id = id
        and (finished_at, match_id) < (%(time)s::timestamptz, %(id)s)
        order by finished_at desc, match_id desc limit 1) last
"""
_SAVE: Final = """
    update ratings r
    set (mu, sigma, rating, change, played, wins)
      = (new.mu, new.sigma, new.rating, new.change, new.played, new.wins)
    from json_populate_recordset(null::ratings, %s) new
    where r.match_id = new.match_id and r.player_id = new.player_id and r.match_id = any(%s)
"""
# The recursion hops from player to player along the index, instead of reading every rating.
_STANDINGS: Final = """
    with recursive rated (id) as (
        select min(player_id) from ratings where game = %(game)s
        union all
        select (select min(player_id) from ratings where game = %(game)s and player_id > id)
        from rated where id is not null
    )
    select rank() over (order by rating desc), name, rating, mu, sigma, played, wins, p.id
    from rated join players p using (id)
    cross join lateral (
        select * from ratings where game = %(game)s and player_id = p.id and mu is not null
        order by finished_at desc, match_id desc limit 1) last
    where banned_at is null and deleted_at is null
    order by rating desc, name limit %(limit)s
"""


async def enter(connection: Connection, match_ids: list[str], seats: Sequence[RatedSeat]) -> None:
    """Make `seats` the only rated seats of these matches."""
    await connection.execute(
        _ENTER, {"ids": match_ids, "seats": msgspec.json.encode(seats).decode()}
    )


async def mark_all_due(connection: Connection) -> None:
    await connection.execute("delete from ratings_due")
    await connection.execute(
        """insert into ratings_due
           select game, min(finished_at), '' from ratings group by game"""
    )


async def fold_step(connection: Connection) -> bool:
    """Bring some more ratings up to date in each game. False once none is left."""
    cursor = await connection.execute("select game, finished_at, match_id from ratings_due")
    return any([await _fold_from(connection, *due) for due in await cursor.fetchall()])


async def _fold_from(connection: Connection, game: str, time: datetime, match_id: str) -> bool:
    place = {"game": game, "time": time, "id": match_id}
    cursor = await connection.execute(_NEXT_SEATS, place | {"limit": MATCHES_PER_STEP + 1})
    matches = [list(seats) for _, seats in groupby(await cursor.fetchall(), lambda row: row[1])]
    matches, beyond = matches[:MATCHES_PER_STEP], matches[MATCHES_PER_STEP:]

    players = list({seat[2] for seats in matches for seat in seats})
    cursor = await connection.execute(_CAREERS_BEFORE, place | {"players": players})
    careers = dict.fromkeys(players, _Career())
    for player_id, mu, sigma, played, wins in await cursor.fetchall():
        careers[player_id] = _Career(Skill(mu, sigma), played, wins)

    figures = []
    for seats in matches:
        skills = after_match([careers[seat[2]].skill for seat in seats], [s[3] for s in seats])
        for (_, rated_id, player_id, result), skill in zip(seats, skills, strict=True):
            old = careers[player_id]
            new = careers[player_id] = _Career(skill, old.played + 1, old.wins + (result == "win"))
            figures.append(
                {
                    "match_id": rated_id,
                    "player_id": player_id,
                    **skill._asdict(),
                    "rating": skill.rating,
                    "change": skill.rating - old.skill.rating,
                    "played": new.played,
                    "wins": new.wins,
                }
            )
    match_ids = [seats[0][1] for seats in matches]
    await connection.execute(_SAVE, [msgspec.json.encode(figures).decode(), match_ids])

    if beyond:
        await connection.execute(
            "update ratings_due set finished_at = %s, match_id = %s where game = %s",
            [*beyond[0][0][:2], game],
        )
    else:
        await connection.execute("delete from ratings_due where game = %s", [game])
    return bool(beyond)


async def after(db: Database, match_id: str) -> dict[str, tuple[float, float]]:
    """Each player's rating after a match, and its change."""
    rows = await db.fetch_all(
        "select player_id, rating, change from ratings where match_id = %s and mu is not null",
        [match_id],
    )
    return {player_id: (rating, change) for player_id, rating, change in rows}


async def leaderboard(db: Database, game: str, limit: int) -> Leaderboard:
    rows = await db.fetch_all(_STANDINGS, {"game": game, "limit": limit})
    return Leaderboard(game, [Standing(*row) for row in rows])
