"""Fits each side's chance of winning to games between `smart` bots, and writes the weights.

python -m tools.fit_odds --games 6000
"""

import argparse
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path
from typing import Final

import numpy as np

from domain.bots.sanguosha.lore import lore_of, rules_of
from domain.bots.sanguosha.odds import fitted
from domain.bots.sanguosha.odds.features import GUESSES
from domain.bots.sanguosha.odds.sides import PARTS, sides_of
from domain.bots.sanguosha.smart.bot import SmartBot
from domain.bots.selfplay import play_out
from domain.kernel.events import KERNEL_TYPES
from domain.kernel.game import Setup
from domain.kernel.randomness import simulation_seed
from domain.sanguosha.engine.board import Board
from domain.sanguosha.packs import built_in_packs
from domain.sanguosha.state.events import TurnBegan
from tools.odds_regression import Fit, Played, Sample, fit

SHARES: Final = {
    **{("identity", seats): 1 for seats in range(2, 11)},
    ("identity", 2): 24,
    ("identity", 3): 2,
    ("identity", 4): 2,
    ("identity", 5): 14,
    ("identity", 8): 2,
    ("one_on_one", 2): 4,
    ("landlord", 3): 6,
    ("doubles", 4): 5,
}
TABLES: Final = [table for table, share in SHARES.items() for _ in range(share)]
HELD_OUT: Final = 5
"""One game in so many."""


@cache
def setup_of(mode: str, seats: int, all_packs: bool) -> Setup:
    options = {"packs": [pack.id for pack in built_in_packs()]} if all_packs else {}
    return rules_of(mode).settle(seats, options, None)


def play(seed: int, number: int) -> Played:
    lap, at = divmod(number, len(TABLES))
    mode, seats = TABLES[at]
    game, setup = rules_of(mode), setup_of(mode, seats, (lap + at) % 2 == 0)
    played, events = play_out(game, setup, simulation_seed(seed, number), [SmartBot()] * seats)
    table, lore, positions = game.empty_table(setup), lore_of(setup), []
    for event in events:
        if type(event) is TurnBegan:
            positions.append(sides_of(lore, game.mode, Board(table, game.library.book)))
        if type(event) not in KERNEL_TYPES:
            table = game.evolve(table, event)
    return Played(f"{mode} {seats}", positions, played.flow.end.winners if played.flow.end else ())


def report(sample: Sample, model: Fit) -> Iterator[str]:
    chances = sample.predict(model)[0]
    won, tables = sample.won == 1, np.array(sample.tables)[sample.position]
    blind = np.log(np.bincount(sample.position))[sample.position]
    yield "table         positions  log loss  of even chances"
    for table in dict.fromkeys(sample.tables):
        rows = won & (tables == table)
        loss = -np.log(chances[rows]).mean()
        yield f"{table:13} {rows.sum():9} {loss:9.3f} {blind[rows].mean():16.3f}"
    yield "estimate      sides   mean    won"
    tenths = np.minimum(chances * 10, 9).astype(int)
    for tenth in np.unique(tenths):
        rows = tenths == tenth
        span = f"{10 * tenth}-{10 * tenth + 10}%"
        yield f"{span:9} {rows.sum():9} {chances[rows].mean():6.1%} {won[rows].mean():6.1%}"


def source(model: Fit) -> str:
    """The text of `fitted.py`."""
    columns = zip(GUESSES, model.weights.T.tolist(), strict=True)
    rows = "".join(f'    "{name}": {tuple(round(x, 3) for x in row)},\n' for name, row in columns)
    edges = "".join(f'    "{name}": {x:.3f},\n' for name, x in sorted(model.edges.items()))
    return f'''"""Written by `python -m tools.fit_odds`."""

from typing import Final

# fmt: off
WEIGHTS: Final[dict[str, tuple[float, ...]]] = {{
    # {", ".join(PARTS)}
{rows}}}
# fmt: on
EDGES: Final = {{
{edges}}}
SOFTNESS: Final = {model.softness:.3f}
'''


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=6000, help="in all")
    parser.add_argument("--seed", type=int, default=2, choices=range(1000), metavar="0-999")
    parser.add_argument("--jobs", type=int, help="processes; by default one for each core")
    parser.add_argument("--out", type=Path, default=Path(fitted.__file__))
    given = parser.parse_args()
    if given.games < 2 * len(TABLES):
        parser.error(f"--games must be at least {2 * len(TABLES)}, to play every kind of table")

    with ProcessPoolExecutor(given.jobs) as pool:

        def sample(held_out: bool) -> Sample:
            numbers = [x for x in range(given.games) if (x % HELD_OUT == 0) == held_out]
            games = pool.map(partial(play, given.seed), numbers, chunksize=20)
            return Sample(game for game in games if game.winners)

        taught, held_out = sample(False), sample(True)
    model = fit(taught)
    print("On games that were held out:", *report(held_out, model), sep="\n")
    given.out.write_text(source(model), encoding="utf-8")


if __name__ == "__main__":
    main()
