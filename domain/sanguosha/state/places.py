"""Where a card can be."""

from typing import Final, Literal, TypeAlias

from msgspec import Struct

from domain.kernel.cards import Seat

MAX_SEATS: Final = 10

Zone: TypeAlias = Literal[
    "deck",
    "deck_bottom",
    "discard",
    "processing",
    "outside",
    "hand",
    "equipment",
    "judging",
    "aside",
    "aside_hidden",
    "look",
]
"""`outside` holds cards that are not part of the deck while nobody wears them. `aside` and
`aside_hidden` are a general's named piles; `look` is cards that one player is looking at."""

OPEN_ZONES: Final = frozenset({"discard", "processing", "outside", "equipment", "judging", "aside"})
ASIDE_ZONES: Final = ("aside", "aside_hidden")


class Place(Struct, frozen=True, omit_defaults=True, gc=False):
    zone: Zone
    seat: Seat = 0
    pile: str | None = None


DECK: Final = Place("deck")
DECK_BOTTOM: Final = Place("deck_bottom")
DISCARD: Final = Place("discard")
PROCESSING: Final = Place("processing")
OUTSIDE: Final = Place("outside")
HAND: Final = {seat: Place("hand", seat) for seat in range(1, MAX_SEATS + 1)}
EQUIPMENT: Final = {seat: Place("equipment", seat) for seat in HAND}
JUDGING: Final = {seat: Place("judging", seat) for seat in HAND}
LOOK: Final = {seat: Place("look", seat) for seat in HAND}


def pile(seat: Seat, name: str, *, hidden: bool = False) -> Place:
    """A player's named pile. Only they see the cards of a hidden one."""
    return Place("aside_hidden" if hidden else "aside", seat, name)
