"""Keeps the child processes of `serve` running."""

import os
import shutil
import signal
import sys
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Self

import structlog

from infra.errors import CannotRun
from infra.servers.process import Guarded
from infra.servers.server import Server
from infra.settings import Settings

_CHECK_SECONDS = 1


class WorkerProcess:
    """A process of its own, so that a thinking bot never delays a person's answer."""

    name = "worker"

    def __init__(self, settings: Settings) -> None:
        self._environment = {**os.environ, **settings.to_environment()}

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._process.stop()

    @property
    def running(self) -> bool:
        return self._process.running

    def start(self) -> None:
        command = [sys.executable, "-P", "-m", "services.cli.main", "worker"]
        self._process = Guarded(command, environment=self._environment)


@contextmanager
def supervised(children: Sequence[Server | WorkerProcess]) -> Iterator[None]:
    done = threading.Event()
    thread = threading.Thread(target=_restart_the_dead, args=(children, done))
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def _restart_the_dead(children: Sequence[Server | WorkerProcess], done: threading.Event) -> None:
    log = structlog.get_logger()
    while not done.wait(_CHECK_SECONDS):
        for child in children:
            if not child.running:
                log.warning("restarting a process that ended", process=child.name)
                try:
                    child.start()
                except (CannotRun, OSError) as error:
                    log.error("the restart failed", process=child.name, error=error)


def follow_parent() -> None:
    """Send ourselves SIGTERM once the parent is gone: `make` passes on no kill -9."""
    parent = os.getppid()

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(_CHECK_SECONDS / 4)
        os.kill(os.getpid(), signal.SIGTERM)

    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def shared_metrics(data_folder: Path | None) -> Iterator[None]:
    """Makes the API's /metrics include its worker's. Enter it before importing either."""
    with ExitStack() as stack:
        parent = data_folder or Path(stack.enter_context(tempfile.TemporaryDirectory()))
        folder = parent / "metrics"
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = str(folder)
        yield
