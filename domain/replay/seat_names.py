"""What sentences call each seat, which may change as a match goes on."""

from collections.abc import Iterable

from domain.kernel.cards import Seat
from domain.kernel.events import KERNEL_TYPES, Event
from domain.kernel.texts import Language, Texts
from domain.replay.record import Record


class SeatNames:
    """A seat's number and the character that it has now, or its player while it has none."""

    def __init__(
        self, record: Record, texts: Texts, language: Language, played: Iterable[Event] = ()
    ) -> None:
        self._game, self._seats = record.game, record.seats
        self._texts, self._language = texts, language
        self._table = record.game.empty_table(record.setup)
        for event in played:
            self.follow(event)

    def follow(self, event: Event) -> None:
        """Takes each event of the rules in turn, before it is put into words."""
        if type(event) not in KERNEL_TYPES:
            self._table = self._game.evolve(self._table, event)

    def __call__(self, seat: Seat) -> str:
        for seated, character in zip(self._seats, self._game.characters(self._table), strict=True):
            if seated.seat == seat:
                text = self._texts.get(f"character.{character}")
                return f"{seated.name if text is None else text[self._language]}[{seat}]"
        return "?"
