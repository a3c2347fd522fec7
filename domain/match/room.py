"""Who is at a match, and on what terms."""

from typing import Literal, TypeAlias

from msgspec import Struct

from domain.kernel.cards import SPECTATOR, Seat, Viewer
from domain.match.events import Dissolver
from domain.match.header import NO_TERMS, Clock, Header, Terms
from domain.match.members import Member
from domain.match.timer import Timer
from domain.match.times import Millis

Status: TypeAlias = Literal["open", "playing", "finished", "cancelled"]
ProposalKind: TypeAlias = Literal["pause", "clock", "end"]


class Proposal(Struct, frozen=True, gc=False):
    seat: Seat
    clock: Clock | None
    agreed: tuple[Seat, ...]
    end: bool = False

    @property
    def kind(self) -> ProposalKind:
        return "end" if self.end else "pause" if self.clock is None else "clock"


class Rejection(Struct, frozen=True, gc=False):
    proposal: Proposal
    by: Seat | None
    """Null if it lapsed."""


class Grace(Struct, frozen=True, gc=False):
    seats: tuple[Seat, ...]
    timer: Timer


class Room(Struct, frozen=True, gc=False):
    clock: Clock
    terms: Terms = NO_TERMS
    status: Status = "open"
    members: tuple[Member, ...] = ()
    """In order of arrival while the table is open, then in seat order."""
    arrivals: int = 0
    removed: tuple[str, ...] = ()
    """Players whom the host sent away."""
    shares: tuple[str, ...] = ()
    """Those of people who left too, or sending someone away would be a way to deal again."""
    key: str | None = None
    proposal: Proposal | None = None
    proposals: int = 0
    rejection: Rejection | None = None
    """How the latest proposal ended, if it did not carry."""
    paused_at: Millis | None = None
    grace: Grace | None = None
    missing_pack: str | None = None
    """The pack that the match waits for."""
    offers: int = 0
    dissolved: Dissolver | None = None
    result: str | None = None
    winners: tuple[Seat, ...] | None = None
    """See `domain.match.result`."""

    @classmethod
    def empty(cls, header: Header) -> "Room":
        return cls(header.clock, header.terms)

    @property
    def rated(self) -> bool:
        is_waived = self.terms.unrated or self.dissolved is not None
        return not is_waived and all(member.bot is None for member in self.members)

    @property
    def counts(self) -> bool:
        """The result moves a rating, or a season's standings."""
        return self.rated or self.terms.season is not None

    @property
    def bot_kind(self) -> str | None:
        """That of the bot who came last, for bots that join without anyone naming theirs."""
        bots = [member for member in self.members if member.bot is not None]
        return max(bots, key=lambda bot: bot.number).bot if bots else None

    @property
    def is_attended(self) -> bool:
        return any(member.is_playing_person and not member.away for member in self.members)

    @property
    def awaits_randomness(self) -> bool:
        return any(member.randomness == "awaited" for member in self.members)

    @property
    def host(self) -> Member | None:
        """The person who has been here longest, or else the organiser, if they have a seat.
        A season's table has none."""
        if self.terms.season is not None:
            return None
        if self.terms.organiser is not None:
            return next((m for m in self.members if m.player == self.terms.organiser), None)
        first = None
        for member in self.members:
            if member.player is not None and (first is None or member.number < first.number):
                first = member
        return first

    @property
    def hosted_by(self) -> str | None:
        """A player, who need have no seat."""
        return self.terms.organiser or (host.player if (host := self.host) else None)

    def place_of(self, player: str | None) -> int | None:
        """The player's seat, or their place in the queue while the table is open."""
        if player is not None:
            for place, member in enumerate(self.members, 1):
                if member.player == player:
                    return place
        return None

    def seat_held_by(self, player: str | None) -> Seat | None:
        """Now or before a substitute. Nobody ever holds two."""
        for seat, member in enumerate(self.members, 1):
            if player is not None and any(each.player == player for each in member.formerly):
                return seat
        return self.place_of(player)

    def has_held(self, player: str | None) -> bool:
        return self.seat_held_by(player) is not None

    def viewer(self, player: str | None) -> Viewer:
        if self.status in ("open", "cancelled"):
            return SPECTATOR
        return self.place_of(player) or SPECTATOR

    def at(self, seat: Seat) -> Member:
        return self.members[seat - 1]

    def member(self, number: int) -> Member | None:
        return next((member for member in self.members if member.number == number), None)

    def is_left(self, seat: Seat) -> bool:
        """Whether a host may give it away. Where the result counts, autopilot is not leaving."""
        member = self.at(seat)
        if member.player is None or member.seems_present:
            return False
        return member.conceded or not (member.seems_on_autopilot and self.counts)

    def lacks_a_second(self) -> bool:
        """Nobody may call off alone a match that counts, since they may be losing it."""
        proposal = self.proposal
        return proposal is not None and proposal.end and self.counts and len(proposal.agreed) < 2

    def not_agreed_to_end(self) -> tuple[Seat, ...]:
        agreed = self.proposal.agreed if self.proposal and self.proposal.end else ()
        voters = (seat for seat, m in enumerate(self.members, 1) if m.has_a_say_in_ending)
        return tuple(seat for seat in voters if seat not in agreed)

    def partner_of(self, member: Member) -> Member | None:
        """By choice, and not by the draw of seats."""

        def accepts(one: Member, other: Member) -> bool:
            return one.choice == other.number or (one.bot is not None and other.bot is None)

        return next((m for m in self.members if accepts(m, member) and accepts(member, m)), None)
