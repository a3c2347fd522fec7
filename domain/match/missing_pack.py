"""What a match that waits for a pack says of it."""

from typing import Self

from msgspec import Struct

from domain.games import game_named
from domain.kernel.causes import Cause
from domain.kernel.game import Setup
from domain.kernel.packs import needing


class MissingPackView(Struct, frozen=True):
    id: str
    revision: int
    """The oldest that will do."""
    message: str
    cause: Cause
    """What `message` was made from."""

    @classmethod
    def of(cls, setup: Setup, logged: str | None) -> Self | None:
        """The pack that this process lacks, or else the one that the log names."""
        game = game_named(setup.game)
        record = game.lacks(setup) or next((x for x in game.packs(setup) if x.id == logged), None)
        if record is None:
            return None
        return cls(record.id, record.revision, str(needing(record)), needing(record))
