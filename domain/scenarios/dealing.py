"""Hands out the deck's cards to the places that a file names."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

from domain.kernel.cards import Card, Seat
from domain.kernel.causes import because
from domain.kernel.errors import BadInput
from domain.scenarios.names import CardName
from domain.scenarios.wording import Words, at

Path: TypeAlias = tuple[Seat | str, ...]
"""A seat, if any, and the keys that lead to a list of cards."""


def deal(
    places: Mapping[Path, Sequence[CardName]],
    cards: Sequence[Card],
    words: Words,
    yielding: Sequence[Path] = (),
) -> dict[Path, tuple[Card, ...]]:
    """The cards for each place. Exact names are served first, so no loose one takes their card.

    The `yielding` places give up a card that is wanted once too often, the first of them first.
    """
    left = list(cards)
    dealt: dict[tuple[Path, int], Card] = {}
    wishes = [(place, *wish) for place, names in places.items() for wish in enumerate(names)]
    for place, index, name in sorted(wishes, key=lambda wish: wish[2].looseness):
        if (card := next(filter(name.fits, left), None)) is not None:
            left.remove(card)
            dealt[place, index] = card
            continue
        copies, wanted = sum(map(name.fits, cards)), words.card(name)
        may_yield = place in yielding and name in map(CardName.of, cards)
        spare = (
            (pile, depth)
            for pile in yielding[: yielding.index(place) if may_yield else None]
            for depth in reversed(range(len(places[pile])))
            if (pile, depth) in dealt and name.fits(dealt[pile, depth])
        )
        if (slot := next(spare, None)) is not None:
            dealt[place, index] = dealt.pop(slot)
        elif not may_yield:
            too_few = because("too_few_copies", n=copies, card=wanted)
            raise BadInput(at(*place, cause=too_few if copies else because("no_copy", card=wanted)))
    return {
        place: tuple(dealt[place, index] for index in range(len(names)) if (place, index) in dealt)
        for place, names in places.items()
    }
