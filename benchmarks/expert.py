"""How strong and how quick `expert` is, with its advice on skills and without."""

import gc
import os
import shutil
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from benchmarks.harness import is_quick, method, percentile, report
from domain.bots.arena import play_paired, win_rate
from domain.bots.kinds import policy_for
from domain.bots.sanguosha.expert.bot import ExpertBot
from domain.bots.sanguosha.smart.bot import SmartBot
from domain.bots.tally import Tally
from domain.games import GAMES
from infra.packs import load_packs

SEED = 2027
"""Fitting and tuning use seeds below 1,000."""
EXAMPLE = Path(__file__).parents[1] / "examples" / "pack"
WITH_EXAMPLES = ("gengfu", "huolang", "ganning", "sunshangxiang", "xiahoudun")


class Timed(ExpertBot):
    def __init__(self, advised):
        super().__init__(SmartBot(advised=advised), strict=True)
        self.seconds = []

    def decide(self, *given):
        began = time.process_time()
        answer = super().decide(*given)
        self.seconds.append(time.process_time() - began)
        return answer


@dataclass(frozen=True)
class Row:
    name: str
    seats: int
    games: int
    target: float | None = None
    advised: bool = True
    against: str = "smart"
    mode: str = "identity"
    examples: bool = False
    looks_ahead: bool = True

    def setup(self):
        game, options = GAMES[self.mode], {}
        if self.examples:
            seated = WITH_EXAMPLES[: self.seats]
            options = {
                "packs": ["standard", "maneuvering", "example"],
                "banned": [x.id for x in game.catalog(None).characters if x.id not in seated],
                "free_pick": True,
            }
        return game.settle(self.seats, options, None)

    def __call__(self, number):
        bot = Timed(self.advised) if self.looks_ahead else SmartBot(advised=self.advised)
        against = policy_for(self.mode, self.against)
        tally = play_paired(GAMES[self.mode], self.setup(), SEED, number, bot, against)
        return tally, getattr(bot, "seconds", [])


ROWS = (
    Row("advised-2", 2, 1000, 0.55),
    Row("advised-5", 5, 500, 0.50),
    Row("basic-5", 5, 500, 0.80, against="basic"),
    Row("unadvised-2", 2, 1000, 0.47, advised=False),
    Row("unadvised-5", 5, 500, 0.47, advised=False),
    Row("example-2", 2, 500, 0.47, advised=False, examples=True),
    Row("example-5", 5, 300, 0.47, advised=False, examples=True),
    Row("smart-unadvised-2", 2, 1000, advised=False, looks_ahead=False),
    Row("smart-unadvised-5", 5, 500, advised=False, looks_ahead=False),
    Row("1v1", 2, 100, mode="one_on_one"),
    Row("landlord", 3, 200, mode="landlord"),
    Row("2v2", 4, 200, mode="doubles"),
)


def prepare(folder):
    load_packs(folder)
    # A full collection walks all that the harness has imported, which is no cost of a decision.
    gc.freeze()


def measure(row, games):
    total, seconds = Tally(), []
    with (
        TemporaryDirectory() as packs,
        ProcessPoolExecutor(initializer=prepare, initargs=(packs,)) as pool,
    ):
        if row.examples:
            shutil.copytree(EXAMPLE, Path(packs) / "pack")
        for tally, timed in pool.map(row, range(games)):
            total.add(tally)
            seconds += timed
    assert not total.faults, total.faults
    rate, low, high = win_rate(total.won, total.lost)
    figure = f"{rate:.1%} ({low:.1%} to {high:.1%}) of {total.won + total.lost} decided in {games}"
    if seconds:
        figure += f"; {1000 * mean(seconds):.1f} ms a decision, {1000 * max(seconds):.0f} at worst"
    target = row.target and f"{row.target:.0%}"
    report(row.name, figure, target, row.target and rate >= row.target)
    return seconds


def main():
    quick, wanted = is_quick(), os.environ.get("ROWS", "").split()
    seconds = []
    for row in ROWS:
        if row.name in wanted or not wanted:
            seconds += measure(row, 2 if quick else row.games)
    if seconds:
        average, worst = 1000 * mean(seconds), 1000 * max(seconds)
        report("Mean decision", f"{average:.1f} ms", "20 ms", average <= 20)
        report("p99 decision", f"{1000 * percentile(seconds, 99):.0f} ms")
        report("Slowest decision", f"{worst:.0f} ms", "1,000 ms", worst <= 1000)
    method(f"""Paired games as in `shiguan arena`, on seed {SEED}, with default options; in brackets
        the 95% interval. Unadvised bots have no advice on any general's skill, built in or a
        pack's; their opponent keeps all of it. The example rows seat the first of
        {", ".join(WITH_EXAMPLES)} by a free pick. Times are CPU time, for every decision, searched
        or not. The variable ROWS can name the rows to play.""")


if __name__ == "__main__":
    main()
