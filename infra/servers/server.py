"""What a private Postgres and a private Redis have in common."""

import os
import signal
import sys
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import ClassVar, Self

from infra.errors import CannotRun
from infra.servers.folders import open_private, server_account, try_lock
from infra.servers.process import Guarded

_START_SECONDS = 120
_POLL_SECONDS = 0.02
_LOG_BYTES = 10_000_000


class Server(ABC):
    """A server on a loopback port, with its files in `folder`. It may be started many times."""

    name: ClassVar[str]
    stop_signal: ClassVar[signal.Signals]

    def __init__(self, folder: Path, port: int, password: str) -> None:
        self.folder = folder
        self.port = port
        self.password = password
        self.process: Guarded | None = None
        self._account = server_account(folder)
        self._log = folder.with_suffix(".log")
        self._inherit: list[int] = []

    @property
    @abstractmethod
    def url(self) -> str: ...

    @abstractmethod
    def _prepare(self, home: str) -> Sequence[str | Path]:
        """Make the files that the server needs and give its command. `home` names its folder."""

    @abstractmethod
    def _is_ready(self) -> bool: ...

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    @property
    def running(self) -> bool:
        return self.process is not None and self.process.running

    def start(self) -> None:
        """Return once the server answers."""
        self.stop()
        self._claim_folder()
        with self._sole_use() as home:
            self.process = self._spawn(self._prepare(home))
        try:
            give_up_at = time.monotonic() + _START_SECONDS
            while not self._is_ready():
                if not self.running or time.monotonic() > give_up_at:
                    raise self._failure()
                time.sleep(_POLL_SECONDS)
        except BaseException:
            self.stop()
            raise

    def stop(self) -> None:
        if self.process:
            self.process.stop()

    def kill(self) -> None:
        if self.process:
            self.process.kill()

    def _claim_folder(self) -> None:
        self.folder.mkdir(mode=0o700, exist_ok=True)
        if self._account and self.folder.stat().st_uid != self._account.uid:
            for path in (*self.folder.rglob("*"), self.folder):
                os.lchown(path, *self._account)
        if self._log.exists() and self._log.stat().st_size > _LOG_BYTES:
            self._log.replace(self._log.with_suffix(".log.old"))

    @contextmanager
    def _sole_use(self) -> Iterator[str]:
        """Wait until an earlier server's processes, which all inherit this lock, have ended."""
        with open_private(self.folder.with_suffix(".lock"), "ab") as lock:
            give_up_at = time.monotonic() + _START_SECONDS
            while not try_lock(lock):
                if time.monotonic() > give_up_at:
                    raise CannotRun(f"an earlier {self.name} is still running on {self.folder}")
                time.sleep(_POLL_SECONDS)
            handle = os.open(self.folder, os.O_RDONLY)
            self._inherit = [lock.fileno(), handle]
            try:
                # Root's folders are often closed to the server's account. An inherited handle
                # lets it into its own folder with no permission loosened on those above.
                by_handle = self._account and sys.platform == "linux"
                yield f"/proc/self/fd/{handle}" if by_handle else str(self.folder.absolute())
            finally:
                os.close(handle)

    def _spawn(self, command: Sequence[str | Path]) -> Guarded:
        with open_private(self._log, "ab") as log:
            return Guarded(
                command,
                stop_signal=self.stop_signal,
                account=self._account,
                # The user's PG* variables and locale are not meant for this server.
                environment={"PATH": os.defpath, "LC_ALL": "C"},
                cwd="/",
                output=log,
                inherit=self._inherit,
            )

    def _write(self, name: str, text: str) -> None:
        with open_private(self.folder / name, "wb") as file:
            if self._account:
                os.fchown(file.fileno(), *self._account)
            file.write(text.encode())

    def _failure(self) -> CannotRun:
        lines = self._log.read_text(errors="replace").strip().splitlines()[-8:] or ["no output"]
        causes = [line for line in lines if "FATAL" in line or "error" in line.lower()] or lines
        return CannotRun(f"{self.name} did not start: {causes[-1].strip()} (see {self._log})")
