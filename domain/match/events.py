"""The room's events. They are folded apart from the table, and no script reads them."""

from typing import Final, Literal, TypeAlias, final, get_args

from domain.kernel.cards import Seat
from domain.kernel.events import Event
from domain.match.header import Clock
from domain.match.hexadecimal import Hex
from domain.match.orders import Guess, Orders
from domain.match.rest import Hours
from domain.match.times import Millis

ANYONE: Final = "anyone"

Offerer: TypeAlias = Literal["owner", "host"]
Dissolver: TypeAlias = Literal["vote", "operator"]


@final
class Joined(Event, frozen=True, tag="joined"):
    member: int
    """Counts arrivals from 1. Seats are drawn only at the start."""
    name: str
    player: str | None = None
    bot: str | None = None
    """The kind of bot, if this is not a person."""
    house: bool = False
    """A bot that the game itself adds."""
    preset: bool = False
    """Starts with the preset standing orders."""
    sends_randomness: bool = False
    """The table waits for this person's share."""
    pairs_with: str | None = None
    """The player who becomes this person's partner by sitting down too, or `anyone`."""
    seat: Seat | None = None
    """At a fork, whose seats are chosen and not drawn."""


@final
class PartnerChosen(Event, frozen=True, tag="partner_chosen"):
    """Two people are partners while each has chosen the other. A bot needs only to be chosen."""

    member: int
    partner: int | None = None
    """A member; null takes the choice back."""


@final
class RandomnessAdded(Event, frozen=True, tag="randomness_added"):
    member: int
    share: Hex = ""
    """Only the finished record shows it."""


@final
class RandomnessMissed(Event, frozen=True, tag="randomness_missed"):
    """The table gave up waiting for this person's share."""

    member: int


@final
class KeyLogged(Event, frozen=True, tag="key_logged"):
    """The server's Ed25519 public key. It may come with a secret answer, so no feed shows it."""

    key: Hex


@final
class Left(Event, frozen=True, tag="left"):
    member: int
    removed: bool = False


@final
class Renamed(Event, frozen=True, tag="renamed"):
    """A guest took another name, before the start or after it."""

    member: int
    name: str


@final
class Readied(Event, frozen=True, tag="readied"):
    member: int
    ready: bool


@final
class Cancelled(Event, frozen=True, tag="cancelled"):
    """The table closed before its match began."""

    cause: Literal["cancelled", "expired"]


@final
class Started(Event, frozen=True, tag="started"):
    seating: tuple[int, ...]
    """The member in each seat, drawn from the seed or, at a fork, as they chose."""


@final
class Conceded(Event, frozen=True, tag="conceded"):
    """A bot plays the seat to the end, and it counts as a loss."""

    seat: Seat


@final
class TakenOver(Event, frozen=True, tag="taken_over"):
    """A bot plays the seat until its owner returns. Secret prompts count, so it is private."""

    seat: Seat
    chosen: bool = False
    """The owner turned autopilot on."""


@final
class Returned(Event, frozen=True, tag="returned"):
    seat: Seat


@final
class SeemedAway(Event, frozen=True, tag="seemed_away"):
    """What others are told of a seat's absence and return. It rests on public prompts alone."""

    seat: Seat
    away: bool
    chosen: bool = False


@final
class SeatOffered(Event, frozen=True, tag="seat_offered"):
    """An invitation for a substitute was made or withdrawn. No feed shows it."""

    seat: Seat
    by: Offerer
    withdrawn: bool = False


@final
class Substituted(Event, frozen=True, tag="substituted"):
    """Another person has the seat from now on, with a fresh clock and no orders."""

    seat: Seat
    member: int
    name: str
    player: str | None = None


@final
class HoursSet(Event, frozen=True, tag="hours_set"):
    """A person's quiet hours, for clocks that begin later. No feed shows it."""

    member: int
    hours: Hours = ()


