"""A club's results and standings, over all its finished tables."""

from datetime import datetime
from itertools import groupby
from typing import Any, Final

import msgspec
from msgspec import Struct

from domain.seasons.standings import places
from infra.database import Database
from projections.answers import Result
from projections.cursors import cursor_after, place_of

MOST_STANDINGS: Final = 200

_TALLIES: Final = """
    select s.game, player_id, players.name, count(*), count(*) filter (where result = 'win'),
           sum(score), bool_or(score <> 0)
    from matches join history_seats s on match_id = matches.id
    join players on players.id = player_id
    where club = %s and result <> 'aborted'
    group by s.game, player_id, players.id order by s.game, name_key"""
_RESULTS: Final = """
    select id, header -> 'terms' ->> 'name', game, finished_at, (
        select json_agg(json_build_object(
            'name', coalesce((select name from players where id = player_id), name),
            'bot', player_id is null, 'role', role, 'result', result, 'score', score) order by seat)
        from history_seats where match_id = page.id)
    from (select id, header, game, finished_at from matches join history_matches on match_id = id
          where club = %(club)s {after}
          order by finished_at desc, id desc limit %(limit)s) page
    order by finished_at desc, id desc"""


class ClubStanding(Struct, frozen=True):
    rank: int
    player_id: str
    name: str
    played: int
    wins: int
    score: int
    """The sum of the stakes won and lost."""


class GameStandings(Struct, frozen=True):
    game: str
    scored: bool
    """It is played for stakes, so the score decides the order. Otherwise wins do."""
    players: list[ClubStanding]


class ClubStandings(Struct, frozen=True):
    games: list[GameStandings]
    """The most played first."""


class ClubSeat(Struct, frozen=True):
    name: str
    bot: bool
    role: str | None
    result: Result
    score: int


class ClubResult(Struct, frozen=True):
    id: str
    name: str | None
    game: str
    finished_at: datetime
    seats: list[ClubSeat]


class ClubResults(Struct, frozen=True):
    matches: list[ClubResult]
    next: str | None
    """The `cursor` of the next page; null on the last."""


async def standings(db: Database, club_id: str) -> ClubStandings:
    tallies = groupby(await db.fetch_all(_TALLIES, [club_id]), key=lambda row: row[0])
    games = [_ranked(game, [row[1:] for row in rows]) for game, rows in tallies]
    return ClubStandings(sorted(games, key=lambda x: -sum(each.played for each in x.players)))


def _ranked(game: str, rows: list[tuple[Any, ...]]) -> GameStandings:
    def merit(player: ClubStanding) -> tuple[int, int, int]:
        return -player.score, -player.wins, player.played

    players = sorted((ClubStanding(0, *row[:-1]) for row in rows), key=merit)[:MOST_STANDINGS]
    ranks = zip(players, places(list(map(merit, players))), strict=True)
    ranked = [msgspec.structs.replace(player, rank=rank) for player, rank in ranks]
    return GameStandings(game, any(row[-1] for row in rows), ranked)


async def results(db: Database, club_id: str, limit: int, cursor: str | None) -> ClubResults:
    """Newest first."""
    given: dict[str, Any] = {"club": club_id, "limit": limit + 1}
    if cursor:
        given["time"], given["id"] = place_of(cursor)
    after = "and (finished_at, id) < (%(time)s, %(id)s)" if cursor else ""
    rows = await db.fetch_all(_RESULTS.format(after=after).encode(), given)
    fields = (dict(zip(ClubResult.__struct_fields__, row, strict=True)) for row in rows[:limit])
    page = msgspec.convert(list(fields), list[ClubResult])
    more = len(rows) > limit
    return ClubResults(page, cursor_after(page[-1].finished_at, page[-1].id) if more else None)
