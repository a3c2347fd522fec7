"""Tunes the weights of identity's `smart` bot by self-play, and prints them.

python -m tools.tune_bots --steps 200 --games 200
"""

import argparse
import json
from dataclasses import dataclass
from itertools import count
from random import Random

from msgspec.structs import asdict

from domain.bots.arena import play_paired, win_rate
from domain.bots.sanguosha.smart.bot import SmartBot
from domain.bots.sanguosha.smart.tuning import improved
from domain.bots.sanguosha.smart.weights import Weights
from domain.bots.tally import Tally
from domain.games import GAMES
from services.selfplay.runs import run_games

IDENTITY = GAMES["identity"]
TABLES = [IDENTITY.settle(seats, {}, None) for seats in (5, 8)]


@dataclass(frozen=True)
class Duel:
    seed: int
    first_game: int
    one: Weights
    other: Weights

    def __call__(self, number: int) -> Tally:
        setup, bots = TABLES[number // 2 % 2], (SmartBot(self.one), SmartBot(self.other))
        return play_paired(IDENTITY, setup, self.seed, self.first_game + number, *bots)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--steps", type=int, default=50)
    parser.add_argument("--games", type=int, default=100, help="in each step")
    parser.add_argument("--check", type=int, default=1000, help="games to test the result on")
    parser.add_argument("--seed", type=int, default=1, choices=range(1000), metavar="0-999")
    parser.add_argument("--start", type=json.loads, default={}, help="a line of an earlier run")
    parser.add_argument("--jobs", type=int, help="processes; by default one for each core")
    given = parser.parse_args()
    blocks = count()

    def duel(one: Weights, other: Weights, games: int = given.games) -> tuple[float, float, float]:
        """Each call plays deals that no other has."""
        tally = run_games(Duel(given.seed, next(blocks) * 1_000_000, one, other), games, given.jobs)
        return win_rate(tally.won, tally.lost)

    weights, rng = Weights(**given.start), Random(given.seed)
    for _ in range(given.steps):
        weights = improved(weights, rng, lambda one, other: duel(one, other)[0])
        rounded = {name: round(value, 3) for name, value in asdict(weights).items()}
        print(json.dumps(rounded), flush=True)
    if not given.check:
        return
    rate, low, high = duel(weights, Weights(), given.check)
    print(f"Against the present weights, on new deals: {rate:.1%} ({low:.1%} to {high:.1%})")


if __name__ == "__main__":
    main()
