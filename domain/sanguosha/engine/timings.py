"""When skills can fire: the moments of a turn, and the steps of using, damage and judgement."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain
from typing import Final, Generic, TypeVar, get_args

from domain.kernel.cards import Seat
from domain.sanguosha.engine.happenings import (
    Damage,
    Death,
    Happening,
    Hit,
    HpChange,
    Judgement,
    Moment,
    Move,
    Played,
    Use,
)
from domain.sanguosha.state.events import Phase

HappeningT = TypeVar("HappeningT", bound=Happening)

PHASES: Final[tuple[Phase, ...]] = get_args(Phase)


@dataclass(frozen=True, eq=False)
class Timing(Generic[HappeningT]):
    id: str
    subject: Callable[[HappeningT], Seat | None]
    """Whose it is. By default a skill answers only its owner's."""


def _moment(name: str) -> Timing[Moment]:
    return Timing(name, lambda moment: moment.seat)


S1_BEFORE_COUNT: Final = _moment("S1_before_count")
S1, S2, S3, S4, S5, S6, S7, S8, S9 = (_moment(f"S{number}") for number in range(1, 10))
E1, E2, E3, E4, E5, E6, E7, E8 = (_moment(f"E{number}") for number in range(1, 9))
BEFORE: Final = {phase: _moment(f"{phase}.before") for phase in PHASES}
START: Final = {phase: _moment(f"{phase}.start") for phase in PHASES}
BODY: Final = {phase: _moment(f"{phase}.body") for phase in PHASES}
END: Final = {phase: _moment(f"{phase}.end") for phase in PHASES}
OF_PHASE: Final = {each: (BEFORE[each], START[each], BODY[each], END[each]) for each in PHASES}
OPENING: Final = (S1, S2, S3, S4, S5, S6, S7, S8, S9)
CLOSING: Final = (E1, E2, E3, E4, E5, E6, E7)
COURSE: Final = (S1_BEFORE_COUNT, *OPENING, *chain(*OF_PHASE.values()), *CLOSING, E8)
"""Every moment in order. The first and the last come only between rounds, if at all."""
MOMENTS: Final = frozenset(COURSE)

# The table's profile places each of these at one of the moments above.
GAME_START: Final = _moment("game_start")
ROUND_START: Final = _moment("round_start")
ROUND_END: Final = _moment("round_end")
TURN_START: Final = _moment("turn_start")
OWN_TURN_END: Final = _moment("own_turn_end")
ENTRY: Final = _moment("entry")
"""For the first generals. One that enters later answers this and `GAME_START` as it enters."""

USING: Final = Timing[Use]("using", lambda use: use.user)
PLAYED: Final = Timing[Played]("played", lambda played: played.user)
TARGETED: Final = Timing[Hit]("targeted", lambda hit: hit.target)
TARGETS_FIXED: Final = Timing[Use]("targets_fixed", lambda use: use.user)
TAKING_EFFECT: Final = Timing[Hit]("taking_effect", lambda hit: hit.target)
DODGED: Final = Timing[Hit]("dodged", lambda hit: hit.use.user)
RESOLVED: Final = Timing[Use]("resolved", lambda use: use.user)

BEFORE_DAMAGE: Final = Timing[Damage]("before_damage", lambda damage: damage.source)
"""Nothing has changed its base amount yet. For a skill that puts something else in its place."""
DAMAGE_BEGINS: Final = Timing[Damage]("damage_begins", lambda damage: damage.target)
DEALING: Final = Timing[Damage]("dealing", lambda damage: damage.source)
TAKING: Final = Timing[Damage]("taking", lambda damage: damage.target)
DAMAGE_LANDED: Final = Timing[Damage]("damage_landed", lambda damage: damage.target)
"""HP has just dropped. For keeping count: the dying that follows may nest further damage."""
DAMAGE_DEALT: Final = Timing[Damage]("damage_dealt", lambda damage: damage.source)
DAMAGE_TAKEN: Final = Timing[Damage]("damage_taken", lambda damage: damage.target)

HP_CHANGED: Final = Timing[HpChange]("hp_changed", lambda change: change.seat)
"""HP or max HP, in any way. It comes before any dying."""
RECOVERED: Final = Timing[HpChange]("recovered", lambda change: change.seat)

DYING: Final = _moment("dying")
OWN_RESCUE: Final = _moment("own_rescue")
"""Once in a dying, as the round of pleas comes to the dying player."""
ASKED_FOR_OWN_RESCUE: Final = _moment("asked_for_own_rescue")
"""After that, before each card that they are asked for."""
RESCUED: Final = _moment("rescued")
BEFORE_DEATH: Final = _moment("before_death")
"""The rescue has failed. A player whose HP is above 0 after this survives."""
DIED: Final = Timing[Death]("died", lambda death: death.seat)
"""The dead player's own skills answer it too."""
TURNED_UP: Final = _moment("turned_up")
BECAME_CHAINED: Final = _moment("became_chained")

RETRIAL: Final = Timing[Judgement]("retrial", lambda judgement: judgement.seat)
JUDGED: Final = Timing[Judgement]("judged", lambda judgement: judgement.seat)
AFTER_JUDGEMENT: Final = Timing[Judgement]("after_judgement", lambda judgement: judgement.seat)
"""Its card has been taken or cleared away, and its result is still to be applied."""

MOVED: Final = Timing[Move]("moved", lambda _: None)
"""A move is nobody's: each skill says with `of` which moves concern it."""
