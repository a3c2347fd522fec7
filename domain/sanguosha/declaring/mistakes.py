"""Where a pack declared something, so that a mistake can be reported with its file and line."""

import inspect
from collections.abc import Callable, Collection
from typing import Any, NamedTuple

from domain.kernel.packs import BadPack


class Origin(NamedTuple):
    module: str
    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"

    def mistake(self, message: str) -> BadPack:
        return BadPack(f"{self}: {message}")


def origin() -> Origin:
    """The nearest caller outside this folder."""
    frame = inspect.currentframe()
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        frame = frame.f_back
    assert frame is not None
    return Origin(frame.f_globals.get("__name__", ""), frame.f_code.co_filename, frame.f_lineno)


def check_one_of(what: str, value: object, allowed: Collection[object]) -> None:
    if value not in allowed:
        choices = ", ".join(map(str, allowed))
        raise origin().mistake(f"{what} is one of {choices}, not {value!r}")


def check_id(id: object) -> None:
    if not (isinstance(id, str) and id.isascii() and id.isidentifier() and id.islower()):
        raise origin().mistake(f"an id is lower-case letters, digits and _, not {id!r}")


def check_function(function: Callable[..., Any], parameters: str, *, awaited: bool = False) -> None:
    """A wrong one would otherwise show only when a match first calls it."""
    shape = f"{'async ' * awaited}def f({parameters})"
    try:
        inspect.signature(function).bind(*parameters.split(", "))
        fits = inspect.iscoroutinefunction(function) == awaited
    except TypeError:
        fits = False
    if not fits:
        name = getattr(function, "__name__", repr(function))
        raise origin().mistake(f"{name} must be like `{shape}`")
