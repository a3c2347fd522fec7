"""How fast the identity engine plays, rolls out and builds views, beside the baseline commit."""

import os
import subprocess
import sys
from collections import defaultdict
from contextlib import ExitStack, contextmanager
from statistics import median

from benchmarks.baseline import BASELINE, TODAY, baseline_tree
from benchmarks.harness import is_quick, method, report

# What is counted, today's run, the baseline's run that it is set against, and the target ratio.
FIGURES = (
    ("Decisions, random bots", "random_play", "random_play", 1.2),
    ("Decisions, rollouts to the end of the game", "whole_rollouts", "random_play", 1.8),
    ("Decisions, rollouts to the end of the turn", "turn_rollouts", "random_play", 1.8),
    ("Views", "views", "views", None),
    ("Whole games, smart bots", "smart_play", "smart_play", None),
)
SMART_GAMES_IN = 4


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
            return float(child.stdout.readline() or sys.exit(f"{name} failed in {tree}"))

        yield run


def measure(today, baseline, rounds, games):
    """Each figure's rates and ratios. The first round only warms the caches."""
    rates, ratios = defaultdict(list), defaultdict(list)
    for seed in range(rounds + 1):
        for what, run, against, _ in FIGURES:
            size = max(1, games // SMART_GAMES_IN) if run == "smart_play" else games
            if baseline is not None and seed % 2:
                old, new = baseline(against, seed, size), today(run, seed, size)
            else:
                new, old = today(run, seed, size), baseline and baseline(against, seed, size)
            if seed:
                rates[what].append(new)
                ratios[what] += [new / old] if old else []
    return rates, ratios


def spread(values, form):
    return f"{median(values):{form}} ({min(values):{form}} to {max(values):{form}})"


def main():
    rounds, games = (1, 2) if is_quick() else (11, 12)
    with ExitStack() as stack:
        tree = stack.enter_context(baseline_tree())
        baseline = tree and stack.enter_context(runs_in(tree))
        rates, ratios = measure(stack.enter_context(runs_in(TODAY)), baseline, rounds, games)
    for what, run, against, target in FIGURES:
        form = ".1f" if run == "smart_play" else ",.0f"
        report(f"{what}, per CPU-second", spread(rates[what], form))
        if ratios[what]:
            whose = BASELINE if run == against else f"{BASELINE}'s random play"
            met = target and median(ratios[what]) >= target
            report(f"  times {whose}", spread(ratios[what], ".2f"), target, met)
    method(f"""Identity at 8 seats with default options. Medians and ranges of {rounds} rounds of
        {games} games (one in {SMART_GAMES_IN} for smart bots), after one to warm up. Today's code
        and commit {BASELINE} each have a process, and take turns run by run on the same seeds.
        Bots play as in `shiguan simulate`. Rollouts choose at random, and their making is timed:
        those to the end of the game start at each game's first play phase, the others at every
        checkpoint in a play phase. Views are those of the seat asked, at every prompt.""")


if __name__ == "__main__":
    main()
