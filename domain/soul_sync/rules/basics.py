"""The verbs that ask nobody anything: moving cards, AP, and keeping distances up to date."""

from collections.abc import Sequence

from domain.kernel.cards import Card, Seat
from domain.kernel.prompts import Pick
from domain.kernel.script import Script
from domain.soul_sync import events as ev
from domain.soul_sync.rules.distance import measure
from domain.soul_sync.table import OWN_ZONES, Table, Zone


def by_name(cards: Sequence[Card]) -> dict[str, list[Card]]:
    twins: dict[str, list[Card]] = {}
    for card in cards:
        twins.setdefault(card.name, []).append(card)
    return twins


class Basics(Script[Table]):
    @property
    def forewarns(self) -> bool:
        """From revision 2, prompts preview their follow-ups and count an attack card's effects."""
        return self.flow.revision >= 2

    def alive(self, seat: Seat) -> bool:
        return self.table.players[seat - 1].alive

    def pick_of(self, cards: Sequence[Card], count: int) -> Pick:
        return Pick(self.table.labels.of(tuple(cards)), count, count)

    def picked(self, cards: Sequence[Card], ids: Sequence[int]) -> tuple[Card, ...]:
        by_id = dict(zip(self.table.labels.of(tuple(cards)), cards, strict=True))
        return tuple([by_id[picked] for picked in ids])

    def move(
        self,
        cards: tuple[Card, ...],
        origin: Zone,
        to: Zone,
        why: ev.MoveCause,
        owner: Seat | None = None,
        seat: Seat | None = None,
    ) -> None:
        if not cards:
            return
        self.emit(ev.Moved(origin, to, why, len(cards), cards, owner, seat))
        if "equipment" in (origin, to):
            self.remeasure()

    def discard(self, seat: Seat, cards: tuple[Card, ...]) -> None:
        self.move(cards, "hand", "graveyard", "discard", owner=seat)

    def shuffle(self, *, recycling: bool = False) -> None:
        cards = self.table.deck + self.table.graveyard if recycling else self.table.deck
        keys = self.shuffled([card.key for card in cards])
        self.emit(ev.Shuffled(len(keys), keys, recycling))

    def shuffle_pile(self, places: Sequence[int]) -> None:
        keys = self.shuffled_at([card.key for card in self.table.deck], places)
        self.emit(ev.Shuffled(len(keys), keys))

    def refill_deck(self) -> None:
        if not self.table.deck and self.table.graveyard:
            self.shuffle(recycling=True)

    def draw(self, seat: Seat, count: int) -> None:
        """With the deck and the graveyard both empty, nothing is drawn."""
        while count:
            self.refill_deck()
            cards = self.table.deck[:count]
            if not cards:
                return
            self.move(cards, "deck", "hand", "draw", seat=seat)
            count -= len(cards)

    def change_ap(self, seat: Seat, amount: int, why: ev.ApCause) -> None:
        if not amount:
            return
        player = self.table.players[seat - 1]
        drained = player.drained - amount if why in ("drained", "returned") else player.drained
        self.emit(ev.ApChanged(seat, amount, player.ap + amount, drained, why))

    def pay(self, seat: Seat, amount: int) -> None:
        self.change_ap(seat, -amount, "paid")

    def drain(self, seat: Seat, amount: int) -> None:
        self.change_ap(seat, -min(amount, self.table.player(seat).ap), "drained")

    def remeasure(self) -> None:
        measures = measure(self.table)
        if measures != self.table.measures:
            self.emit(ev.Measured(measures))

    def remove(self, seat: Seat, source: Seat | None) -> None:
        """The player has lost, and their cards go to the graveyard."""
        self.emit(ev.Lost(seat, source))
        for zone in OWN_ZONES:
            cards = getattr(self.table.player(seat), zone)
            self.move(cards, zone, "graveyard", "lost", owner=seat)
        self.remeasure()

    def finish_if_won(self) -> None:
        living = self.table.living()
        if len(living) <= 1:
            self.finish(living)
