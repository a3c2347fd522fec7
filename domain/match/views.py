"""The shapes in which a match is shown."""

from typing import Any, Literal

from msgspec import Struct

from domain.kernel.cards import Seat
from domain.match.events import Dissolver
from domain.match.header import Watchers
from domain.match.members import Randomness
from domain.match.missing_pack import MissingPackView
from domain.match.orders import Guess, Orders
from domain.match.origin import Origin
from domain.match.room import ProposalKind


class MemberView(Struct, frozen=True, gc=False):
    member: int
    seat: Seat
    """Until the start, only a place in the queue."""
    name: str
    bot: str | None
    """The kind of bot; null for a person."""
    house: bool
    host: bool
    ready: bool
    conceded: bool
    away: bool
    """A bot plays the seat until its owner returns."""
    randomness: Randomness | None
    """Null for a bot, and for a person whose client has neither announced nor sent any."""
    partner: int | None
    """A `member`: until the start the chosen partner, and then the one in the partner's seat."""
    asks: int | None
    """The `member` whom this person has asked to be their partner, and who has yet to agree."""
    together: bool
    """The next person who joins becomes this one's partner."""
    keeps_partner: bool
    """At a rematch: this person's last partner will be theirs again on joining."""
    autopilot: bool
    """The seat is `away` by its owner's choice."""
    formerly: list[str]
    """The names of those who had the seat before, from the first."""
    replaceable: bool
    """The caller may invite a substitute for this seat."""


class Awaiting(Struct, frozen=True, gc=False):
    seat: Seat
    kind: str
    deadline: str | None
    stops: list[tuple[str, str]]
    """From when to when this clock stands still before its deadline."""
    vacation_until: str | None
    """The end of a vacation among those stops."""


class VacationView(Struct, frozen=True, gc=False):
    until: str | None
    """When the latest one at this table ends, or ended."""
    days_left: int


class OfferView(Struct, frozen=True, gc=False):
    seat: Seat
    invite: str


class ProposalView(Struct, frozen=True, gc=False):
    seat: Seat
    kind: ProposalKind
    clock_seconds: int | None
    response_seconds: int | None
    agreed: tuple[Seat, ...]
    waiting: tuple[Seat, ...]
    number: int
    """Counts the match's proposals from 1."""


class RejectionView(Struct, frozen=True, gc=False):
    number: int
    seat: Seat
    kind: ProposalKind
    by: Seat | None
    """Who voted against: the proposer's own `seat` if it was withdrawn, and null if it lapsed."""


class GraceView(Struct, frozen=True, gc=False):
    seats: tuple[Seat, ...]
    deadline: str


class ForkSeat(Struct, frozen=True, gc=False):
    seat: Seat
    character: str | None
    alive: bool
    """Or it has a character in reserve."""
    member: int | None
    open: bool


class ForkView(Origin, frozen=True):
    seats: list[ForkSeat]
    """While the table is open, as a spectator would find them at the start."""


class RoomView(Struct, frozen=True, kw_only=True):
    size: int
    """How many seats the table has, the game's own bots included."""
    partners: tuple[tuple[Seat, ...], ...]
    """The pairs of seats that are partners, in a game that has them."""
    options: dict[str, Any]
    public: bool
    hold: bool
    rated: bool
    name: str | None
    starts_at: str | None
    club: str | None
    season: str | None
    fork: ForkView | None
    watchers: Watchers
    vacation_days: int
    hosting: bool
    """The caller is the host, with or without a seat."""
    commitment: str
    """The SHA-256 of the server's seed."""
    digest: str | None
    """While the table is open, the chain's value so far. Keep both before you send randomness."""
    invite: str | None
    """For members and the organiser, while the table is open."""
    removed: bool
    """The host sent the caller away."""
    members: list[MemberView]
    clock_seconds: int | None
    response_seconds: int | None
    paused: bool
    missing_pack: MissingPackView | None
    """The match waits until the operator installs this. Nobody is asked, and no clock runs."""
    proposal: ProposalView | None
    rejection: RejectionView | None
    """The latest proposal, if it did not carry."""
    grace: GraceView | None
    """Every living person is away, and the bots wait for one of them to return."""
    awaited: list[Awaiting]
    """The open prompts that the caller may know of."""
    vacation: VacationView | None
    """The caller's own."""
    offer: list[OfferView]
    """The caller's open invitations for substitutes."""
    dissolved: Dissolver | None
    """Who called the match off."""
    orders: Orders | None
    guesses: tuple[Guess, ...]


class View(Struct, frozen=True, kw_only=True):
    """The game's own view adds further fields, here and in each seat."""

    id: str
    game: str
    status: Literal["open", "playing", "finished"]
    seq: int
    """How many events the caller has been shown."""
    you: Seat | None
    """Seats are drawn at the start. Until then this is a place in the queue."""
    winners: tuple[Seat, ...] | None
    result: str | None
    """`victory`, `draw` or `aborted`; `cancelled` or `expired` for a table that never started."""
    imported: bool
    """It came from a replay file, and its id is the file's final digest."""
    seats: list[dict[str, Any]]
    prompt: dict[str, Any] | None
    """The caller's own, with its `id`, `kind`, `options`, `deadline` and `stops`."""
    room: RoomView
