import shutil
import signal
import threading

import psutil

from infra.servers.process import Guarded
from tests.support.waiting import wait_for

SLEEP = (shutil.which("sleep"), "600")


def kill_while_its_guard_is_paused(program):
    """The guard then wakes to the program's end and to the end of its input at once."""
    guard = psutil.Process(program.pid).parent()
    wait_for(lambda: guard.num_threads() == 2, "the guard to watch its input")
    guard.suspend()
    wait_for(lambda: guard.status() == psutil.STATUS_STOPPED, "the guard to pause")
    threading.Timer(0.01, guard.resume).start()
    program.kill()


def test_a_guard_ends_cleanly_when_its_program_is_gone_before_the_stop_signal(tmp_path):
    statuses = set()
    with (tmp_path / "log").open("wb") as log:
        for _ in range(20):
            program = Guarded(SLEEP, output=log)
            kill_while_its_guard_is_paused(program)
            statuses.add(program.stop())
    assert (tmp_path / "log").read_text() == ""
    assert statuses == {256 - signal.SIGKILL}
