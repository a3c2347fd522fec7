"""What sentences call each seat, which may change as a match goes on."""

from collections.abc import Callable, Iterable
from typing import Any

from domain.kernel.cards import Seat
from domain.kernel.events import KERNEL_TYPES, Event
from domain.kernel.game import Game
from domain.kernel.play import fold
from domain.kernel.texts import Language, Texts
from domain.replay.record import Record


class SeatNames:
    """`label` words a seat from the character that it has now, if any."""

    def __init__(
        self, game: Game[Any], table: Any, label: Callable[[Seat, str | None], str]
    ) -> None:
        self._game, self._table, self._label = game, table, label

    @property
    def table(self) -> Any:
        """As the events so far have left it."""
        return self._table

    def follow(self, event: Event) -> None:
        """Takes each event of the rules in turn, before it is put into words."""
        if type(event) not in KERNEL_TYPES:
            self._table = self._game.evolve(self._table, event)

    def __call__(self, seat: Seat) -> str:
        return self._label(seat, dict(enumerate(self._game.characters(self._table), 1)).get(seat))


def names_in(
    record: Record, texts: Texts, language: Language, played: Iterable[Event] = ()
) -> SeatNames:
    """A seat's number and its character, or its player while it has none."""
    players = {seated.seat: seated.name for seated in record.seats}

    def label(seat: Seat, character: str | None) -> str:
        if seat not in players:
            return "?"
        text = texts.get(f"character.{character}")
        return f"{players[seat] if text is None else text[language]}[{seat}]"

    return SeatNames(record.game, fold(record.game, record.setup, played)[0], label)
