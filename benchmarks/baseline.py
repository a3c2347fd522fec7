"""The commit against which speed is measured, taken out of git to run beside today's code."""

import io
import subprocess
import tarfile
import tempfile
from contextlib import contextmanager
from pathlib import Path

BASELINE = "bd3d216"
TODAY = Path(__file__).resolve().parent.parent


@contextmanager
def baseline_tree():
    """A temporary folder with that commit's files; or None, after saying what is missing."""
    archive = _archive()
    if archive is None:
        yield None
        return
    with tempfile.TemporaryDirectory(prefix="shiguan-baseline-") as folder:
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extraction_filter = getattr(tarfile, "data_filter", None)
            files.extractall(folder)
        yield Path(folder).resolve()


def _archive():
    try:
        git = subprocess.run(["git", "archive", BASELINE], cwd=TODAY, capture_output=True)
    except FileNotFoundError:
        missing = "git is not installed"
    else:
        if not git.returncode:
            return git.stdout
        missing = (
            "this clone lacks that commit; if it is shallow, run `git fetch --unshallow`"
            if (TODAY / ".git").exists()
            else "this folder has no git history; run the benchmark in a clone"
        )
    print(f"No ratios to commit {BASELINE}: {missing}.", flush=True)
    return None
