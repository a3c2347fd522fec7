"""What can be wrong with a pack."""

from collections.abc import Collection

from domain.kernel.causes import Cause, because
from domain.kernel.errors import Explained, NewerRules
from domain.kernel.game import PackRecord


class BadPack(Exception):
    """A mistake in a pack. The message begins with its file and line."""


class BadResult(TypeError):
    """A pack's function has returned the wrong thing, so no traceback shows its `place`."""

    def __init__(self, message: str, place: str = "") -> None:
        super().__init__(message)
        self.place = place


class MissingPack(Explained, NewerRules):
    """The match cannot go on until its pack is installed."""

    def __init__(self, record: PackRecord) -> None:
        super().__init__(needing(record))


def needing(record: PackRecord) -> Cause:
    return because("missing_pack", pack=record.id, revision=record.revision)


def place_in(packages: Collection[str], error: BaseException) -> str | None:
    """The innermost file and line of its traceback that lies in one of these packages."""
    if isinstance(error, BadResult):
        return error.place
    prefixes = tuple(f"{each}." for each in packages)
    place, entry = None, error.__traceback__
    while entry is not None:
        if f"{entry.tb_frame.f_globals.get('__name__')}.".startswith(prefixes):
            place = f"{entry.tb_frame.f_code.co_filename}:{entry.tb_lineno}"
        entry = entry.tb_next
    return place
