"""Events that no rule vouches for are anybody's text. They must bear being shown."""

from collections.abc import Iterator
from typing import Any, Final

from msgspec import Struct
from msgspec.structs import astuple

from domain.kernel.cards import OMNISCIENT, Card
from domain.kernel.causes import Cause, because
from domain.kernel.events import KERNEL_TYPES, Asked, Event, Finished
from domain.kernel.secrets import see
from domain.kernel.texts import LANGUAGES, Phrase, prompt_phrase, render
from domain.replay.record import Record

MAX_CARD_KEY: Final = 20_000
"""A table keeps a label for every key up to the highest."""


class Showing:
    """Does what the viewer, the transcript and "Why?" will do. It may raise anything."""

    def __init__(self, record: Record) -> None:
        self._game = record.game
        self._texts = record.game.catalog(record.setup).texts
        self._seats = range(1, record.setup.seats + 1)
        self._viewers = range(OMNISCIENT, record.setup.seats + 1)

    def fault_in(self, event: Event) -> Cause | None:
        """Call it before the event is folded."""
        cards = list(_cards_in(event))
        if not all(0 <= card.key <= MAX_CARD_KEY for card in cards):
            return because("too_many_cards", n=MAX_CARD_KEY)
        for seat in event.winners if type(event) is Finished else ():
            if seat not in self._seats:
                return because("no_such_seat", seat=seat)
        try:
            for phrase in {*self._phrases(event), *[Phrase(f"name.{x.name}") for x in cards]}:
                for language in LANGUAGES:
                    render(phrase, self._texts, language, str)
        except KeyError as error:
            return because("text_missing", key=str(error)[:100])
        return None

    def view(self, event: Event, table: Any) -> None:
        """`table` is the one after the event."""
        if type(event) not in KERNEL_TYPES:
            for viewer in self._viewers:
                self._game.view(table, viewer)

    def _phrases(self, event: Event) -> Iterator[Phrase]:
        for viewer in self._viewers:
            visible = see(self._game, event, viewer)
            if type(visible) is Asked:
                yield prompt_phrase(visible.prompt)
            elif visible is not None and (phrase := self._game.narrate(visible)) is not None:
                yield phrase


def _cards_in(value: object) -> Iterator[Card]:
    if type(value) is Card:
        yield value
    elif isinstance(value, Struct | tuple):
        for each in astuple(value) if isinstance(value, Struct) else value:
            yield from _cards_in(each)
