"""The parts of a scenario's causes: places in the file, and the game's things by their names.

English keeps to the ids that a file would have. Chinese has the names that players know.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Protocol, TypeAlias

from domain.kernel.cards import Seat
from domain.kernel.causes import Cause, because
from domain.kernel.errors import BadInput
from domain.kernel.texts import Texts, pips

Place: TypeAlias = Cause | Seat | str
"""A string is a key of the file."""


class Face(Protocol):
    """A card, or what a file says of one."""

    @property
    def name(self) -> str: ...
    @property
    def suit(self) -> str | None: ...
    @property
    def rank(self) -> int | None: ...


def at(*places: Place, cause: Cause | str) -> Cause:
    """The outermost place first."""
    first, *inner = places
    place = because("seat", n=first) if isinstance(first, int) else first
    return because("within", place=place, cause=at(*inner, cause=cause) if inner else cause)


@contextmanager
def within(*places: Place) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise BadInput(at(*places, cause=error.cause)) from None


def spelt(card: Face) -> str:
    return " ".join(str(part) for part in (card.name, card.suit, card.rank) if part)


def joined(items: Iterable[Cause], *, zh: str = "、", en: str = "{}") -> Cause:
    """`zh` goes between the items, and `en` round them."""
    items = list(items)
    chinese = zh.join(item.worded("zh") for item in items) or because("nothing")
    return because("either", zh=chinese, en=en.format(", ".join(map(str, items))))


def listing(items: Iterable[Cause]) -> Cause:
    return joined(items, en="[{}]")


def seat_list(seats: Iterable[Seat]) -> Cause:
    return listing(because("either", zh=because("seat", n=seat), en=seat) for seat in seats)


class Words:
    def __init__(self, texts: Texts) -> None:
        self._texts = texts

    def name(self, id_: str) -> Cause:
        """Of a card, skill, pile, mark, role or action."""
        return because("either", zh=self._chinese(f"name.{id_}", id_), en=id_)

    def character(self, id_: str) -> Cause:
        return because("either", zh=self._chinese(f"character.{id_}", id_), en=id_)

    def card(self, card: Face) -> Cause:
        name = self._chinese(f"name.{card.name}", card.name)
        return because("either", zh=f"【{name}{pips(card.suit, card.rank)}】", en=spelt(card))

    def names(self, ids: Iterable[str]) -> Cause:
        return listing(map(self.name, ids))

    def characters(self, ids: Iterable[str]) -> Cause:
        return listing(map(self.character, ids))

    def cards(self, cards: Iterable[Face]) -> Cause:
        return listing(map(self.card, cards))

    def _chinese(self, key: str, id_: str) -> str:
        return self._texts[key].zh if key in self._texts else id_
