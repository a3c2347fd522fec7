"""How fast the identity engine plays, rolls out and builds views, beside the baseline commit."""

import os
import subprocess
import sys
from collections import defaultdict
from contextlib import ExitStack, contextmanager
from itertools import count, islice
from statistics import median

from benchmarks.baseline import BASELINE, TODAY, baseline_tree
from benchmarks.harness import is_quick, method, report

# What is counted, today's run, the baseline's that it is set against, games a run, and the target.
FIGURES = (
    ("Decisions, random bots", "random_play", "random_play", 3, 1.2),
    ("Decisions, rollouts to the end of the turn", "turn_rollouts", "random_play", 2, 1.8),
    ("Decisions, rollouts to the end of the game", "whole_rollouts", "random_play", 3, 1.8),
    ("Views", "views", "views", 1, None),
    ("Whole games, smart bots", "smart_play", "smart_play", 1, None),
)
LEAST_RATES = {"random_play": 10_000, "smart_play": 2}


@contextmanager
def runs_in(tree):
    """A function that has a child process do one run on the code in `tree`."""
    program = "import runpy, sys; runpy.run_path(sys.argv[1])['serve']()"
    with subprocess.Popen(
        [sys.executable, "-c", program, TODAY / "benchmarks" / "engine_runs.py"],
        cwd=tree,
        env={**os.environ, "PYTHONPATH": str(tree)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as child:

        def run(name, seed, games):
            print(name, seed, games, file=child.stdin, flush=True)
            reply = child.stdout.readline() or sys.exit(f"{name} failed in {tree}")
            return tuple(map(float, reply.split()))

        yield run


def rates_of(trees, runs, games, seeds):
    """Each tree's count for a CPU-second. They take turns to go first."""
    results = [[] for _ in trees]
    for seed in seeds:
        turns = list(zip(trees, runs, results, strict=False))
        for tree, run, result in turns[:: 1 if seed % 2 else -1]:
            result.append(tree(run, seed, games))
    return [sum(n for n, _ in each) / sum(seconds for _, seconds in each) for each in results]


def spread(values, form):
    return f"{median(values):{form}} ({min(values):{form}} to {max(values):{form}})"


def one_round(folders, seeds, runs_a_figure):
    """In new processes, since one can be a few percent faster than another for all its life."""
    with ExitStack() as stack:
        trees = [stack.enter_context(runs_in(folder)) for folder in folders]
        for what, *runs, games, _ in FIGURES:
            # The first runs only warm the caches.
            rates_of(trees, runs, games, islice(seeds, 1 + runs_a_figure // 5))
            yield what, rates_of(trees, runs, games, islice(seeds, runs_a_figure))


def main():
    rounds, runs_a_figure = (1, 1) if is_quick() else (7, 16)
    seeds, rates = count(), defaultdict(list)
    with baseline_tree() as baseline:
        for _ in range(rounds):
            for what, pair in one_round(filter(None, [TODAY, baseline]), seeds, runs_a_figure):
                rates[what].append(pair)
    for what, run, against, _, target in FIGURES:
        form = ".1f" if run == "smart_play" else ",.0f"
        own, floor = [each[0] for each in rates[what]], LEAST_RATES.get(run)
        report(f"{what}, per CPU-second", spread(own, form), floor, floor and median(own) >= floor)
        if baseline is not None:
            ratios = [new / old for new, old in rates[what]]
            whose = BASELINE if run == against else f"{BASELINE}'s random play"
            met = target and median(ratios) >= target
            report(f"  times {whose}", spread(ratios, ".2f"), target, met)
    method(f"""Identity at 8 seats with default options. Today's code and commit {BASELINE} have a
        process each, and take turns at runs of one to three games, on the same seeds. Figures are
        medians and ranges of {rounds} rounds of {runs_a_figure} runs, each after a few to warm up.
        Bots play as in `shiguan simulate`. Rollouts choose at random, and their making is timed:
        those to the end of the game start at each game's first play phase, the others at every
        checkpoint in a play phase. Views are those of the seat asked, at every prompt.""")


if __name__ == "__main__":
    main()
