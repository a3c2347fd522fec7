"""The table as one seat knows it, folded by the real reducer from the events that it has seen.

A card that the seat has not seen is a *blank*, which has only a key. The keys are the seat's own
invention. A blank gets its face when that is seen, and loses it when it could be one of several.
"""

from collections.abc import Callable, Iterable
from copy import copy
from typing import Any, Final, Self

from msgspec.structs import replace

from domain.bots.sanguosha.expert.limits import lapsed, spent_by
from domain.bots.sanguosha.expert.moves import Move
from domain.bots.sanguosha.lore import rules_of
from domain.kernel.cards import Card, Seat, face
from domain.kernel.events import Abandoned, Answered, Asked, Awaited, Event
from domain.kernel.game import Setup
from domain.kernel.prompts import Prompt
from domain.sanguosha.state import events as ev
from domain.sanguosha.state.places import DECK, HAND, Place
from domain.sanguosha.state.reducer import evolve
from domain.sanguosha.state.table import Table

_OF_THE_GAME: Final = frozenset(ev.EVENT_TYPES)


class Knowledge:
    def __init__(self, setup: Setup, seat: Seat) -> None:
        self.setup = setup
        self.seat = seat
        self.table: Table = rules_of(setup.game).empty_table(setup)
        self.start: Table | None = None
        """The table at the last place where the rules could start again."""
        self.since: list[Event] = []
        """The game's events from there on. Cards that moved have their keys."""
        self.own_moves: list[Move] = []
        """This seat's answers from there on."""
        self.learned: dict[int, Card] = {}
        """The faces that blanks were found to have from there on, by key."""
        self.kept: set[int] = set()
        """The keys of hand cards that their holder has carried out of a play phase."""
        self._asked: Prompt | None = None

    def __deepcopy__(self, _: Any) -> Self:
        """What its containers hold never changes."""
        twin = copy(self)
        twin.__dict__.update({k: copy(x) for k, x in vars(self).items() if _is_container(x)})
        return twin

    def observe(self, event: Event) -> None:
        _HANDLERS.get(type(event), Knowledge._fold)(self, event)

    def _fold(self, event: Event) -> None:
        if type(event) in _OF_THE_GAME:
            self.table = evolve(self.table, event)
            self.since.append(event)

    def _restart(self) -> None:
        self.start, self.since, self.own_moves, self.learned = self.table, [], [], {}

    # Where the rules stand

    def _awaited(self, event: Awaited | Prompt) -> None:
        if event.kind == "play":
            self._restart()

    def _asked_me(self, event: Asked) -> None:
        self._asked = event.prompt
        self._awaited(event.prompt)

    def _answered(self, event: Answered) -> None:
        if self._asked is not None:
            in_sight = self.table.labels.shown(self.table[self.seat].cards)
            self.own_moves.append(Move.of(self._asked, event.answer, in_sight))

    def _abandoned(self, _: Abandoned) -> None:
        self.start = None

    def _turn_began(self, event: ev.TurnBegan) -> None:
        self._restart()
        self._fold(event)

    def _boundary(self, event: Event) -> None:
        self._fold(event)
        for mark in lapsed(self.table, event) if self.table.marks else ():
            self.table = evolve(self.table, ev.Unmarked(mark))

    def _phase_began(self, event: ev.PhaseBegan) -> None:
        if not self.table.started:
            self.table = evolve(self.table, ev.GameStarted())
        self._boundary(event)

    def _play_ended(self, event: ev.PhaseEnded) -> None:
        self._boundary(event)
        self.kept.update(card.key for card in self.table[event.seat].hand)
        self._restart()

    def _skill_fired(self, event: ev.SkillFired) -> None:
        self._fold(event)
        for mark in spent_by(rules_of(self.setup.game).library.book, self.table, event):
            self.table = evolve(self.table, ev.Marked(mark))

    # Secrets other than cards

    def _died(self, event: ev.Died) -> None:
        self._change(event.seat, role=event.role)
        self._fold(event)

    def _lined_up(self, event: ev.LinedUp) -> None:
        self._fold(replace(event, generals=event.generals or ("",) * event.count))

    def _marked(self, event: ev.Marked) -> None:
        self._fold(event)
        self._pin_marks(self.table[event.mark.seat].cards)

    def _pin_marks(self, cards: tuple[Card, ...]) -> None:
        """A mark shows only its card's face, and may come just before the card does."""
        for mark in self.table.every_mark():
            if mark.card and (card := next((x for x in cards if face(x) == mark.card), None)):
                self.table = evolve(self.table, ev.Marked(replace(mark, card=card)))

    # Cards

    def _deck_laid(self, event: ev.DeckLaid) -> None:
        table = self.table
        if table.labels.cards:
            self._fold(replace(event, cards=_blanks(table.deck)))
            return
        _, tokens = rules_of(self.setup.game).library.book.deck_and_tokens(table.packs)
        deck = tuple([Card("", key=key) for key in range(1, event.count + 1)])
        outside = [replace(card, key=key) for key, card in enumerate(tokens, event.count + 1)]
        self._fold(ev.DeckLaid(event.count, deck, tuple(outside)))

    def _reshuffled(self, event: ev.Reshuffled) -> None:
        self._fold(replace(event, cards=_blanks(self.table.discard)))

    def _shown(self, event: ev.CardsShown | ev.CardsSeen) -> None:
        hand = self.table[event.seat].hand
        if event.cards and len(hand) >= len(event.cards):
            event = replace(event, cards=self._recognise(HAND[event.seat], hand, event.cards))
        self._fold(event)

    def _cards_moved(self, event: ev.CardsMoved) -> None:
        source = event.source
        there = self.table.cards_at(source)
        if event.cards:
            cards = self._recognise(source, there, event.cards)
        else:
            # Any of them may have gone, or all in any order.
            if source != DECK and (event.count < len(there) or event.to.zone != "hand"):
                self._lay(source, there := _blanks(there))
            cards = there[: event.count]
        if self.kept:
            self.kept.difference_update([card.key for card in cards])
        self._fold(replace(event, cards=cards, count=0))
        if self.table.marks:
            self._pin_marks(cards)

    def _recognise(
        self, place: Place, there: tuple[Card, ...], faces: tuple[Card, ...]
    ) -> tuple[Card, ...]:
        """Which of the cards there have these faces: known ones if possible, or else blanks."""
        free, found, changed = list(there), [], {}
        for wanted in faces:
            card = free[0]
            if place != DECK:
                alike = (x for x in free if x.name == wanted.name and face(x) == wanted)
                card = next(alike, None) or next((x for x in free if not x.name), card)
            free.remove(card)
            known = Card(wanted.name, wanted.suit, wanted.rank, card.key)
            if known != card:
                changed[card.key] = known
                self.learned.setdefault(card.key, known)
            found.append(known)
        if changed and place == DECK:
            self._lay(place, (*found, *there[len(found) :]))
        elif changed:
            self._lay(place, tuple([changed.get(card.key, card) for card in there]))
        return tuple(found)

    def _lay(self, place: Place, cards: tuple[Card, ...]) -> None:
        if place.zone == "hand":
            self._change(place.seat, hand=cards)
        elif place in self.table.piles:
            self.table = replace(self.table, piles={**self.table.piles, place: cards})
        else:
            self.table = replace(self.table, **{place.zone: cards})

    def _change(self, seat: Seat, **facts: Any) -> None:
        players = list(self.table.players)
        players[seat - 1] = replace(players[seat - 1], **facts)
        self.table = replace(self.table, players=tuple(players))


