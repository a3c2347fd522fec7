"""Runs every benchmark, or those named, each in a process of its own."""

import argparse
import os
import platform
import subprocess
import sys
from pathlib import Path


def main():
    known = sorted(
        path.stem
        for path in Path(__file__).parent.glob("[a-z]*.py")
        if '__name__ == "__main__"' in path.read_text(encoding="utf-8")
    )
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(known))
    parser.add_argument("--quick", action="store_true", help="small sizes, to see that they run")
    given = parser.parse_args()
    if unknown := set(given.names) - set(known):
        parser.error(f"no benchmark is called {unknown.pop()}; there are {', '.join(known)}")

    print(f"{os.cpu_count()} cores, {platform.platform()}, Python {platform.python_version()}")
    failed = []
    for name in given.names or known:
        print(f"\n== {name}", flush=True)
        flags = ["--quick"] if given.quick else []
        if subprocess.call([sys.executable, "-m", f"benchmarks.{name}", *flags]):
            failed.append(name)
    if failed:
        sys.exit(f"\nThese did not finish: {', '.join(failed)}")


if __name__ == "__main__":
    main()
