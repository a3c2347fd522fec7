"""Things under way, which skills look at and answer. None of them outlasts a checkpoint."""

from typing import Final, TypeAlias

from msgspec import Struct, field

from domain.kernel.cards import Card, Seat, face
from domain.sanguosha.engine.card_rules import CardRule
from domain.sanguosha.state.events import CardsMoved, Nature


class Grounds(Struct, frozen=True, gc=False):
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


NO_GROUNDS: Final = Grounds()


class Happening(Struct, eq=False, kw_only=True):
    over: bool = False
    """Once set, no further skill answers it."""
    notes: tuple[str, ...] = ()

    def note(self, name: str) -> None:
        """Remembers something at one of its timings, for a later one to find in `notes`."""
        self.notes += (name,)

    def grounds(self) -> Grounds:
        return NO_GROUNDS


class Moment(Happening, gc=False):
    """A moment of a turn, or a change in one player's state."""

    seat: Seat

    def grounds(self) -> Grounds:
        return Grounds(on=self.seat)


class HpChange(Moment):
    hp: int = 0
    """By how much it rose; negative if it fell."""
    max_hp: int = 0


class Death(Moment):
    killer: Seat | None = None


class UsedCard(Struct, gc=False):
    """A card as it is used or played, apart from the physical `cards` that it is made of."""

    rule: CardRule
    cards: tuple[Card, ...] = ()
    faces: tuple[Card, ...] = ()
    """What each of `cards` counted as for its owner."""
    skill: str | None = None
    sealed: bool = False
    """Its targets were picked before its suit was known."""
    aimed_at: tuple[Seat, ...] = ()
    """Those targets."""
    victims: tuple[Seat | None, ...] = ()
    """Whom each of them is told to attack."""

    @property
    def name(self) -> str:
        return self.rule.id

    @property
    def family(self) -> str:
        return self.rule.family

    @property
    def kind(self) -> str:
        return self.rule.kind

    @property
    def type(self) -> str:
        return self.rule.type

    @property
    def face(self) -> Card:
        if len(self.faces) != 1:
            return Card(self.rule.id)
        return Card(self.rule.id, self.faces[0].suit, self.faces[0].rank)

    @property
    def color(self) -> str | None:
        colors = {card.color for card in self.faces}
        return colors.pop() if len(colors) == 1 else None


class Played(Happening):
    """A card that meets a demand (打出)."""

    user: Seat
    card: UsedCard

    def grounds(self) -> Grounds:
        return Grounds(self.card.name, self.user)


class Use(Happening):
    user: Seat
    card: UsedCard
    occasion: int
    hits: list["Hit"] = field(default_factory=list)
    bonus: int = 0
    """Added to the base damage against every target."""
    nullifiable: bool = True
    answers: Grounds = NO_GROUNDS
    """What it was used in response to."""
    cancelled: bool = False
    """For a card without targets: it was itself nullified."""
    revealed: tuple[Card, ...] = ()
    """Further cards that it laid on the table."""
    blamed: Seat | None = None

    @property
    def targets(self) -> tuple[Seat, ...]:
        targets: tuple[Seat, ...] = ()
        for hit in self.hits:
            targets += (hit.target,)
        return targets

    def strengthen(self, amount: int = 1) -> None:
        self.bonus += amount

    def blame(self, seat: Seat) -> None:
        """That player, not its user, is the source of the damage that it deals its targets."""
        self.blamed = seat

    def grounds(self) -> Grounds:
        return Grounds(self.card.name, self.user, occasion=self.occasion)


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

    def void(self) -> None:
        """The card has no effect on this target."""
        self.ineffective = True

    def forbid_dodge(self) -> None:
        self.undodgeable = True

    def land_anyway(self) -> None:
        self.dodged = False

    def demand_two(self, seat: Seat) -> None:
        self.doubled += (seat,)

    def strengthen(self, amount: int = 1) -> None:
        self.bonus += amount

    def damage(self) -> "Damage":
        """What the card deals this target, before skills and equipment have their say."""
        use, rule = self.use, self.use.card.rule
        amount = rule.threat + use.bonus + self.bonus
        source = use.blamed or use.user
        return Damage(source, self.target, amount, rule.nature, rule.id, use.card.cards, self)

    def grounds(self) -> Grounds:
        use = self.use
        return Grounds(use.card.rule.id, use.user, self.target, occasion=use.occasion, threat=self)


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
    passed: bool = False
    """It was meant for another, so its source has had their say."""
    replaced: bool = False
    unsettled: "Damage | None" = None
    """Until it lands: as it was before skills and equipment had their say."""

    def prevent(self) -> None:
        self.over = True

    def give_way(self) -> None:
        """Something else happens in its place. That is not a prevention."""
        self.over = self.replaced = True

    def grounds(self) -> Grounds:
        return Grounds(self.about, self.source, self.target, self.amount, threat=self.unsettled)


Threat: TypeAlias = Hit | Damage | None
"""The damage that may come of what a prompt is about."""


class Judgement(Happening):
    seat: Seat
    about: str
    card: Card
    face: Card
    """What `card` counts as for the player who judges."""
    threat: Threat = None

    def grounds(self) -> Grounds:
        return Grounds(self.about, on=self.seat, shown=(face(self.face),), threat=self.threat)


class Move(Happening, gc=False):
    """Cards that moved at the same time."""

    transfers: tuple[CardsMoved, ...]
    emptied: tuple[Seat, ...]
    """The players who lost their last hand card in it."""

    def lost(self, seat: Seat, *zones: str) -> list[Card]:
        """The cards that left these zones of a player; hand and equipment if none is named."""
        cards: list[Card] = []
        for each in self.transfers:
            if each.source.seat == seat and each.source.zone in (zones or ("hand", "equipment")):
                cards += each.cards
        return cards

    def discarded(self, seat: Seat, *zones: str) -> list[Card]:
        """Those of the cards `lost` that the player discarded themselves."""
        own = [each for each in self.transfers if (each.reason, each.by) == ("discard", seat)]
        return Move(tuple(own), ()).lost(seat, *zones)
