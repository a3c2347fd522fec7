"""Totals by role and by character, summed from the seats' rows when asked for."""

from typing import Final

from infra.database import Database
from infra.players import Player
from projections.answers import Statistics, Tally
from projections.history import listed_to

_TOTALS: Final = """
    select role, character, count(*), count(*) filter (where result = 'win'),
           count(*) filter (where result = 'loss'), count(*) filter (where result = 'draw'),
           sum(damage_dealt), sum(damage_taken), sum(healing), sum(kills)
    from history_seats where {conditions} group by role, character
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

    def by(column: int) -> list[Tally]:
        groups: dict[str, list[tuple[int, ...]]] = {}
        for row in rows:
            if row[column] is not None:
                groups.setdefault(row[column], []).append(row[2:])
        tallies = [_tally(key, groups[key]) for key in sorted(groups)]
        return sorted(tallies, key=lambda tally: -tally.played)

    return Statistics(game, name, _tally(None, [row[2:] for row in rows]), by(0), by(1))


def _tally(key: str | None, counts: list[tuple[int, ...]]) -> Tally:
    played, wins, losses, draws, dealt, taken, healing, kills = (
        sum(row[column] for row in counts) for column in range(8)
    )
    win_rate = round(wins / played, 4) if played else 0.0
    return Tally(key, played, wins, losses, draws, win_rate, dealt, taken, healing, kills)
