"""What a result is worth in a season. A rarer win is worth more, so no role is a luckier draw."""

from typing import Final

from msgspec import Struct

from domain.seasons.win_rates import WINS_PER_THOUSAND

PAR: Final = 10
MOST_FOR_A_WIN: Final = 6 * PAR
"""Else one lucky win would settle a short season."""


class Win(Struct, frozen=True):
    role: str | None
    """Null in a game without roles."""
    points: int
    win_rate: float
    capped: bool
    """It is so rare that it would be worth more, were there no limit."""


class Scoring(Struct, frozen=True):
    wins: tuple[Win, ...]
    par: int
    """What a match is worth on average, and so what a draw gives."""

    def points_for(self, role: str | None, result: str, *, conceded: bool) -> int | None:
        """None for a match that ended without a result."""
        if conceded or result == "loss":
            return 0
        if result == "win":
            worth = {win.role: win.points for win in self.wins}
            # A later release may deal a role that the season does not know.
            return worth.get(role, min(worth.values()))
        return self.par if result == "draw" else None


def scoring_for(game_id: str, seats: int) -> Scoring:
    """In a game without measured roles, each seat is taken to be as likely to win as any other."""
    measured = WINS_PER_THOUSAND.get((game_id, seats))
    if measured is None:
        return Scoring((_win(None, 1 / seats),), PAR)
    return Scoring(tuple(_win(role, wins / 1000) for role, wins in measured.items()), PAR)


def _win(role: str | None, rate: float) -> Win:
    fair = round(PAR / max(rate, 0.001))
    return Win(role, min(fair, MOST_FOR_A_WIN), round(rate, 3), fair > MOST_FOR_A_WIN)
