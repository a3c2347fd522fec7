"""How long it takes to read and audit the replay of an 8-seat match."""

import statistics
import tempfile
import time
from pathlib import Path

from benchmarks.harness import is_quick, method, report
from domain.audit.audit import verify
from domain.bots.kinds import DEFAULT_KIND
from domain.games import GAMES
from domain.replay.reader import read_replay
from domain.replay.simulated import replay_of
from tests.support.processes import shiguan
from tests.support.records import FIRST_GAME, bot_game

SEATS = 8
TARGET_SECONDS = 0.5


def seconds_for(check):
    began = time.perf_counter()
    assert check()
    return time.perf_counter() - began


def main():
    games, kind = 3 if is_quick() else 30, DEFAULT_KIND
    files = [
        replay_of(GAMES[FIRST_GAME], *bot_game(FIRST_GAME, SEATS, number, kind), [kind] * SEATS)
        for number in range(games)
    ]
    files.sort(key=len)
    times = [seconds_for(lambda file=file: verify(read_replay(file)).ok) for file in files]
    typical = files[games // 2]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "match.jsonl")
        path.write_bytes(typical)
        commands = [
            seconds_for(lambda: shiguan("replay", "verify", path).returncode == 0) for _ in range(5)
        ]

    figure = f"median {statistics.median(times):.3f} s, slowest {max(times):.3f} s"
    report("Verifying a replay", figure, f"under {TARGET_SECONDS} s", max(times) < TARGET_SECONDS)
    report("`shiguan replay verify`, start-up included", f"{statistics.median(commands):.2f} s")
    report("The median replay", f"{len(typical.splitlines()) - 1:,} events, {len(typical):,} bytes")
    method(
        f"""{games} games of {SEATS} {kind} bots. Each file is parsed and given the whole audit:
        chain, seed, shuffles, room and a re-run of the rules. The command is timed five times on
        the median file."""
    )


if __name__ == "__main__":
    main()
