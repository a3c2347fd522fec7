"""Timing profiles, as data. No rule or skill asks for one of them by name."""

from dataclasses import dataclass
from functools import cached_property
from typing import Final

from domain.sanguosha.engine import timings as at
from domain.sanguosha.engine.happenings import Moment
from domain.sanguosha.engine.timings import Timing


@dataclass(frozen=True, kw_only=True)
class Profile:
    moment_of: dict[Timing[Moment], Timing[Moment]]
    """The moment at which each movable timing happens."""
    limits_reset_twice: bool
    """Once-per-turn limits reset at both S6 and E7, not only at the skill's own boundary."""
    limits_before_first_turn: tuple[str, ...]
    """The boundaries whose once-per-turn skills work before the game's first S6."""
    current_counts_as_in_turn: bool
    """Whether being current is enough, for the skills on which the profiles differ."""
    counts_between_turns: bool
    """Whether a skill that counts within "each turn" works in nobody's turn."""

    @cached_property
    def placed_at(self) -> dict[Timing[Moment], list[Timing[Moment]]]:
        moments = self.moment_of.values()
        return {
            here: [x for x, there in self.moment_of.items() if there is here] for here in moments
        }


_USUAL: Final = {
    at.ENTRY: at.S2,
    at.GAME_START: at.S3,
    at.ROUND_START: at.S4,
    at.TURN_START: at.S9,
    at.OWN_TURN_END: at.E1,
}

PROFILES: Final = {
    "intuitive": Profile(
        moment_of={**_USUAL, at.ROUND_END: at.E8},
        limits_reset_twice=True,
        limits_before_first_turn=("S6", "E7"),
        current_counts_as_in_turn=False,
        counts_between_turns=True,
    ),
    "tenth": Profile(
        moment_of={
            at.ENTRY: at.S2,
            at.GAME_START: at.S3,
            at.ROUND_START: at.S1,
            at.ROUND_END: at.E7,
            at.TURN_START: at.START["prepare"],
            at.OWN_TURN_END: at.START["finish"],
        },
        limits_reset_twice=False,
        limits_before_first_turn=("E7",),
        current_counts_as_in_turn=True,
        counts_between_turns=True,
    ),
    "ol": Profile(
        moment_of={**_USUAL, at.ROUND_END: at.S1_BEFORE_COUNT},
        limits_reset_twice=False,
        limits_before_first_turn=(),
        current_counts_as_in_turn=True,
        counts_between_turns=False,
    ),
}
