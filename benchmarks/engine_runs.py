"""The timed runs of `benchmarks.engine`, in a child process, on the code of its working folder.

That may be the baseline's, so only what it has is imported at the top.
"""

import os
import sys
import time
from pathlib import Path
from random import Random

from msgspec.structs import replace

import domain
from domain.bots.random_bot import RandomBot
from domain.games import GAMES
from domain.kernel.cards import Labels
from domain.kernel.events import Asked, Checkpoint
from domain.kernel.play import Play, fold
from domain.kernel.randomness import simulation_seed
from services.selfplay.runs import Simulation, run_games

GAME = GAMES["identity"]
SETUP = GAME.settle(8, {}, None)
RANDOM = RandomBot()


def random_play(seed, games):
    tally = run_games(Simulation(SETUP, seed, "random"), games, 1)
    return tally.decisions, tally.cpu_seconds


def smart_play(seed, games):
    tally = run_games(Simulation(SETUP, seed, "smart"), games, 1)
    return tally.games, tally.cpu_seconds


def whole_rollouts(seed, games):
    return _rolled_out([next(_checkpoints(seed, number)) for number in range(games)], seed, None)


def turn_rollouts(seed, games):
    starts = [each for number in range(games) for each in _checkpoints(seed, number)]
    return _rolled_out(starts, seed, lambda table: not table.turn.agenda)


def views(seed, games):
    asked = [
        (table, event.prompt.seat)
        for number in range(games)
        for event, table, _ in _states(seed, number)
        if type(event) is Asked
    ]
    began = time.process_time()
    for table, seat in asked:
        GAME.view(table, seat)
    return len(asked), time.process_time() - began


def _states(seed, number):
    """Each event of a random game, with the table and flow after it."""
    play, rng, state = Play(GAME, SETUP, simulation_seed(seed, number)), Random(number), None
    while prompts := play.flow.prompts:
        for event in play.take_events():
            state = fold(GAME, SETUP, [event], state)
            yield event, *state
        play.answer(prompts[0].seat, RANDOM.decide(None, None, prompts[0], rng))


def _checkpoints(seed, number):
    labels = Labels.fixed(GAME.deck(SETUP))
    for event, table, flow in _states(seed, number):
        if type(event) is Checkpoint and table.turn.phase == "play":
            yield replace(table, labels=labels), flow


def _rolled_out(starts, seed, until):
    from domain.kernel.rollout import Rollout

    rng, decisions = Random(seed), 0
    began = time.process_time()
    for table, flow in starts:
        rollout = Rollout(GAME, table, flow, rng, until=until)
        while prompts := rollout.prompts:
            rollout.answer(prompts[0].seat, RANDOM.decide(None, None, prompts[0], rng))
            decisions += 1
    return decisions, time.process_time() - began


def serve():
    """Answers each line of `RUN SEED GAMES` with that run's count and CPU-seconds."""
    if not Path(domain.__file__).resolve().is_relative_to(Path.cwd()):
        sys.exit(f"the rules came from {domain.__file__}, not from {Path.cwd()}")
    if hasattr(os, "sched_setaffinity"):
        # The same core for both trees, since one may be busier than another.
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    for line in sys.stdin:
        name, seed, games = line.split()
        print(*globals()[name](int(seed), int(games)), flush=True)
