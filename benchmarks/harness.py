"""What benchmarks share: their own servers on loopback, and one way to print a figure."""

import argparse
import math
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.support.census import family_of
from tests.support.stores import new_postgres, new_redis, settings_for


def is_quick():
    """Read the command line. `--quick` only shows that a benchmark runs."""
    parser = argparse.ArgumentParser(description=sys.modules["__main__"].__doc__)
    parser.add_argument("--quick", action="store_true", help="small sizes, to see that it runs")
    return parser.parse_args().quick


@contextmanager
def servers():
    """A Postgres, configured as `serve` configures it (fsync on), and a Redis."""
    with (
        # Not the temporary folder, which is often in memory and would make fsync free.
        tempfile.TemporaryDirectory(prefix="shiguan-bench-", dir="/var/tmp") as folder,
        new_postgres(Path(folder), durable=True) as postgres,
        new_redis(Path(folder)) as redis,
    ):
        yield postgres, redis


@contextmanager
def store(**changes):
    """Settings for a migrated store on new servers."""
    with servers() as (postgres, redis):
        yield settings_for(postgres, redis, **changes)


def report(what, figure, target=None, met=None):
    verdict = {None: "", True: ": met", False: ": MISSED"}[met]
    print(f"{what}: {figure}" + (f"  (target {target}{verdict})" if target else ""), flush=True)


def method(text):
    print(f"Method: {' '.join(text.split())}", flush=True)


def percentile(values, percent):
    ordered = sorted(values)
    return ordered[max(0, math.ceil(len(ordered) * percent / 100) - 1)]


def cpu_seconds(pid):
    """Of a process and its children, ended ones included."""
    return sum(sum(process.cpu_times()[:4]) for process in family_of(pid))
