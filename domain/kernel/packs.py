"""What can be wrong with a pack."""

from domain.kernel.errors import NewerRules
from domain.kernel.game import PackRecord


class BadPack(Exception):
    """A mistake in a pack. The message begins with its file and line."""


class MissingPack(NewerRules):
    """The match cannot go on until its pack is installed."""

    def __init__(self, record: PackRecord) -> None:
        super().__init__(record)
        self.record = record

    def __str__(self) -> str:
        return (
            f"this match needs the pack {self.record.id!r} at revision {self.record.revision} "
            "or later, which is not installed here"
        )