@final
class VacationSet(Event, frozen=True, tag="vacation_set"):
    """The person asks that their clock stand still from now. No feed shows it."""

    member: int
    until: Millis
    """The seat's days may run out sooner. A time that has passed ends a vacation."""


@final
class Dissolved(Event, frozen=True, tag="dissolved"):
    """The match is called off. The next event is its end."""

    by: Dissolver


@final
class GraceBegan(Event, frozen=True, tag="grace_began"):
    """Every living person is away, and no bot moves while they have time to return."""

    seats: tuple[Seat, ...]
    ms: Millis


@final
class GraceEnded(Event, frozen=True, tag="grace_ended"):
    """Someone returned, or the time ran out. No feed shows it, since what follows says as much."""


@final
class Proposed(Event, frozen=True, tag="proposed"):
    seat: Seat
    clock: Clock | None = None
    """The new clock; null proposes a pause, or the end."""
    end: bool = False
    """That the match be called off, unrated."""


@final
class Voted(Event, frozen=True, tag="voted"):
    """One vote against ends the proposal."""

    seat: Seat
    agree: bool
    withdraws: bool = False
    """It is the proposer's own vote against."""


@final
class ProposalLapsed(Event, frozen=True, tag="proposal_lapsed"):
    """Before the vote was over its proposer died or conceded, or one in favour was replaced."""

    seat: Seat


@final
class Paused(Event, frozen=True, tag="paused"):
    """Every clock stops."""


@final
class Resumed(Event, frozen=True, tag="resumed"):
    seat: Seat | None = None
    """Null when the pause ran out."""


@final
class ClockChanged(Event, frozen=True, tag="clock_changed"):
    """Open prompts are timed afresh."""

    clock: Clock


@final
class Timed(Event, frozen=True, tag="timed"):
    """The clock of this seat's open prompt began to run."""

    seat: Seat
    ms: Millis
    """The time allowed, playback included."""


@final
class TimeGivenBack(Event, frozen=True, tag="time_given_back"):
    """The service was down for this long while the seat's clock ran."""

    seat: Seat
    ms: Millis
    until: Millis
    """The end of the last outage that this makes up for."""


@final
class TimeSetBack(Event, frozen=True, tag="time_set_back"):
    """The server's clock was set back, so this event's time is earlier than the one before.
    A clock that began later than this begins again."""


@final
class PackMissed(Event, frozen=True, tag="pack_missed"):
    """A process lacks one of the match's packs. Nobody moves, and every clock is put away."""

    pack: str


@final
class PackReturned(Event, frozen=True, tag="pack_returned"):
    """The match goes on, and whatever was being timed is timed afresh."""


@final
class OrdersSet(Event, frozen=True, tag="orders_set"):
    seat: Seat
    orders: Orders


@final
class Guessed(Event, frozen=True, tag="guessed"):
    """All of one seat's private guesses at roles."""

    seat: Seat
    guesses: tuple[Guess, ...]


RoomEvent: TypeAlias = (
    Joined
    | PartnerChosen
    | RandomnessAdded
    | RandomnessMissed
    | KeyLogged
    | Left
    | Renamed
    | Readied
    | Cancelled
    | Started
    | Conceded
    | TakenOver
    | Returned
    | SeemedAway
    | SeatOffered
    | Substituted
    | HoursSet
    | VacationSet
    | Dissolved
    | GraceBegan
    | GraceEnded
    | Proposed
    | Voted
    | ProposalLapsed
    | Paused
    | Resumed
    | ClockChanged
    | Timed
    | TimeGivenBack
    | TimeSetBack
    | PackMissed
    | PackReturned
    | OrdersSet
    | Guessed
)
ROOM_EVENTS: Final[tuple[type[Event], ...]] = get_args(RoomEvent)
_ROOM_TYPES: Final = frozenset(ROOM_EVENTS)


def is_room_event(event: Event) -> bool:
    """`Play` and `fold` take only the others."""
    return type(event) in _ROOM_TYPES
