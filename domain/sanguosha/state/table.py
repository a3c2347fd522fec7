"""The state of a Sanguosha match: all that outlasts a checkpoint."""

from typing import Final, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from domain.kernel.cards import Card, Labels, Seat
from domain.kernel.events import Event
from domain.kernel.game import PackRecord
from domain.sanguosha.state.events import (
    FormTaken,
    GeneralDrafted,
    Mark,
    Phase,
    PhaseBegan,
    Step,
    TurnGranted,
)
from domain.sanguosha.state.places import (
    DECK,
    DISCARD,
    EQUIPMENT,
    HAND,
    JUDGING,
    OUTSIDE,
    PROCESSING,
    Place,
)

Holdings: TypeAlias = tuple[tuple[str, ...] | None, ...]
"""For each seat, the ids of its skills, its effects and its equipment; None for the dead."""

REMNANT: Final = "~"
"""In holdings, before the id of a skill that is lost or off: what it has begun goes on."""


class Options(Struct, frozen=True):
    packs: tuple[str, ...]
    rules: str = "official"
    timing: str = "intuitive"
    asking: str = "holders"
    banned: tuple[str, ...] = ()
    offer: int = 0
    free_pick: bool = False
    redraw: bool = False
    bidding: bool = True


class Player(Struct, frozen=True, gc=False):
    seat: Seat
    role: str | None = None
    revealed: bool = False
    general: str | None = None
    kingdom: str | None = None
    gender: str | None = None
    alive: bool = True
    hp: int = 0
    max_hp: int = 0
    skills: tuple[str, ...] = ()
    hand: tuple[Card, ...] = ()
    equipment: tuple[Card, ...] = ()
    judging: tuple[Card, ...] = ()
    judging_as: tuple[str, ...] = ()
    """The name that each card in `judging` counts as."""
    face_down: bool = False
    chained: bool = False
    lost: tuple[str, ...] = ()
    """The skills that they had, and have no more."""
    forms: tuple[str, ...] = ()
    form: FormTaken | None = None
    bid: int | None = None
    offered: tuple[str, ...] = ()
    picked: str | None = None
    drafted: tuple[GeneralDrafted, ...] = ()
    reserves: tuple[str, ...] = ()
    fallen: tuple[str, ...] = ()
    """The seat's earlier generals."""

    @property
    def cards(self) -> tuple[Card, ...]:
        """ "A player's cards", as the rules use the words."""
        return self.hand + self.equipment

    def in_form(self) -> "Player":
        """With the kingdom and gender of the form that they show."""
        if self.form is None:
            return self
        return replace(self, kingdom=self.form.kingdom or self.kingdom, gender=self.form.gender)

    @property
    def wounded(self) -> bool:
        return self.hp < self.max_hp

    @property
    def lost_hp(self) -> int:
        return self.max_hp - max(0, self.hp)


class TurnState(Struct, frozen=True, gc=False):
    current: Seat = 0
    count: int = 0
    round: int = 0
    last_regular: Seat = 0
    regular: bool = True
    opens_round: bool = False
    skill: str | None = None
    """The skill that granted it."""
    inside: bool = False
    """From S6 to E7."""
    entered: bool = False
    """From S6 until the next turn begins."""
    ever_entered: bool = False
    phase: Phase | None = None
    agenda: tuple[Step, ...] = ()
    granted: tuple[TurnGranted, ...] = ()
    """The last comes first."""


class Table(Struct, frozen=True, gc=False):
    options: Options
    packs: tuple[PackRecord, ...]
    players: tuple[Player, ...]
    holdings: Holdings
    marks: dict[tuple[Seat, str], tuple[Mark, ...]]
    """By seat and name: one for each maker and source."""
    piles: dict[Place, tuple[Card, ...]]
    deck: tuple[Card, ...] = ()
    discard: tuple[Card, ...] = ()
    processing: tuple[Card, ...] = ()
    outside: tuple[Card, ...] = ()
    labels: Labels = Labels()
    turn: TurnState = TurnState()
    dealt: bool = False
    started: bool = False
    occasions: int = 0
    """How many cards have begun to resolve."""
    this_turn: tuple[Event, ...] = ()
    """The uses, plays, moves, damage, deaths and phases since the last S6 or E7, for skills that
    look back."""
    last_turn: tuple[Event, ...] = ()
    """The same for the last turn that was entered and left."""
    stake: int | None = None
    laid_out: tuple[str, ...] = ()
    laid_face_down: tuple[str, ...] = ()
    """With `laid_out`, the generals that are still to be drafted."""

    def __getitem__(self, seat: Seat) -> Player:
        return self.players[seat - 1]

    def cards_at(self, place: Place) -> tuple[Card, ...]:
        match place.zone:
            case "hand" | "equipment" | "judging":
                cards: tuple[Card, ...] = getattr(self.players[place.seat - 1], place.zone)
            case "deck" | "discard" | "processing" | "outside":
                cards = getattr(self, place.zone)
            case _:
                cards = self.piles.get(place, ())
        return cards

    def place_of(self, card: Card, near: Seat | None = None) -> Place:
        """`near` is the player who most likely has it."""
        if near is not None and card in self.players[near - 1].hand:
            return HAND[near]
        if card in self.processing:
            return PROCESSING
        for player in self.players:
            if card in player.equipment:
                return EQUIPMENT[player.seat]
            if card in player.judging:
                return JUDGING[player.seat]
            if card in player.hand:
                return HAND[player.seat]
        for place in (*self.piles, OUTSIDE, DISCARD):
            if card in self.cards_at(place):
                return place
        return DECK

    def every_mark(self) -> list[Mark]:
        return [mark for alike in self.marks.values() for mark in alike]

    @property
    def this_phase(self) -> tuple[Event, ...]:
        """The part of `this_turn` since the present phase began."""
        events = self.this_turn
        for at in range(len(events) - 1, -1, -1):
            if type(events[at]) is PhaseBegan:
                return events[at + 1 :]
        return events

    def in_turn(self, seat: Seat) -> bool:
        return self.turn.inside and self.turn.current == seat


def empty_table(seats: int, options: Options, packs: tuple[PackRecord, ...]) -> Table:
    players = tuple(Player(seat) for seat in range(1, seats + 1))
    return Table(options, packs, players, holdings=((),) * seats, marks={}, piles={})
