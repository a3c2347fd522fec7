"""Plays numbered games on several cores. A game depends on its number, never on who plays it."""

import gc
import os
import signal
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Final, TypeAlias

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from domain.bots.arena import play_paired
from domain.bots.selfplay import play_out
from domain.bots.tally import Tally
from domain.games import game_named
from domain.kernel.game import Setup
from domain.kernel.randomness import simulation_seed
from domain.replay.simulated import replay_of
from infra.packs import load_packs, loaded_from
from services.selfplay.policies import load_policy

_LARGEST_BATCH: Final = 20
_BATCHES_QUEUED: Final = 256
_YOUNG_OBJECTS: Final = 20_000

PlayOne: TypeAlias = Callable[[int], Tally]


@dataclass(frozen=True)
class Simulation:
    setup: Setup
    seed: int
    bot: str
    out: Path | None = None

    def __call__(self, number: int) -> Tally:
        setup, game = self.setup, game_named(self.setup.game)
        secret = simulation_seed(self.seed, number)
        play, events = play_out(game, setup, secret, [load_policy(game.id, self.bot)] * setup.seats)
        if self.out is not None and play.flow.end is not None:
            replay = replay_of(game, setup, secret, events, [self.bot] * setup.seats)
            (self.out / f"{game.id}-{self.seed}-{number + 1:05}.jsonl").write_bytes(replay)
        tally = Tally()
        tally.count(number, play, events, measured=range(1, setup.seats + 1))
        return tally


@dataclass(frozen=True)
class Matchup:
    setup: Setup
    seed: int
    bot: str
    against: str

    def __call__(self, number: int) -> Tally:
        game = game_named(self.setup.game)
        bot, against = (load_policy(game.id, name) for name in (self.bot, self.against))
        return play_paired(game, self.setup, self.seed, number, bot, against)


def run_games(play_one: PlayOne, games: int, jobs: int | None = None) -> Tally:
    """Shows progress if standard error is a terminal. `jobs` is every core by default."""
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    total = Tally()
    # Without a refreshing thread, since the workers are forked while the bar is up.
    with Progress(
        *columns,
        console=console,
        transient=True,
        auto_refresh=False,
        disable=not console.is_terminal,
    ) as progress:
        task = progress.add_task("Playing", total=games)
        for tally in _batches(play_one, games, min(jobs or _cores(), games)):
            total.add(tally)
            progress.update(task, completed=total.games, refresh=True)
    return total


def _batches(play_one: PlayOne, games: int, jobs: int) -> Iterator[Tally]:
    size = max(1, min(_LARGEST_BATCH, games // (4 * jobs)))
    starts = range(0, games, size)
    play_batch = partial(_play_batch, play_one, size, games)
    if jobs == 1:
        yield from map(play_batch, starts)
        return
    pool = ProcessPoolExecutor(jobs, initializer=_prepare_process, initargs=(loaded_from(),))
    try:
        for first in range(0, len(starts), _BATCHES_QUEUED):
            yield from pool.map(play_batch, starts[first : first + _BATCHES_QUEUED])
    finally:
        pool.shutdown(cancel_futures=True)


def _prepare_process(packs_folder: str | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # A forked process has the packs already, and a spawned one does not.
    load_packs(packs_folder)


def _play_batch(play_one: PlayOne, size: int, games: int, start: int) -> Tally:
    began = time.process_time()
    # A game's events stay alive until it ends, and the collector would walk them again and again.
    gc.set_threshold(_YOUNG_OBJECTS)
    tally = Tally()
    for number in range(start, min(start + size, games)):
        tally.add(play_one(number))
    tally.cpu_seconds = time.process_time() - began
    return tally


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
