"""What every long-running process sets up."""

import asyncio
import gc
import resource
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

import uvloop

_OPEN_FILES = 65_536
_YOUNG_OBJECTS = 20_000


def run_process(main: Coroutine[Any, Any, None]) -> None:
    _allow_many_sockets()
    # Modules and rule tables live for good: keep the collector from walking them again and again.
    gc.freeze()
    gc.set_threshold(_YOUNG_OBJECTS)
    with asyncio.Runner(loop_factory=uvloop.new_event_loop) as runner:
        runner.run(main)


def _allow_many_sockets() -> None:
    """The usual soft limit of 1,024 files would cap the open streams."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
