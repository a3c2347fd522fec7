"""The state of an identity match: all that outlasts a checkpoint."""

from typing import TypeAlias

from msgspec import Struct

from domain.identity.events import Mark, Phase, Role, Step, TurnGranted
from domain.identity.places import Place
from domain.kernel.cards import Card, Labels, Seat
from domain.kernel.events import Event

Holdings: TypeAlias = tuple[tuple[str, ...] | None, ...]
"""For each seat, the ids of its skills and then of its equipment; None for the dead."""


class Options(Struct, frozen=True):
    packs: tuple[str, ...] = ("standard", "maneuvering")
    rules: str = "official"
    timing: str = "intuitive"
    asking: str = "holders"
    banned: tuple[str, ...] = ()
    offer: int = 0
    free_pick: bool = False
    redraw: bool = False


class Player(Struct, frozen=True, gc=False):
    seat: Seat
    role: Role | None = None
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

    @property
    def cards(self) -> tuple[Card, ...]:
        """ "A player's cards", as the rules use the words."""
        return self.hand + self.equipment

    @property
    def wounded(self) -> bool:
        return self.hp < self.max_hp


class Turn(Struct, frozen=True, gc=False):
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
    ever_entered: bool = False
    phase: Phase | None = None
    agenda: tuple[Step, ...] = ()
    granted: tuple[TurnGranted, ...] = ()
    """The last comes first."""


class Table(Struct, frozen=True, gc=False):
    options: Options
    players: tuple[Player, ...]
    holdings: Holdings
    marks: dict[tuple[Seat, str], Mark]
    piles: dict[Place, tuple[Card, ...]]
    deck: tuple[Card, ...] = ()
    discard: tuple[Card, ...] = ()
    processing: tuple[Card, ...] = ()
    outside: tuple[Card, ...] = ()
    labels: Labels = Labels()
    turn: Turn = Turn()
    dealt: bool = False
    started: bool = False
    occasions: int = 0
    """How many cards have begun to resolve."""
    this_turn: tuple[Event, ...] = ()
    """The uses, plays, moves, damage, deaths and phases since the last S6 or E7, for skills that
    look back."""
    last_turn: tuple[Event, ...] = ()
    """The same for the last turn that was entered and left."""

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

    def in_turn(self, seat: Seat) -> bool:
        return self.turn.inside and self.turn.current == seat


def empty_table(seats: int, options: Options) -> Table:
    players = tuple(Player(seat) for seat in range(1, seats + 1))
    return Table(options, players, holdings=((),) * seats, marks={}, piles={})
