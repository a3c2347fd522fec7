"""The processes that a test has started: listing them, signalling them, and which still run."""

from contextlib import suppress

import psutil


def family_of(pid):
    parent = psutil.Process(pid)
    return [parent, *parent.children(recursive=True)]


def signal_family(pid, number):
    for process in family_of(pid):
        with suppress(psutil.NoSuchProcess):
            process.send_signal(number)


def survivors(processes):
    alive = []
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            if process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                alive.append(process)
    return alive
