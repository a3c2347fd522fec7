"""Totals by role and by character, summed from the seats' rows when asked for."""

from typing import Final

from infra.database import Database
from infra.players import Player
from projections.answers import Statistics, Tally
from projections.history import listed_to

_FIGURES: Final = """
    count(*) played, count(*) filter (where result = 'win'),
    count(*) filter (where result = 'loss'), count(*) filter (where result = 'draw'),
    coalesce(sum(damage_dealt), 0), coalesce(sum(damage_taken), 0),
    coalesce(sum(healing), 0), coalesce(sum(kills), 0), count(distinct match_id)
"""
_TOTALS: Final = """
    select case when grouping(role) = 0 then 'role' else 'overall' end, role collate "C" id,
           {figures}
    from {rows} s where {conditions} group by rollup (role)
    having role is not null or grouping(role) = 1
    union all
    select 'character', id, {figures}
    from {rows} s, unnest(characters) id where {conditions} group by id
    order by played desc, id
"""
_NO_FORK: Final = """not exists (
    select from history_matches m where m.match_id = s.match_id and m.fork is not null)"""


async def statistics(
    db: Database,
    game: str,
    *,
    player: Player | None = None,
    viewer_id: str | None = None,
    seats: int | None = None,
    bots: bool = True,
) -> Statistics:
    """For one `player`, only the matches listed to the viewer count.

    Aborted matches and forks never count. Without `bots`, neither do seats that began as bots.
    """
    player_id, name = (None, None) if player is None else (player.id, player.name)
    conditions = ["game = %(game)s", "result <> 'aborted'", _NO_FORK]
    if player_id is not None:
        conditions.append(listed_to(player_id, viewer_id))
    if seats is not None:
        conditions.append("seats = %(seats)s")
    if not bots:
        conditions.append("player_id is not null")
    # The server counts a seat once, however many held it.
    source = "history_seats" if player is None else "history_holders"
    rows = await db.fetch_all(
        _TOTALS.format(figures=_FIGURES, rows=source, conditions=" and ".join(conditions)).encode(),
        {"game": game, "player_id": player_id, "viewer_id": viewer_id, "seats": seats},
    )

    def tallies(group: str) -> list[Tally]:
        return [_tally(*row[1:]) for row in rows if row[0] == group]

    return Statistics(game, name, tallies("overall")[0], tallies("role"), tallies("character"))


async def matches_with(db: Database, game: str, characters: list[str]) -> dict[str, str]:
    """The id of some match in which each was played."""
    query = """select id, min(match_id) from history_seats, unnest(characters) id
               where game = %s and id = any (%s) group by id"""
    return {row[0]: row[1] for row in await db.fetch_all(query, [game, characters])}


def _tally(key: str | None, played: int, wins: int, losses: int, draws: int, *rest: int) -> Tally:
    win_rate = round(wins / played, 4) if played else 0.0
    return Tally(key, played, wins, losses, draws, win_rate, *rest)
