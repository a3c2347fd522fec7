"""Totals by role and by character, summed from the seats' rows when asked for."""

from typing import Final

from infra.database import Database
from infra.players import Player
from projections.answers import Statistics, Tally
from projections.history import listed_to

_TOTALS: Final = """
    select case when grouping(role) = 0 then 'role' when grouping(character) = 0 then 'character'
                else 'overall' end,
           coalesce(role, character), count(*), count(*) filter (where result = 'win'),
           count(*) filter (where result = 'loss'), count(*) filter (where result = 'draw'),
           coalesce(sum(damage_dealt), 0), coalesce(sum(damage_taken), 0),
           coalesce(sum(healing), 0), coalesce(sum(kills), 0), count(distinct match_id)
    from history_seats where {conditions} group by grouping sets (role, character, ())
    having coalesce(role, character) is not null or grouping(role, character) = 3
    order by count(*) desc, coalesce(role, character) collate "C"
"""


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

    Aborted matches never count. Without `bots`, neither do seats that began as bots.
    """
    player_id, name = (None, None) if player is None else (player.id, player.name)
    conditions = ["game = %(game)s", "result <> 'aborted'"]
    if player_id is not None:
        conditions.append(listed_to(player_id, viewer_id))
    if seats is not None:
        conditions.append("seats = %(seats)s")
    if not bots:
        conditions.append("player_id is not null")
    rows = await db.fetch_all(
        _TOTALS.format(conditions=" and ".join(conditions)).encode(),
        {"game": game, "player_id": player_id, "viewer_id": viewer_id, "seats": seats},
    )

    def tallies(group: str) -> list[Tally]:
        return [_tally(*row[1:]) for row in rows if row[0] == group]

    return Statistics(game, name, tallies("overall")[0], tallies("role"), tallies("character"))


async def matches_with(db: Database, game: str, characters: list[str]) -> dict[str, str]:
    """The id of some match in which each was played."""
    query = """select character, min(match_id) from history_seats
               where game = %s and character = any (%s) group by character"""
    return {row[0]: row[1] for row in await db.fetch_all(query, [game, characters])}


def _tally(key: str | None, played: int, wins: int, losses: int, draws: int, *rest: int) -> Tally:
    win_rate = round(wins / played, 4) if played else 0.0
    return Tally(key, played, wins, losses, draws, win_rate, *rest)
