"""Which cards of the draw pile nobody has seen lying where they lie."""

from collections.abc import Iterable
from typing import Final

from domain.kernel.events import Event, Forked
from domain.sanguosha.state import events as ev
from domain.sanguosha.state.secrets import see
from domain.sanguosha.state.table import Table

_PILE: Final = ("deck", "deck_bottom")


def unseen_in_pile(table: Table, played: Iterable[Event]) -> tuple[int, ...]:
    seen: set[int] = set()
    spares_the_seen = False
    for event in played:
        if type(event) is ev.CardsMoved:
            keys = {card.key for card in event.cards}
            if event.to.zone not in _PILE:
                seen -= keys
            elif _is_witnessed(table, event):
                seen |= keys
        elif type(event) is ev.CardsShown or type(event) is ev.CardsSeen:
            seen |= {card.key for card in event.cards}
        elif type(event) is ev.Reshuffled:
            seen -= {card.key for card in event.cards}
        elif type(event) is Forked:
            spares_the_seen = bool(event.unseen)
        elif type(event) is ev.DeckLaid:
            seen, spares_the_seen = seen if spares_the_seen else set(), False
    return tuple(place for place, card in enumerate(table.deck) if card.key not in seen)


def _is_witnessed(table: Table, move: ev.CardsMoved) -> bool:
    # A partner sees a hand's cards only if its owner does.
    sights = (see((), move, player.seat) for player in table.players)
    return any(type(sight) is ev.CardsMoved and sight.cards for sight in sights)
