"""Lays out a Sanguosha table for a scenario, and reads it afterwards."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, Final

from domain.kernel.cards import Card, Seat
from domain.kernel.errors import BadInput
from domain.kernel.events import Event
from domain.kernel.game import Game, Setup
from domain.kernel.prompts import Prompt
from domain.sanguosha.engine.book import KINGDOMS
from domain.sanguosha.engine.card_rules import SLOTS
from domain.sanguosha.engine.turns import AGENDA
from domain.sanguosha.game import Sanguosha
from domain.sanguosha.invariants import every_card
from domain.sanguosha.options import packs_of
from domain.sanguosha.state import events as ev
from domain.sanguosha.state.places import DECK, EQUIPMENT, HAND, JUDGING, OUTSIDE
from domain.sanguosha.state.table import Table
from domain.scenarios.stage import Key, Layout, Sighting, Stage

_BLANK_HP: Final = 4
_AREAS: Final = {"hand": HAND, "equipment": EQUIPMENT, "judging": JUDGING}
_STATE: Final = {
    "max_hp": Key("number", low=1),
    "hand": Key("cards"),
    "equipment": Key("cards"),
    "face_down": Key("flag"),
    "chained": Key("flag"),
}


class SanguoshaStage(Stage[Table]):
    def __init__(self, game: Sanguosha) -> None:
        self._mode = game.mode
        self._book = game.library.book
        self.seat_keys = {
            **_STATE,
            "general": Key("character"),
            "gender": Key("choice", ("male", "female")),
            "kingdom": Key("choice", KINGDOMS),
            "role": Key("choice", game.mode.roles),
            "hp": Key("number", low=1),
            "judging": Key("cards"),
        }
        self.expect_keys = {
            **_STATE,
            "hp": Key("number", low=-99),
            "alive": Key("flag"),
            "hand_count": Key("number", high=999),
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
        seats = dict(enumerate(layout.seats, 1))
        roles = [keys.get("role", self._mode.usual_role(seat)) for seat, keys in seats.items()]
        tokens = tuple(self.extras(setup))
        placed = [card for keys in layout.seats for area in _AREAS for card in keys.get(area, ())]
        if any(card in tokens for card in layout.pile):
            raise BadInput("deck: a comb is not part of the deck")
        deck = (*[card for card in placed if card not in tokens], *layout.pile)
        shown = tuple(seat for seat in seats if roles[seat - 1] in self._mode.shown_roles)
        dealt = ev.RolesDealt(tuple(roles), None if shown == (1,) else shown)
        events: list[Event] = [dealt, ev.DeckLaid(len(deck), deck, tokens)]
        for seat, keys in seats.items():
            self._check_cards(seat, keys)
            events.append(self._general(seat, keys, roles[seat - 1], len(seats)))
            for area, places in _AREAS.items():
                for card in keys.get(area, ()):
                    source = OUTSIDE if card in tokens else DECK
                    events.append(ev.CardsMoved((card,), source, places[seat], "deal"))
            events += [ev.TurnedOver(seat, True)] * keys.get("face_down", False)
            events += [ev.Chained(seat, True)] * keys.get("chained", False)
        events.append(ev.HandsDealt())
        if layout.start != "game":
            events.append(ev.GameStarted())
        if layout.start == "play":
            events += [ev.TurnBegan(1, opens_round=True), ev.RoundBegan(1)]
            events += [ev.TurnEntered(1, AGENDA[AGENDA.index("play") :])]
        return events

    def card_with_id(self, table: Table, card_id: int) -> Card | None:
        return next((x for x in every_card(table) if table.labels.id_of(x) == card_id), None)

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
            case ev.CardUsed():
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
        return len(table[seat].hand) if key == "hand_count" else getattr(table[seat], key)

    def discard_pile(self, table: Table) -> Sequence[Card]:
        return table.discard

    def _general(self, seat: Seat, keys: Mapping[str, Any], role: str, seats: int) -> Event:
        general = self._book.generals.get(keys.get("general", ""))
        max_hp = keys.get(
            "max_hp", (general.hp if general else _BLANK_HP) + self._mode.extra_hp(role, seats)
        )
        hp = keys.get("hp", max_hp)
        if hp > max_hp:
            raise BadInput(f"seat {seat}: hp is {hp}, above its max_hp of {max_hp}")
        return ev.GeneralChosen(
            seat,
            general.id if general else None,
            keys.get("kingdom", general.kingdom if general else None),
            keys.get("gender", general.gender if general else "male"),
            hp,
            max_hp,
            self._mode.skills_for(self._book, general, role) if general else (),
        )

    def _check_cards(self, seat: Seat, keys: Mapping[str, Any]) -> None:
        for card in keys.get("hand", ()):
            if self._book.cards[card.name].token:
                raise BadInput(f"seat {seat}: hand: {card.name} can only be in equipment")
        for area, kinds in (("equipment", SLOTS), ("judging", ("delayed",))):
            taken = set()
            for card in keys.get(area, ()):
                rule = self._book.cards[card.name]
                if rule.kind not in kinds:
                    raise BadInput(f"seat {seat}: {area}: {card.name} cannot lie there")
                room = rule.kind if area == "equipment" else rule.id
                if room in taken:
                    raise BadInput(f"seat {seat}: {area}: there is room for only one {room}")
                taken.add(room)
