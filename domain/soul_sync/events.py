"""Soul Sync's events. Each carries its outcome, so applying one takes no rule."""

from typing import Final, Literal, TypeAlias, final, get_args

from msgspec import Struct

from domain.kernel.cards import Card, Seat
from domain.kernel.events import Event
from domain.soul_sync.table import Measures, Phase, Zone

MoveCause: TypeAlias = Literal[
    "draw", "discard", "use", "spent", "equip", "set", "destroy", "overflow", "take", "lost"
]
ApCause: TypeAlias = Literal[
    "start", "prepare", "upkeep", "paid", "gained", "drained", "returned", "capped"
]


class Stats(Struct, frozen=True, gc=False):
    """The printed numbers of the form that a player takes."""

    form: str
    max_hp: int
    max_ap: int
    goal: int = 1


@final
class Revealed(Event, frozen=True, tag="characters_revealed"):
    characters: tuple[Stats, ...]


@final
class Shuffled(Event, frozen=True, tag="shuffled"):
    count: int
    keys: tuple[int, ...] = ()
    """The new deck, from the top."""
    recycled: bool = False
    """The graveyard went into it."""


@final
class TurnBegan(Event, frozen=True, tag="turn_began"):
    """Its prepare phase begins with it."""

    seat: Seat
    round: int


@final
class PhaseBegan(Event, frozen=True, tag="phase_began"):
    phase: Phase


@final
class Moved(Event, frozen=True, tag="moved"):
    """`owner` had the cards and `seat` gets them; a shared zone has neither."""

    origin: Zone
    to: Zone
    why: MoveCause
    count: int
    cards: tuple[Card, ...] = ()
    owner: Seat | None = None
    seat: Seat | None = None


@final
class ApChanged(Event, frozen=True, tag="ap_changed"):
    seat: Seat
    amount: int
    ap: int
    drained: int
    why: ApCause


@final
class Damaged(Event, frozen=True, tag="damaged"):
    seat: Seat
    amount: int
    hp: int
    source: Seat


@final
class Healed(Event, frozen=True, tag="healed"):
    seat: Seat
    amount: int
    hp: int
    source: Seat


@final
class Lost(Event, frozen=True, tag="lost"):
    seat: Seat
    source: Seat | None = None


@final
class Measured(Event, frozen=True, tag="measured"):
    """Equipment, a change of form or a loss changed somebody's RAN, DEF or distances."""

    measures: tuple[Measures, ...]


@final
class Attacked(Event, frozen=True, tag="attacked"):
    seat: Seat
    targets: tuple[Seat, ...]
    card: str | None = None
    """None for a further attack."""


@final
class Cast(Event, frozen=True, tag="cast"):
    seat: Seat
    card: str
    targets: tuple[Seat, ...] = ()


@final
class Sprung(Event, frozen=True, tag="sprung"):
    seat: Seat
    card: str
    against: Seat


@final
class SkillUsed(Event, frozen=True, tag="skill_used"):
    seat: Seat
    skill: str
    targets: tuple[Seat, ...] = ()


@final
class Thwarted(Event, frozen=True, tag="thwarted"):
    """An attack or magic of `seat`'s did not do what it set out to."""

    seat: Seat
    about: str
    how: Literal["negated", "reflected", "absorbed", "called_off"]


@final
class TurnAltered(Event, frozen=True, tag="turn_altered"):
    """The amounts are added to the turn's."""

    seat: Seat
    extra_attacks: int = 0
    boost: int = 0
    battle_given_up: bool = False


@final
class BattleSkipped(Event, frozen=True, tag="battle_skipped"):
    seat: Seat
    why: Literal["given_up", "no_ap", "no_reach", "no_cards"]


@final
class Progressed(Event, frozen=True, tag="progressed"):
    seat: Seat
    progress: int
    goal: int


@final
class Synced(Event, frozen=True, tag="synced"):
    seat: Seat
    stats: Stats
    hp: int


@final
class Reverted(Event, frozen=True, tag="reverted"):
    seat: Seat
    stats: Stats
    hp: int


@final
class Arranged(Event, frozen=True, tag="arranged"):
    """A scenario put a seat at this HP."""

    seat: Seat
    hp: int


SoulSyncEvent: TypeAlias = (
    Revealed
    | Shuffled
    | TurnBegan
    | PhaseBegan
    | Moved
    | ApChanged
    | Damaged
    | Healed
    | Lost
    | Measured
    | Attacked
    | Cast
    | Sprung
    | SkillUsed
    | Thwarted
    | TurnAltered
    | BattleSkipped
    | Progressed
    | Synced
    | Reverted
    | Arranged
)
EVENT_TYPES: Final[tuple[type[Event], ...]] = get_args(SoulSyncEvent)
