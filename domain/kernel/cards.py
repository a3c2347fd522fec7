"""Seats, viewers and cards."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import Final, TypeAlias

from msgspec import Struct

Seat: TypeAlias = int
"""Counts from 1, in turn order."""

Viewer: TypeAlias = int
"""A seat, `SPECTATOR` or `OMNISCIENT`."""

Partners: TypeAlias = tuple[tuple[Seat, ...], ...]
"""Groups of seats that see each other's hands, and have a chat of their own."""

SPECTATOR: Final = 0
OMNISCIENT: Final = -1
"""Sees everything. Only for matches that are over."""

_KEY: Final = attrgetter("key")
_COLORS: Final[dict[str | None, str]] = {
    "spade": "black",
    "club": "black",
    "heart": "red",
    "diamond": "red",
}


def partners_of(partners: Partners, viewer: Viewer) -> tuple[Seat, ...]:
    return tuple([x for group in partners if viewer in group for x in group if x != viewer])


class Card(Struct, frozen=True, omit_defaults=True, gc=False):
    """A card as the table holds it (with `key`) or as a viewer sees it (without).

    `key` tells twins apart for the whole match, so a viewer never gets it. Views carry `id`
    instead, which is issued afresh whenever the card moves and so cannot be followed.
    """

    name: str
    suit: str | None = None
    rank: int | None = None
    key: int = 0
    id: int = 0

    @property
    def color(self) -> str | None:
        return _COLORS.get(self.suit)

    def counting_as(self, *, name: str | None = None, suit: str | None = None) -> "Card":
        return Card(name or self.name, suit or self.suit, self.rank, self.key, self.id)


@lru_cache(maxsize=4096)
def face(card: Card) -> Card:
    """What is printed on the card, and nothing else."""
    return Card(card.name, card.suit, card.rank)


def faces(cards: tuple[Card, ...]) -> tuple[Card, ...]:
    return tuple(map(face, cards))


class Labels(Struct, frozen=True, gc=False):
    """Each card as it is shown now, under its present id, indexed by key. Keys count from 1."""

    cards: Sequence[Card] = ()
    """Never changed. It is a list only because that saves a copy at each move."""
    issued: int = 0

    @classmethod
    def for_keys_up_to(cls, highest: int) -> "Labels":
        return cls([Card("")] * (highest + 1))

    @staticmethod
    def fixed(cards: Iterable[Card]) -> "Labels":
        """Each card's id is its key for good. That can be followed, so it suits only a rollout."""
        by_key = {x.key: Card(x.name, x.suit, x.rank, 0, x.key) for x in cards}
        unused = Card("")
        return _FixedLabels([by_key.get(key, unused) for key in range(max(by_key, default=0) + 1)])

    def renewed(self, cards: tuple[Card, ...]) -> "Labels":
        """New ids for cards that moved. They depend only on how many cards have ever moved."""
        shown, issued = list(self.cards), self.issued
        for card in cards:
            issued += 1
            shown[card.key] = Card(card.name, card.suit, card.rank, 0, issued)
        return Labels(shown, issued)

    def id_of(self, card: Card) -> int:
        return self.cards[card.key].id

    def card_with(self, card_id: int) -> Card | None:
        """As the table holds it."""
        for key, shown in enumerate(self.cards):
            if shown.id == card_id:
                return Card(shown.name, shown.suit, shown.rank, key)
        return None

    # These two run for every view and option, on a card or three: a loop beats a comprehension.

    def of(self, cards: Sequence[Card]) -> tuple[int, ...]:
        ids: tuple[int, ...] = ()
        for card in cards:
            ids += (self.cards[card.key].id,)
        return ids

    def shown(self, cards: Sequence[Card]) -> tuple[Card, ...]:
        shown: tuple[Card, ...] = ()
        for card in cards:
            shown += (self.cards[card.key],)
        return shown


class _FixedLabels(Labels, frozen=True, gc=False):
    def renewed(self, cards: tuple[Card, ...]) -> Labels:
        return self

    def of(self, cards: Sequence[Card]) -> tuple[int, ...]:
        return (cards[0].key,) if len(cards) == 1 else tuple(map(_KEY, cards))


def handles(count: int) -> tuple[int, ...]:
    """Ids for unseen cards: -1 is the first of a prompt's `behind`, -2 the second, and so on."""
    return tuple(range(-1, -count - 1, -1))
