"""Runs one program, and signals it when standard input closes: when our parent is gone.

A pipe closes however its holder dies, kill -9 included. This file is run as a script and imports
only the standard library: guard.py SIGNAL UID:GID FD PROGRAM [ARGUMENT]...
The program's process id is written to FD.
"""

import ctypes
import os
import signal
import sys
import threading
from contextlib import suppress

_PR_SET_PDEATHSIG = 1
_PATIENCE_SECONDS = 30


def main(stop: int, account: str, report: int, command: list[str]) -> int:
    child = os.fork()
    if child == 0:
        os.close(report)
        _become(command, account, stop)
    signal.signal(signal.SIGTERM, lambda *_: _send(child, stop))
    signal.signal(signal.SIGALRM, lambda *_: _send(child, signal.SIGKILL))
    os.write(report, f"{child}\n".encode())
    threading.Thread(target=_stop_at_end_of_input, args=(child, stop), daemon=True).start()
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


def _become(command: list[str], account: str, stop: int) -> None:
    try:
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        if account:
            uid, gid = map(int, account.split(":"))
            os.setgroups([])
            os.setgid(gid)
            os.setuid(uid)
        if sys.platform == "linux":
            # Covers the case that the guard itself is killed.
            ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, stop)
        os.execv(command[0], command)
    except OSError as error:
        print(f"cannot run {command[0]}: {error.strerror}", file=sys.stderr, flush=True)
        os._exit(127)


def _stop_at_end_of_input(child: int, stop: int) -> None:
    os.read(0, 1)
    _send(child, stop)
    signal.alarm(_PATIENCE_SECONDS)


def _send(child: int, number: int) -> None:
    with suppress(ProcessLookupError):
        os.kill(child, number)


if __name__ == "__main__":
    # Shutting the interpreter down would race with the thread, which may be awake.
    os._exit(main(int(sys.argv[1]), sys.argv[2], int(sys.argv[3]), sys.argv[4:]))
