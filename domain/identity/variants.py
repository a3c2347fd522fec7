"""House rules and timing profiles, as data. No rule or skill asks for one of them by name."""

from dataclasses import dataclass
from functools import cached_property
from typing import Final

from domain.identity.engine import timings as at
from domain.identity.engine.happenings import Tick
from domain.identity.engine.timings import Timing


@dataclass(frozen=True, kw_only=True)
class House:
    ganglie_source_judges: bool = False
    ganglie_costs_hp: bool = False
    """The source may discard equipment too, and otherwise loses HP instead of taking damage."""
    zhiheng_in_prepare: bool = False
    zhiheng_hand_only: bool = False
    wusheng_hand_only: bool = False
    lightning_on_anyone: bool = False
    horses_for_attacks_only: bool = False


HOUSES: Final = {
    "official": House(),
    "primer": House(
        ganglie_source_judges=True,
        ganglie_costs_hp=True,
        zhiheng_in_prepare=True,
        zhiheng_hand_only=True,
        wusheng_hand_only=True,
        lightning_on_anyone=True,
        horses_for_attacks_only=True,
    ),
}


@dataclass(frozen=True, kw_only=True)
class Profile:
    hangs: dict[Timing[Tick], Timing[Tick]]
    """The moment at which each movable timing happens."""
    limits_reset_twice: bool
    """Once-per-turn limits reset at both S6 and E7, not only at the skill's own boundary."""
    limits_before_first_turn: tuple[str, ...]
    """The boundaries whose once-per-turn skills work before the game's first S6."""
    current_counts_as_in_turn: bool
    """For skills on which the profiles differ (绝策)."""
    counts_between_turns: bool
    """Whether a skill that counts within "each turn" works in nobody's turn (矢北)."""

    @cached_property
    def hung_on(self) -> dict[Timing[Tick], list[Timing[Tick]]]:
        moments = self.hangs.values()
        return {here: [x for x, there in self.hangs.items() if there is here] for here in moments}


_USUAL: Final = {
    at.GAME_START: at.S3,
    at.ROUND_START: at.S4,
    at.TURN_START: at.S9,
    at.OWN_TURN_END: at.E1,
}

PROFILES: Final = {
    "intuitive": Profile(
        hangs={**_USUAL, at.ROUND_END: at.E8},
        limits_reset_twice=True,
        limits_before_first_turn=("S6", "E7"),
        current_counts_as_in_turn=False,
        counts_between_turns=True,
    ),
    "tenth": Profile(
        hangs={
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
        hangs={**_USUAL, at.ROUND_END: at.S1_BEFORE_COUNT},
        limits_reset_twice=False,
        limits_before_first_turn=(),
        current_counts_as_in_turn=True,
        counts_between_turns=False,
    ),
}
