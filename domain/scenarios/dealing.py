"""Hands out the deck's cards to the places that a file names."""

from collections.abc import Mapping, Sequence

from domain.kernel.cards import Card
from domain.kernel.causes import because
from domain.kernel.errors import BadInput
from domain.scenarios.names import CardName
from domain.scenarios.wording import at


def deal(
    places: Mapping[str, Sequence[CardName]], cards: Sequence[Card]
) -> dict[str, tuple[Card, ...]]:
    """The cards for each place. Exact names are served first, so no loose one takes their card."""
    left = list(cards)
    dealt: dict[tuple[str, int], Card] = {}
    wishes = [(place, *wish) for place, names in places.items() for wish in enumerate(names)]
    for place, index, name in sorted(wishes, key=lambda wish: wish[2].looseness):
        card = next(filter(name.fits, left), None)
        if card is None:
            copies = sum(map(name.fits, cards))
            too_few = because("too_few_copies", n=copies, card=str(name))
            raise BadInput(
                at(place, cause=too_few if copies else because("no_copy", card=str(name)))
            )
        left.remove(card)
        dealt[place, index] = card
    return {
        place: tuple(dealt[place, index] for index in range(len(names)))
        for place, names in places.items()
    }
