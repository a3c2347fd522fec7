"""One person or bot at a table."""

from typing import Final, Literal, TypeAlias

from msgspec import Struct

from domain.kernel.cards import Seat
from domain.match.events import Offerer
from domain.match.orders import NO_ORDERS, Guess, Orders
from domain.match.rest import Leave
from domain.match.timer import Timer

Randomness: TypeAlias = Literal["awaited", "given", "missed"]

_NO_LEAVE: Final = Leave()


class Holder(Struct, frozen=True, gc=False):
    """Someone who has had a seat."""

    player: str | None
    name: str
    conceded: bool
    number: int


class Offer(Struct, frozen=True, gc=False):
    """An open invitation for a substitute."""

    by: Offerer
    number: int
    """Counts the match's offers from 1."""


class Member(Struct, frozen=True, gc=False):
    number: int
    name: str
    player: str | None
    bot: str | None
    house: bool = False
    preset: bool = False
    seat: Seat | None = None
    """As in `Joined`."""
    randomness: Randomness | None = None
    share: str | None = None
    ready: bool = False
    choice: int | None = None
    """The member whom this person wants as a partner."""
    pairs_with: str | None = None
    """As in `Joined`, until this person chooses for themselves."""
    conceded: bool = False
    away: bool = False
    """A bot has taken over."""
    autopilot: bool = False
    """It did so because the owner chose it."""
    missed: int = 0
    """Timeouts in a row."""
    seems_away: bool = False
    seems_on_autopilot: bool = False
    missed_in_public: int = 0
    """Public prompts in a row that were left to the clock or to the bot that took over."""
    had_grace: bool = False
    """The bots have waited once in this absence."""
    answered_in_person: bool = False
    """The seat's latest answer was its owner's own."""
    timer: Timer | None = None
    orders: Orders = NO_ORDERS
    guesses: tuple[Guess, ...] = ()
    leave: Leave = _NO_LEAVE
    offers: tuple[Offer, ...] = ()
    formerly: tuple[Holder, ...] = ()
    """Those who had the seat before, from the first."""

    @property
    def guessed_roles(self) -> dict[int, str]:
        return {guess.seat: guess.role for guess in self.guesses}

    @property
    def is_playing_person(self) -> bool:
        return self.player is not None and not self.conceded

    @property
    def seems_present(self) -> bool:
        """As far as the other seats may know."""
        return self.is_playing_person and not self.seems_away

    @property
    def has_a_say_in_ending(self) -> bool:
        """The dead too, whose side may yet win, and those who chose to leave the moves to a bot."""
        return self.is_playing_person and (not self.seems_away or self.seems_on_autopilot)

    @property
    def holders(self) -> tuple[Holder, ...]:
        """All who have had the seat, from the first."""
        return (*self.formerly, Holder(self.player, self.name, self.conceded, self.number))

    def offer_by(self, by: Offerer) -> Offer | None:
        return next((offer for offer in self.offers if offer.by == by), None)
