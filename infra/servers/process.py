"""Child processes that never outlive this one, and the loopback ports that they listen on."""

import os
import random
import signal
import socket
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, NamedTuple

LOOPBACK = "127.0.0.1"
_GUARD = Path(__file__).with_name("guard.py")
# Below the range of outgoing connections, one of which could take the port during a restart.
_PORTS = range(15_000, 32_000)


class Account(NamedTuple):
    uid: int
    gid: int


class Guarded:
    """A running program. It has its own session, so that Ctrl-C leaves the order of exits to us."""

    def __init__(
        self,
        command: Sequence[str | Path],
        *,
        stop_signal: signal.Signals = signal.SIGTERM,
        account: Account | None = None,
        environment: Mapping[str, str] | None = None,
        cwd: str | Path | None = None,
        output: IO[bytes] | None = None,
        inherit: Sequence[int] = (),
    ) -> None:
        reading, writing = os.pipe()
        who = f"{account.uid}:{account.gid}" if account else ""
        guard = [sys.executable, "-IS", _GUARD, str(stop_signal.value), who, str(writing)]
        with os.fdopen(reading) as report:
            try:
                self._guard = subprocess.Popen(
                    [*map(str, guard), *command],
                    stdin=subprocess.PIPE,
                    stdout=output,
                    stderr=output,
                    env=environment,
                    cwd=cwd,
                    pass_fds=(writing, *inherit),
                    start_new_session=True,
                )
            finally:
                os.close(writing)
            self.pid = int(report.readline())

    @property
    def running(self) -> bool:
        return self._guard.poll() is None

    def wait(self, seconds: float | None = None) -> int:
        """Wait for the program to end by itself, and give its exit status."""
        self._guard.wait(seconds)
        return self.stop()

    def stop(self) -> int:
        """Send the stop signal, and give the exit status once the program has ended."""
        assert self._guard.stdin is not None
        self._guard.stdin.close()
        return self._guard.wait()

    def kill(self) -> None:
        if self.running:
            with suppress(ProcessLookupError):
                os.kill(self.pid, signal.SIGKILL)
        self.stop()


def free_port(preferred: int = 0) -> int:
    port = preferred
    while not (port and _is_free(port)):
        port = random.SystemRandom().choice(_PORTS)
    return port


def _is_free(port: int) -> bool:
    try:
        socket.create_server((LOOPBACK, port)).close()
    except OSError:
        return False
    return True
