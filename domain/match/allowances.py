"""How much each person may add to a log outside play. It is counted from the log itself.

A person is charged only for what they chose to do, and for each kind apart. So nobody can use up
another's allowance, and a refusal in public says nothing of private orders or guesses. What only
ends something that was charged is free: leaving, removing, parting, getting ready, voting and
resuming.
"""

from collections import Counter
from typing import Final, NamedTuple

from domain.kernel.cards import Seat
from domain.kernel.events import Event
from domain.match.errors import NotNow
from domain.match.events import (
    Guessed,
    HoursSet,
    Joined,
    Left,
    OrdersSet,
    PartnerChosen,
    Proposed,
    Readied,
    Renamed,
    SeatOffered,
    Started,
    Substituted,
    TakenOver,
)
from domain.match.orders import NO_ORDERS, Orders, only_revokes


class Allowance(NamedTuple):
    name: str
    most: int


JOINS: Final = Allowance("times of sitting down", 50)
UNREADYING: Final = Allowance("times of taking back `ready`", 100)
PARTNERS: Final = Allowance("choices of a partner", 100)
BOTS: Final = Allowance("added bots", 200)
RENAMES: Final = Allowance("changes of name", 50)
HOURS: Final = Allowance("changes of quiet hours", 50)
AUTOPILOTS: Final = Allowance("times of turning autopilot on", 500)
OFFERS: Final = {by: Allowance(f"invitations by a seat's {by}", 50) for by in ("owner", "host")}
PROPOSALS: Final = Allowance("proposals", 200)
GUESSES: Final = Allowance("changes of guesses", 1000)
ORDERS: Final = Allowance("changes of standing orders", 2000)
ORDER_BYTES: Final = Allowance("bytes of standing orders", 2**20)
"""The other events are small, whatever a player sends."""
MAX_LOBBY_EVENTS: Final = 20_000
"""Anyone can be many guests. Past this no more sit down, and those seated go on as before."""


class Spending:
    """Takes each room event of a log in turn. A person is their id in the lobby, then a seat."""

    def __init__(self, organiser: str | None = None) -> None:
        self._organiser = organiser
        self._spent: Counter[tuple[Allowance, str | Seat]] = Counter()
        self._people: dict[int, str] = {}
        """By member, in order of arrival, which makes the first one the host."""
        self._orders: dict[Seat, Orders] = {}

    def note(self, event: Event, size: int) -> None:
        spent, people = self._spent, self._people
        if type(event) is OrdersSet:
            spent[ORDER_BYTES, event.seat] += size
            # Less than before may be the server's doing: some have lapsed.
            before, self._orders[event.seat] = self._orders.get(event.seat, NO_ORDERS), event.orders
            spent[ORDERS, event.seat] += not only_revokes(before, event.orders)
        elif type(event) is Guessed:
            spent[GUESSES, event.seat] += 1
        elif type(event) is Proposed:
            spent[PROPOSALS, event.seat] += 1
        elif type(event) is Joined and event.player is not None:
            people[event.member] = event.player
            spent[JOINS, event.player] += 1
        elif type(event) is Joined and (people or self._organiser):
            spent[BOTS, self._organiser or next(iter(people.values()))] += 1
        elif type(event) is TakenOver:
            spent[AUTOPILOTS, event.seat] += event.chosen
        elif type(event) is SeatOffered:
            spent[OFFERS[event.by], event.seat] += not event.withdrawn
        elif type(event) is HoursSet and event.member in people:
            spent[HOURS, people[event.member]] += 1
        elif type(event) is Substituted and event.player is not None:
            people[event.member] = event.player
            self._orders.pop(event.seat, None)
            for allowance, who in list(spent):
                if who == event.seat:
                    del spent[allowance, who]
        elif type(event) is Readied and event.member in people:
            spent[UNREADYING, people[event.member]] += not event.ready
        elif type(event) is PartnerChosen and event.member in people:
            spent[PARTNERS, people[event.member]] += event.partner is not None
        elif type(event) is Renamed and event.member in people:
            spent[RENAMES, people[event.member]] += 1
        elif type(event) is Left:
            people.pop(event.member, None)
        elif type(event) is Started:
            spent.clear()

    def has_left(self, who: str | Seat, allowance: Allowance) -> bool:
        return self._spent[allowance, who] < allowance.most

    def require(self, who: str | Seat, *allowances: Allowance) -> None:
        for allowance in allowances:
            if not self.has_left(who, allowance):
                detail = (
                    f"you have reached this match's limit of {allowance.most:,} {allowance.name}"
                )
                raise NotNow("allowance_used", detail)
