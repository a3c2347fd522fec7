"""When skills can fire: the moments of a turn, and the steps of using, damage and judgement."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Final, Generic, TypeVar, get_args

from domain.identity.engine.happenings import Damage, Happening, Hit, Judgement, Move, Tick, Use
from domain.identity.events import Phase
from domain.kernel.cards import Seat

HappeningT = TypeVar("HappeningT", bound=Happening)

PHASES: Final[tuple[Phase, ...]] = get_args(Phase)


@dataclass(frozen=True, eq=False)
class Timing(Generic[HappeningT]):
    id: str
    subject: Callable[[HappeningT], Seat | None]
    """Whose it is. By default a skill answers only its owner's."""


def _tick(name: str) -> Timing[Tick]:
    return Timing(name, lambda tick: tick.seat)


S1_BEFORE_COUNT: Final = _tick("S1_before_count")
S1, S2, S3, S4, S5, S6, S7, S8, S9 = (_tick(f"S{number}") for number in range(1, 10))
E1, E2, E3, E4, E5, E6, E7, E8 = (_tick(f"E{number}") for number in range(1, 9))
BEFORE: Final = {phase: _tick(f"{phase}.before") for phase in PHASES}
START: Final = {phase: _tick(f"{phase}.start") for phase in PHASES}
BODY: Final = {phase: _tick(f"{phase}.body") for phase in PHASES}
END: Final = {phase: _tick(f"{phase}.end") for phase in PHASES}
MOMENTS: Final = frozenset(
    (S1_BEFORE_COUNT, S1, S2, S3, S4, S5, S6, S7, S8, S9, E1, E2, E3, E4, E5, E6, E7, E8)
).union(*(part.values() for part in (BEFORE, START, BODY, END)))

# The table's profile hangs each of these on one of the moments above.
GAME_START: Final = _tick("game_start")
ROUND_START: Final = _tick("round_start")
ROUND_END: Final = _tick("round_end")
TURN_START: Final = _tick("turn_start")
OWN_TURN_END: Final = _tick("own_turn_end")

USING: Final = Timing[Use]("using", lambda use: use.user)
TARGETED: Final = Timing[Hit]("targeted", lambda hit: hit.target)
TARGETS_FIXED: Final = Timing[Use]("targets_fixed", lambda use: use.user)
TAKING_EFFECT: Final = Timing[Hit]("taking_effect", lambda hit: hit.target)
DODGED: Final = Timing[Hit]("dodged", lambda hit: hit.use.user)
RESOLVED: Final = Timing[Use]("resolved", lambda use: use.user)

DAMAGE_BEGINS: Final = Timing[Damage]("damage_begins", lambda damage: damage.target)
DEALING: Final = Timing[Damage]("dealing", lambda damage: damage.source)
TAKING: Final = Timing[Damage]("taking", lambda damage: damage.target)
DAMAGE_LANDED: Final = Timing[Damage]("damage_landed", lambda damage: damage.target)
"""HP has just dropped. For keeping count: the dying that follows may nest further damage."""
DAMAGE_DEALT: Final = Timing[Damage]("damage_dealt", lambda damage: damage.source)
DAMAGE_TAKEN: Final = Timing[Damage]("damage_taken", lambda damage: damage.target)

DYING: Final = _tick("dying")
ASKED_FOR_OWN_RESCUE: Final = _tick("asked_for_own_rescue")
DIED: Final = _tick("died")
TURNED_UP: Final = _tick("turned_up")
BECAME_CHAINED: Final = _tick("became_chained")

RETRIAL: Final = Timing[Judgement]("retrial", lambda judgement: judgement.seat)
JUDGED: Final = Timing[Judgement]("judged", lambda judgement: judgement.seat)

MOVED: Final = Timing[Move]("moved", lambda _: None)
"""A move is nobody's: each skill says with `of` which moves concern it."""
