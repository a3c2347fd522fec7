"""What is fixed when a season is made, so that neither a release nor a pack changes it midway."""

from msgspec import Struct

from domain.kernel.game import Setup
from domain.match.header import Clock, Watchers
from domain.seasons.points import Scoring
from domain.seasons.scheduler import Remainder


class Format(Struct, frozen=True, kw_only=True):
    setup: Setup
    clock: Clock
    remainder: Remainder
    scoring: Scoring
    rated: bool
    watchers: Watchers
    vacation_days: int

    def fewest_people(self, entered: int) -> int:
        """With fewer left there is no next round. One who entered alone plays on against bots."""
        return self.setup.seats if self.remainder == "byes" else 1 if entered <= 1 else 2
