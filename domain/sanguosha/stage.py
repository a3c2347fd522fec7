"""The keys of a Sanguosha scenario, and how its table and events are read."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from msgspec import Raw, Struct

from domain.kernel.cards import Card, Seat
from domain.kernel.events import Event
from domain.kernel.game import Game, Setup
from domain.kernel.prompts import Prompt
from domain.sanguosha import midway
from domain.sanguosha.engine.abilities import Tier
from domain.sanguosha.engine.board import Board
from domain.sanguosha.engine.book import KINGDOMS
from domain.sanguosha.engine.turns import LAST_ROUND
from domain.sanguosha.game import Sanguosha
from domain.sanguosha.laying import Laying
from domain.sanguosha.options import packs_of
from domain.sanguosha.state import events as ev
from domain.sanguosha.state.table import Table
from domain.sanguosha.terms import terms_of
from domain.scenarios.stage import Key, Layout, Sighting, Stage
from domain.scenarios.terms import Terms


class SanguoshaStage(Stage[Table]):
    last_round = LAST_ROUND - 1
    sealed = ("contest",)

    def __init__(self, game: Sanguosha) -> None:
        self._game = game
        self._book = game.library.book
        abilities = self._book.abilities.items()
        self.skills = tuple(id for id, x in abilities if id == x.id and x.tier == Tier.SKILL)
        state = {
            "general": Key("character", outlives=True),
            "role": Key("choice", game.mode.roles, outlives=True),
            "alive": Key("flag"),
            "max_hp": Key("number", low=1, outlives=True),
            "hand": Key("cards"),
            "equipment": Key("cards"),
            "face_down": Key("flag"),
            "chained": Key("flag"),
            "skills": Key("skills", self.skills, outlives=True),
            "forms": Key("characters"),
            "gender": Key("choice", ("male", "female"), outlives=True),
            "kingdom": Key("choice", KINGDOMS, outlives=True),
            "piles": Key("cards", tuple(game.library.piles), by_name="pile"),
            "marks": Key("number", tuple(game.library.marks), high=999, by_name="mark"),
        }
        if game.mode.reserves:
            state["reserves"] = Key("characters", ordered=True)
        self.seat_keys = {
            **state,
            "hp": Key("number", low=1),
            "judging": Key("cards"),
            "judging_as": Key("names"),
        }
        self.expect_keys = {
            **state,
            "hp": Key("number", low=-99),
            "max_hp": Key("number"),
            "hand_count": Key("number", high=999),
            "stake": Key("number"),
            "sees": Key("seats"),
            "judging": Key("cards", disguises=True),
        }
        self.default_options = {"packs": list(game.library.packs)}
        cards = self._book.cards.values()
        self.families = {
            family: tuple(x.id for x in cards if x.family == family != x.id)
            for family in {x.family for x in cards if x.family != x.id}
        }
        self.counters = tuple(x.id for x in cards if x.counters)
        self.attacks = tuple(x.id for x in cards if x.family == "slash")

    def deck(self, setup: Setup) -> Sequence[Card]:
        return self._book.deck_and_tokens(packs_of(setup))[0]

    def extras(self, setup: Setup) -> Sequence[Card]:
        return self._book.deck_and_tokens(packs_of(setup))[1]

    def lay(self, setup: Setup, layout: Layout) -> Sequence[Event]:
        return Laying(self._game, setup, layout).events()

    def terms(self, setup: Setup) -> Terms:
        return terms_of(self._game, setup, self.skills)

    def is_dealt(self, table: Table) -> bool:
        return table.dealt

    def describe(self, setup: Setup, table: Table) -> tuple[Layout, Struct]:
        return midway.describe(self._game, setup, table)

    def recall(self, laid: Table, layout: Layout, rest: Raw) -> Table:
        return midway.recall(laid, layout, rest)

    def disguise(self, table: Table, card: Card) -> str | None:
        for player in table.players:
            if card in player.judging:
                return player.judging_as[player.judging.index(card)]
        return None

    def fired(self, game: Game[Table], event: Event) -> Iterable[str]:
        """Putting equipment on is not its effect firing."""
        if type(event) is ev.SkillFired:
            return game.fired(event)
        return [name for name in game.fired(event) if self._book.cards[name].type != "equipment"]

    def sighting(self, event: Event) -> Sighting:
        match event:
            case ev.CardsMoved() if event.to.zone == "equipment":
                return Sighting(put_on=event.cards)
            case ev.CardsShown() | ev.CardsMoved(reason="gain" | "give", skill=str()):
                return Sighting(shown=event.cards)
            case ev.CardUsed(cards=()):
                return Sighting(shown=(event.card,), targets=event.targets)
            case ev.CardUsed() | ev.SkillFired():
                return Sighting(targets=event.targets)
        return Sighting()

    def maker(self, table: Table, prompt: Prompt) -> str | None:
        for event in reversed(table.this_turn):
            if type(event) is ev.CardUsed and event.card.name == prompt.about:
                return event.skill
        return None

    def affected(self, prompt: Prompt) -> Collection[Seat | None]:
        """借刀杀人 falls on the weapon's holder, though his prompt points at the victim."""
        if (prompt.about, prompt.wants) == ("borrowed_sword", "slash"):
            return prompt.on, prompt.seat
        return (prompt.on,)

    def holder(self, table: Table, card: Card) -> Seat | None:
        return table.place_of(card).seat or None

    def read(self, table: Table, seat: Seat, key: str) -> Any:
        library, board = self._game.library, Board(table, self._book)
        if key == "sees":
            view: Any = self._game.view(table, seat)
            return [x.seat for x in view.seats if x.hand is not None and x.seat != seat]
        if key == "stake":
            return (table.stake or 0) * self._game.mode.stakes(table[seat].role)
        if key == "piles":
            return {name: board.pile(seat, name) for name in library.piles}
        if key == "marks":
            own = [x for x in table.every_mark() if x.seat == seat and not x.grants]
            return {name: sum(x.value for x in own if x.name == name) for name in library.marks}
        return len(table[seat].hand) if key == "hand_count" else getattr(board[seat], key)

    def discard_pile(self, table: Table) -> Sequence[Card]:
        return table.discard
