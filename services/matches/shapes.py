"""Requests and results of the match routes. The view itself is in `domain.match.views`."""

from datetime import datetime
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from domain.kernel.cards import Seat
from domain.kernel.prompts import Answer
from domain.kernel.texts import Phrase
from domain.match.header import Watchers
from domain.match.missing_pack import MissingPackView
from domain.match.orders import Guess
from domain.match.origin import Origin
from domain.match.room import ProposalKind
from domain.match.views import View


class NewMatch(Struct, frozen=True, forbid_unknown_fields=True):
    game: str
    seats: int
    bots: int = 0
    bot_kind: str | None = None
    """One of the game's `bot_kinds`; `smart` by default."""
    clock_seconds: int | None = None
    response_seconds: int | None = None
    public: bool = False
    hold: bool = False
    """Start only when every person is ready."""
    preset: bool = False
    """Give the creator the preset standing orders."""
    options: dict[str, Any] | None = None
    sends_randomness: bool = False
    """Do not start until the creator has read the commitment and posted to `/randomness`."""
    together: bool = False
    """In a game with partners, pair the creator with the first person who joins."""
    name: str | None = None
    starts_at: Annotated[datetime, Meta(tz=True)] | None = None
    """Start then, with bots in the empty seats, and not as soon as the table is full."""
    invited: tuple[str, ...] = ()
    """Names of players, who see the table in their lobby and join without its code."""
    sit: bool = True
    """False to host the table without taking a seat."""
    rated: bool = True
    """A table with a bot is never rated."""
    watchers: Watchers | None = None
    """Who may watch: `club` at a club's table, and else `anyone`."""
    vacation_days: int = 0
    """For how many days each seat's vacations may stop its clock."""
    club: str | None = None
    """The id of one of the caller's clubs, whose members then join without the code."""


class NewFork(Struct, frozen=True, forbid_unknown_fields=True):
    at: int
    """An event's `seq` in the replay. Play goes on from the first decision after it, or else
    from the last."""
    seat: Seat
    """The caller's."""
    shuffle: bool = False
    """Shuffle the cards of the draw pile that no seat has seen there."""
    friends: Annotated[tuple[Seat, ...], Meta(max_length=20)] = ()
    """Seats that wait for people. Bots take the rest."""
    bot_kind: str | None = None
    """One of the game's `bot_kinds`; `smart` by default."""
    clock_seconds: int | None = None
    response_seconds: int | None = None
    preset: bool = False
    """Give the caller the preset standing orders."""
    sends_randomness: bool = False
    """Do not start until the caller has read the commitment and posted to `/randomness`."""


class Invitation(Struct, frozen=True):
    id: str
    invite: str


class Joining(Struct, frozen=True):
    invite: str | None = None
    """The table's, which a public one does not need, or a substitute's."""
    preset: bool = False
    share: str | None = None
    """The caller's randomness, as for `/randomness`, if they have read the commitment already."""
    sends_randomness: bool = False
    """Or else: do not start until the caller has posted to `/randomness`."""
    seat: Seat | None = None
    """At a fork, one that is open. By default the first, the living before the dead."""


class SeatWish(Struct, frozen=True, forbid_unknown_fields=True):
    seat: Seat


class OfferedSeat(Struct, frozen=True):
    seat: int | None
    """Null if the invitation was used or withdrawn, or is not a substitute's."""


class SeatInvitation(Struct, frozen=True):
    invite: str


class NewShare(Struct, frozen=True, forbid_unknown_fields=True):
    share: str
    """32 random bytes, as 64 hexadecimal digits."""


class RematchWish(Struct, frozen=True):
    sends_randomness: bool = False
    """Do not start until the caller has read the commitment and posted to `/randomness`."""


class Readiness(Struct, frozen=True, forbid_unknown_fields=True):
    ready: bool = True


class PartnerChoice(Struct, frozen=True, forbid_unknown_fields=True):
    member: int | None = None
    """From the view's `room.members`. Null takes the caller's choice back."""


class NewBots(Struct, frozen=True, forbid_unknown_fields=True):
    count: int | None = None
    """Every empty seat by default."""
    kind: str | None = None
    """One of the game's `bot_kinds`; `smart` by default."""


class NewProposal(Struct, frozen=True, forbid_unknown_fields=True):
    kind: ProposalKind
    clock_seconds: int | None = None
    response_seconds: int | None = None


class Vote(Struct, frozen=True):
    agree: bool
    number: int | None = None
    """The proposal's, from the view, so that a late vote cannot count for the next one."""


class Guesses(Struct, frozen=True):
    guesses: Annotated[tuple[Guess, ...], Meta(max_length=20)]


class AnsweredView(View, frozen=True, kw_only=True):
    receipt: str
    """The digest chain's value at this answer."""
    signature: str | None
    """Ed25519, in hex, over `shiguan-receipt-v1:<id>:<receipt>`. Null if the match does not hold
    the server's key, as when it ended before there was one."""
    signing_key: str | None
    """The public key that made the signature."""


class PublishedKey(Struct, frozen=True):
    algorithm: Literal["Ed25519"]
    key: str
    """The public key's 32 bytes, in hex."""


class EventPage(Struct, frozen=True):
    events: list[dict[str, Any]]
    """Each has `seq`, `at` and `type`, and `say` if it deserves a sentence."""
    next: int | None
    """The `after` of the next page; null on the last."""


class Hint(Struct, frozen=True):
    answer: Answer
    reason: Phrase | None
    then: Answer | None = None
    """For the follow-up that the answer's option previews, if it will be asked."""


class ListedMember(Struct, frozen=True):
    name: str
    bot: str | None


class TableClub(Struct, frozen=True):
    id: str
    name: str


class ListedMatch(Struct, frozen=True, kw_only=True):
    id: str
    game: str
    status: str
    size: int
    options: dict[str, Any]
    public: bool
    created_at: str
    members: list[ListedMember]
    clock_seconds: int | None
    response_seconds: int | None
    paused: bool
    missing_pack: MissingPackView | None
    you: Seat | None
    waiting: bool
    """The match waits for the caller."""
    deadline: str | None
    name: str | None
    starts_at: str | None
    club: TableClub | None
    """For its members."""
    season: str | None
    """For the club's members."""
    rated: bool
    watchers: Watchers
    vacation_days: int
    organising: bool
    """The caller is its organiser, with or without a seat."""
    fork: Origin | None
    invited_by: str | None = None
    """In the list of invitations."""


class MatchList(Struct, frozen=True):
    matches: list[ListedMatch]


class Rematch(Struct, frozen=True):
    id: str | None
    """The table at which the same people are gathering again, if there is one."""
