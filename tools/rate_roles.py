"""`python -m tools.rate_roles`: measures how often each role wins, for the points of seasons.

It rewrites `domain/seasons/win_rates.py`. Seasons that exist keep the points that they were given.
"""

import argparse
from pathlib import Path
from typing import Any, Final

from domain.games import GAMES
from domain.kernel.game import Game
from services.selfplay.runs import Simulation, run_games

TARGET: Final = Path(__file__).parents[1] / "domain" / "seasons" / "win_rates.py"
SEED: Final = 2027
BOT: Final = "smart"
_MODULE: Final = '''"""Written by `python -m tools.rate_roles`, from {games} bot games a row."""

from typing import Final

WINS_PER_THOUSAND: Final[dict[tuple[str, int], dict[str, int]]] = {{
{rows}}}
"""By game, seats and role: how many of a thousand decided matches a seat with that role wins."""
'''


def wins_per_thousand(game: Game[Any], seats: int, games: int, jobs: int | None) -> dict[str, int]:
    usual = next(pool for pool in game.pools if pool.suits == "most")
    setup = game.settle(seats, {"packs": list(usual.packs)}, None)
    tally = run_games(Simulation(setup, SEED, BOT), games, jobs)
    decided = 1 - tally.draws / tally.games
    records = tally.records("role")
    return {
        role: round(1000 * records[role]["won"] / (records[role]["played"] * decided))
        for role in game.catalog(setup).roles
        if role in records
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=600, help="for each game and table size")
    parser.add_argument("--jobs", type=int)
    given = parser.parse_args()
    rows = ""
    for game in GAMES.values():
        if game.catalog(None).roles:
            for seats in range(game.min_seats, game.max_seats + 1):
                rates = wins_per_thousand(game, seats, given.games, given.jobs)
                row = f"    {(game.id, seats)}: {rates},".replace("'", '"')
                print(row, flush=True)
                rows += row + "\n"
    TARGET.write_text(_MODULE.format(games=given.games, rows=rows), "utf-8", newline="\n")


if __name__ == "__main__":
    main()
