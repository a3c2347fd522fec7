"""Keeps a stranger's scenario from holding a lane's process."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final, NoReturn

import structlog

from domain.kernel.causes import because
from domain.kernel.errors import BadInput, Explained

CPU_SECONDS: Final = 2
"""Of the processor's, so that a busy machine refuses nothing that an idle one would run."""
_AGAIN_SECONDS: Final = 0.05
"""Python drops an exception that lands in a finalizer, and a run discards many coroutines."""

log = structlog.get_logger()


class _OutOfTime(BaseException):
    """Not an `Exception`, which the rules would take for a fault of their own."""


@contextmanager
def bounded() -> Iterator[None]:
    """For the main thread, and for work that never awaits."""

    def interrupt(*_: object) -> NoReturn:
        raise _OutOfTime

    signal.signal(signal.SIGVTALRM, interrupt)
    try:
        signal.setitimer(signal.ITIMER_VIRTUAL, CPU_SECONDS, _AGAIN_SECONDS)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    except _OutOfTime:
        # It may have landed in the `finally` above.
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        raise BadInput(because("scenario_too_slow", n=CPU_SECONDS)) from None
    except Explained:
        raise
    except Exception as error:
        # A file can lay a table that no match comes to, and which no rule was written for.
        log.warning("scenario_broke_the_rules", exc_info=error)
        raise BadInput(because("scenario_breaks_rules", error=type(error).__name__)) from None