def _blanks(cards: Iterable[Card]) -> tuple[Card, ...]:
    return tuple([Card("", key=card.key) for card in cards])


def _is_container(value: object) -> bool:
    return isinstance(value, list | dict | set)


_HANDLERS: Final[dict[type[Event], Callable[[Knowledge, Any], None]]] = {
    Awaited: Knowledge._awaited,
    Asked: Knowledge._asked_me,
    Answered: Knowledge._answered,
    Abandoned: Knowledge._abandoned,
    ev.TurnBegan: Knowledge._turn_began,
    ev.RoundBegan: Knowledge._boundary,
    ev.TurnEntered: Knowledge._boundary,
    ev.TurnLeft: Knowledge._boundary,
    ev.PhaseBegan: Knowledge._phase_began,
    ev.PhaseEnded: Knowledge._play_ended,
    ev.SkillFired: Knowledge._skill_fired,
    ev.Died: Knowledge._died,
    ev.LinedUp: Knowledge._lined_up,
    ev.Marked: Knowledge._marked,
    ev.DeckLaid: Knowledge._deck_laid,
    ev.Reshuffled: Knowledge._reshuffled,
    ev.CardsShown: Knowledge._shown,
    ev.CardsSeen: Knowledge._shown,
    ev.CardsMoved: Knowledge._cards_moved,
}
