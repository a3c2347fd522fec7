"""Things under way, which skills may look at and alter. None of them outlasts a checkpoint."""

from typing import Final, NamedTuple, TypeAlias

from msgspec import Struct, field

from domain.identity.deck import color
from domain.identity.events import CardsMoved, Nature
from domain.kernel.cards import Card, Seat, face


class Context(NamedTuple):
    """What a prompt says about the thing that caused it."""

    about: str | None = None
    source: Seat | None = None
    on: Seat | None = None
    amount: int = 0
    occasion: int = 0
    trick: str = ""
    """In a run of nullifications, the trick that began it."""
    shown: tuple[Card, ...] = ()
    value: int = 0
    threat: "Threat" = None


NO_CAUSE: Final = Context()


class Happening(Struct, eq=False, kw_only=True):
    over: bool = False
    """Once set, no further skill answers it."""

    def context(self) -> Context:
        return NO_CAUSE


class Tick(Happening):
    """A moment of a turn, or a change in one player's state."""

    seat: Seat
    draws: int = 0
    """In a draw phase, how many cards its body draws. At 0 it has no body."""

    def context(self) -> Context:
        return Context(on=self.seat)


class Made(Struct):
    """A card as it is used or played, apart from the physical `cards` that it is made of."""

    name: str
    cards: tuple[Card, ...] = ()
    skill: str | None = None

    @property
    def face(self) -> Card:
        if len(self.cards) != 1:
            return Card(self.name)
        return Card(self.name, self.cards[0].suit, self.cards[0].rank)

    @property
    def color(self) -> str | None:
        colors = {color(card) for card in self.cards}
        return colors.pop() if len(colors) == 1 else None


class Use(Happening):
    user: Seat
    card: Made
    occasion: int
    hits: list["Hit"] = field(default_factory=list)
    bonus: int = 0
    """Added to the base damage against every target."""
    nullifiable: bool = True
    answers: Context = NO_CAUSE
    """What it was used in response to."""
    cancelled: bool = False
    """For a card without targets: it was itself nullified."""
    revealed: tuple[Card, ...] = ()
    """Further cards that it laid on the table."""

    @property
    def targets(self) -> tuple[Seat, ...]:
        return tuple([hit.target for hit in self.hits])

    def context(self) -> Context:
        return Context(self.card.name, self.user, occasion=self.occasion)


class Hit(Happening):
    """One target's entry in a use. A player who is targeted twice has two."""

    use: Use
    target: Seat
    victim: Seat | None = None
    """Whom the target is told to attack."""
    announced: bool = False
    ineffective: bool = False
    undodgeable: bool = False
    dodged: bool = False
    bonus: int = 0
    doubled: tuple[Seat, ...] = ()
    """The seats that owe two cards for each that this effect demands."""

    def context(self) -> Context:
        use = self.use
        return Context(use.card.name, use.user, self.target, occasion=use.occasion, threat=self)


class Damage(Happening):
    source: Seat | None
    target: Seat
    amount: int = 1
    nature: Nature = "normal"
    about: str | None = None
    """The card or skill that deals it."""
    cards: tuple[Card, ...] = ()
    hit: Hit | None = None
    """Set when a card hurts its own target."""
    spread: bool = False
    unsettled: "Damage | None" = None
    """Until it lands: as it was before skills and equipment had their say."""

    def prevent(self) -> None:
        self.over = True

    def context(self) -> Context:
        return Context(self.about, self.source, self.target, self.amount, threat=self.unsettled)


Threat: TypeAlias = Hit | Damage | None
"""The damage that may come of what a prompt is about."""


class Judgement(Happening):
    seat: Seat
    about: str
    card: Card
    threat: Threat = None

    def context(self) -> Context:
        return Context(self.about, on=self.seat, shown=(face(self.card),), threat=self.threat)


class Move(Happening):
    """Cards that moved at the same time."""

    legs: tuple[CardsMoved, ...]
    emptied: tuple[Seat, ...]
    """The players who lost their last hand card in it."""

    def lost(self, seat: Seat, zone: str) -> list[Card]:
        cards: list[Card] = []
        for leg in self.legs:
            if leg.source.seat == seat and leg.source.zone == zone:
                cards += leg.cards
        return cards
