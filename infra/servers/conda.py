"""Fetches a program from conda-forge into the cache folder, once."""

import fcntl
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from infra.errors import CannotRun
from infra.servers.folders import default_cache_folder
from infra.servers.process import Guarded
from infra.settings import Settings, variable

_DOWNLOAD = (sys.executable, "-P", "-m", "infra.servers.conda_download")


def fetch(settings: Settings, package: str, major: int | None = None) -> Path:
    """The folder that holds the package and all that it needs."""
    cache = Path(settings.cache_folder or default_cache_folder()).expanduser().absolute()
    prefix = cache / (f"{package}-{major}" if major else package)
    done = prefix / ".complete"
    if done.exists():
        return prefix
    with _sole_use(cache) as lock:
        if not done.exists():
            # The folder's path is written into the programs, so they are installed in place.
            shutil.rmtree(prefix, ignore_errors=True)
            spec = f"{package} {major}.*" if major else package
            _download(settings, spec, prefix, cache / "downloads", lock)
            done.touch()
            shutil.rmtree(cache / "downloads", ignore_errors=True)
    return prefix


@contextmanager
def _sole_use(cache: Path) -> Iterator[int]:
    # The account that runs the servers may not be the one that fetches them.
    umask = os.umask(0o022)
    try:
        cache.mkdir(parents=True, exist_ok=True)
        with (cache / "lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield lock.fileno()
    except PermissionError:
        raise CannotRun(f"cannot write to {cache}: set {variable('cache_folder')}") from None
    finally:
        os.umask(umask)


def _download(settings: Settings, spec: str, prefix: Path, scratch: Path, lock: int) -> None:
    with tempfile.TemporaryFile() as report:
        download = Guarded(
            [*_DOWNLOAD, spec, prefix, scratch, str(report.fileno())],
            environment={**os.environ, **settings.to_environment()},
            # If we are killed, the cache stays locked until the download has ended too.
            inherit=(report.fileno(), lock),
        )
        try:
            status = download.wait()
        finally:
            download.stop()
        if status:
            report.seek(0)
            cause = report.read().decode()
            raise CannotRun(cause or f"the download of {spec} ended with status {status}")
