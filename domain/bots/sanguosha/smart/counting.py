"""Card memory: what has been seen to go where, and so what a hidden hand may hold."""

from collections import Counter
from collections.abc import Mapping
from typing import Final

from domain.bots.sanguosha.lore import Lore
from domain.kernel.cards import Card, Seat
from domain.sanguosha.state.events import CardsMoved

_KEPT: Final = {"dodge": 1.45, "peach": 0.9, "slash": 0.85, "nullification": 1.5}
"""How much more often a card is in a hand than chance would have it, since players choose."""
_UNSEEN_ZONES: Final = ("deck", "deck_bottom", "hand", "look", "aside_hidden")


class CardCount:
    def __init__(self, seats: int, deck: tuple[Card, ...], lore: Lore) -> None:
        self._lore = lore
        self.held: dict[Seat, int] = dict.fromkeys(range(1, seats + 1), 0)
        self.known: dict[Seat, list[Card]] = {seat: [] for seat in self.held}
        """Cards seen to enter each hand, and not to have left."""
        self._unseen = Counter(lore.kind_of(c.name) for c in deck)
        """Cards whose place this seat does not know."""
        self._unseen_total = self._unseen.total()
        self._discarded: list[Card] = []
        self._since_lacking: dict[Seat, dict[str, int]] = {seat: {} for seat in self.held}
        """How many unknown cards a seat has gained since it showed that it had none of a kind."""

    def move(self, event: CardsMoved) -> None:
        source, to, cards = event.source, event.to, event.cards
        if source.zone == "hand":
            self._leave_hand(source.seat, cards, event.count)
        elif source.zone == "discard":
            self._discarded = [card for card in self._discarded if card not in cards]
        elif cards and source.zone in _UNSEEN_ZONES:
            self._count(cards, -1)
        if to.zone == "hand":
            self.held[to.seat] += event.count
            self.known[to.seat] += cards
            if not cards:
                gained = self._since_lacking[to.seat]
                for kind in gained:
                    gained[kind] += event.count
        elif to.zone == "discard":
            self._discarded += cards
        elif to.zone in _UNSEEN_ZONES:
            self._count(cards, 1)

    def show(self, seat: Seat, cards: tuple[Card, ...]) -> None:
        known = self.known[seat]
        for card in cards:
            if card not in known and len(known) < self.held[seat]:
                known.append(card)
                self._count((card,), -1)

    def swap(self, one: Seat, other: Seat) -> None:
        """Two whole hands change places, and what is known of each goes with it."""
        held, known, lacking = self.held, self.known, self._since_lacking
        held[one], held[other] = held[other], held[one]
        known[one], known[other] = known[other], known[one]
        lacking[one], lacking[other] = lacking[other], lacking[one]

    def reshuffle(self) -> None:
        self._count(tuple(self._discarded), 1)
        self._discarded = []

    def lacks(self, seat: Seat, kind: str) -> None:
        self._since_lacking[seat][kind] = 0

    def lacking(self, seat: Seat) -> Mapping[str, int]:
        """The kinds that a seat has shown it lacked, and how many unseen cards it gained since."""
        return self._since_lacking[seat]

    def forget(self, seat: Seat) -> None:
        """Which cards are in a hand."""
        self._count(tuple(self.known[seat]), 1)
        self.known[seat].clear()

    def seen_in(self, seat: Seat, kind: str) -> int:
        return sum([self._lore.kind_of(card.name) == kind for card in self.known[seat]])

    def share(self, kind: str) -> float:
        """The part of the unseen cards that is of this kind."""
        return max(0, self._unseen[kind]) / max(1, self._unseen_total)

    def expected(self, seat: Seat, kind: str) -> float:
        unknown, density = self._unknown(seat, kind)
        return self.seen_in(seat, kind) + unknown * density

    def chance(self, seat: Seat, kind: str, *, also: float = 0.0, at_least: int = 1) -> float:
        """Of holding one or two. `also` is the share of other cards that the seat can convert."""
        needed = at_least - self.seen_in(seat, kind)
        if needed <= 0:
            return 1.0
        unknown, density = self._unknown(seat, kind)
        miss = max(0.05, 1 - density - also)
        none: float = miss**unknown
        return 1 - none if needed == 1 else 1 - none - unknown * (1 - miss) * none / miss

    def _unknown(self, seat: Seat, kind: str) -> tuple[float, float]:
        unknown = self.held[seat] - len(self.known[seat])
        gained = self._since_lacking[seat].get(kind, unknown)
        if gained < unknown:
            # A little is left for a player who chose not to answer.
            return gained + 0.1 * (unknown - gained), self.share(kind)
        return unknown, min(0.9, self.share(kind) * _KEPT.get(kind, 1.0))

    def _leave_hand(self, seat: Seat, cards: tuple[Card, ...], count: int) -> None:
        self.held[seat] -= count
        known = self.known[seat]
        if not cards:
            self.forget(seat)
        for card in cards:
            if card in known:
                known.remove(card)
            else:
                self._count((card,), -1)
                self._since_lacking[seat].pop(self._lore.kind_of(card.name), None)

    def _count(self, cards: tuple[Card, ...], change: int) -> None:
        for card in cards:
            self._unseen[self._lore.kind_of(card.name)] += change
        self._unseen_total += change * len(cards)
