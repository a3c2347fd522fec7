"""What a player may pick, in the rules' terms, and what they picked."""

from collections.abc import Iterable, Sequence
from itertools import product

from msgspec import Struct

from domain.kernel.cards import Card, Labels, Seat
from domain.kernel.prompts import Answer, FollowUp, Option, Pick


class Picked(Struct, gc=False):
    cards: tuple[Card, ...] = ()
    targets: tuple[Seat, ...] = ()
    mode: str | None = None
    general: str | None = None

    @property
    def target(self) -> Seat:
        return self.targets[0]


class Offer(Struct, gc=False):
    """Pick `count` of `cards` and `aims` of `targets`, each as (at least, at most or None)."""

    cards: Sequence[Card] | None = None
    targets: Sequence[Seat] | None = None
    count: tuple[int, int | None] = (1, 1)
    aims: tuple[int, int | None] = (1, 1)
    mode: str | None = None
    then: tuple[FollowUp, ...] = ()
    """What the effect will ask first, if nothing is drawn or revealed before that."""
    general: str | None = None
    """A form to take. `mode` is then the skill that it lends."""

    @staticmethod
    def one_of_each(groups: Iterable[Sequence[Card]]) -> list["Offer"]:
        """Every way to pick a card from each group that has any."""
        return [Offer(x, count=(len(x), len(x))) for x in product(*filter(None, groups))]

    @property
    def possible(self) -> bool:
        return (self.cards is None or len(self.cards) >= self.count[0]) and (
            self.targets is None or len(self.targets) >= self.aims[0]
        )

    def option(self, labels: Labels, do: str, skill: str | None = None) -> Option:
        cards = targets = None
        if self.cards is not None:
            (least, most), size = self.count, len(self.cards)
            cards = Pick(
                labels.of(self.cards), least, size if most is None or most > size else most
            )
        if self.targets is not None:
            (least, most), size = self.aims, len(self.targets)
            targets = Pick(
                tuple(self.targets), least, size if most is None or most > size else most
            )
        return Option(do, skill, cards, targets, self.mode, self.then, self.general)

    def picked(self, option: Option, answer: Answer) -> Picked:
        if self.cards is None or option.cards is None:
            return Picked((), answer.targets, self.mode, self.general)
        cards: tuple[Card, ...] = ()
        for label in answer.cards:
            cards += (self.cards[option.cards.among.index(label)],)
        return Picked(cards, answer.targets, self.mode, self.general)
