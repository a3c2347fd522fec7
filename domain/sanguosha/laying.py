"""The events that turn an empty Sanguosha table into a scenario's."""

from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from typing import Any, Final

from domain.kernel.cards import Card, Seat
from domain.kernel.causes import because
from domain.kernel.errors import BadInput
from domain.kernel.events import Event
from domain.kernel.game import Setup
from domain.sanguosha.engine.board import Board
from domain.sanguosha.engine.book import UNALIGNED
from domain.sanguosha.engine.card_rules import SLOTS
from domain.sanguosha.engine.turns import AGENDA
from domain.sanguosha.game import Sanguosha
from domain.sanguosha.options import options_of, packs_of
from domain.sanguosha.state import events as ev
from domain.sanguosha.state import places
from domain.sanguosha.state.places import DECK, DISCARD, EQUIPMENT, HAND, JUDGING, OUTSIDE, Place
from domain.sanguosha.terms import BLANK_HP, PASSING
from domain.scenarios.stage import Layout
from domain.scenarios.wording import Words, at, seat_list, within

_AREAS: Final = {"hand": HAND, "equipment": EQUIPMENT, "judging": JUDGING}


class Laying:
    def __init__(self, game: Sanguosha, setup: Setup, layout: Layout) -> None:
        self._game, self._setup, self._layout = game, setup, layout
        self._mode, self._library, self._book = game.mode, game.library, game.library.book
        self._tokens = self._book.deck_and_tokens(packs_of(setup))[1]
        self._words = Words(game.catalog(setup).texts)
        self._seats = dict(enumerate(layout.seats, 1))
        self._midway = layout.start == "midway"
        """A match came to this table, and the scenario's memory tells its turn."""
        self._roles = dict(enumerate(game.mode.cast([x.get("role") for x in layout.seats]), 1))

    def events(self) -> Sequence[Event]:
        """Raises `BadInput`, naming the seat and key, for a table that cannot be."""
        layout, roles = self._layout, self._roles
        with within("discard"):
            self._check_no_tokens(layout.discard)
        seated: list[Event] = []
        for seat in self._seats:
            with within(seat):
                seated += self._seated(seat)
        if layout.discard:
            seated.append(ev.CardsMoved(layout.discard, DECK, DISCARD, "deal"))
        moves = [x for x in seated if type(x) is ev.CardsMoved and x.source == DECK]
        deck = (*[card for move in moves for card in move.cards], *layout.pile)
        shown = tuple(seat for seat in roles if roles[seat] not in self._mode.secret_roles)
        dealt = ev.RolesDealt(tuple(roles.values()), None if shown == (1,) else shown)
        events = [dealt, ev.DeckLaid(len(deck), deck, self._tokens), *seated, ev.HandsDealt()]

        table = reduce(self._game.evolve, events, self._game.empty_table(self._setup))
        board = Board(table, self._book)
        if self._midway:
            return [*events, *self._marks(board)]
        # A mix of roles that could never be dealt is allowed: only a death asks who has won.
        if layout.dead and self._mode.winners(board) is not None:
            raise layout.already_over()
        return [*events, *self._clock(board), *self._marks(board)]

    def _seated(self, seat: Seat) -> Iterator[Event]:
        keys = self._seats[seat]
        if keys.get("role") not in (None, self._roles[seat]):
            role = self._words.name(self._roles[seat])
            raise BadInput(at("role", cause=because("role_is_fixed", role=role)))
        yield self._general(seat, keys)
        if reserves := keys.get("reserves"):
            if len(reserves) > self._mode.reserves:
                too_many = because("too_many_reserves", n=self._mode.reserves)
                raise BadInput(at("reserves", cause=too_many))
            yield ev.LinedUp(seat, reserves, len(reserves))
        self._check_areas(keys)
        counts_as = dict(zip(keys.get("judging", ()), keys.get("judging_as", ()), strict=False))
        for area, by_seat in _AREAS.items():
            for card in keys.get(area, ()):
                source = OUTSIDE if card in self._tokens else DECK
                yield ev.CardsMoved(
                    (card,), source, by_seat[seat], "deal", name=counts_as.get(card)
                )
        for name, cards in keys.get("piles", {}).items():
            with within("piles", self._words.name(name)):
                self._check_no_tokens(cards)
            if cards:
                yield ev.CardsMoved(cards, DECK, self._pile(seat, name), "deal")
        if forms := keys.get("forms"):
            with within("forms"):
                self._check_forms(forms)
            yield ev.FormsDrawn(seat, forms, len(forms))
        if keys.get("face_down"):
            yield ev.TurnedOver(seat, True)
        if keys.get("chained"):
            yield ev.Chained(seat, True)
        if seat in self._layout.dead:
            yield ev.Died(seat, self._roles[seat])

    def _pile(self, seat: Seat, name: str) -> Place:
        return places.pile(seat, name, hidden=self._library.piles[name].hidden)

    def _general(self, seat: Seat, keys: Mapping[str, Any]) -> Event:
        general, role = self._book.generals.get(keys.get("general", "")), self._roles[seat]
        bonus = self._mode.extra_hp(role, len(self._seats))
        max_hp = keys.get("max_hp", (general.hp if general else BLANK_HP) + bonus)
        hp = keys.get("hp", 0 if seat in self._layout.dead else max_hp)
        if hp > max_hp:
            raise BadInput(because("hp_above_max", hp=hp, max_hp=max_hp))
        kingdom = general.kingdom if general and general.kingdom != UNALIGNED else None
        usual = self._mode.skills_for(self._book, general, role) if general else ()
        of_role = () if self._midway and "skills" in keys else self._mode.role_skills(role)
        skills = (*keys.get("skills", usual), *of_role)
        return ev.GeneralChosen(
            seat,
            general.id if general else None,
            keys.get("kingdom", kingdom),
            keys.get("gender", general.gender if general else "male"),
            hp,
            max_hp,
            tuple(dict.fromkeys(skills)),
        )

    def _clock(self, board: Board) -> Iterator[Event]:
        start, number = self._layout.start, self._layout.round
        order = list(filter(board.is_alive, self._mode.turn_order(board)))
        earlier = order[: order.index(min(order))]
        if start != "game":
            yield ev.GameStarted()
        if start == "play":
            yield from (ev.TurnBegan(1, opens_round=not earlier), ev.RoundBegan(number))
            yield ev.TurnEntered(1, AGENDA[AGENDA.index("play") :])
        elif number > 1 or (earlier and start == "turn"):
            # An empty turn came before, so nothing is taken for the game's first.
            last = (earlier or order)[-1]
            yield from (ev.TurnBegan(last), ev.RoundBegan(number if earlier else number - 1))
            yield from (ev.TurnEntered(last, ()), ev.TurnLeft(last))

    def _marks(self, board: Board) -> Iterator[Event]:
        for seat, keys in self._seats.items():
            for name, value in keys.get("marks", {}).items():
                if value:
                    with within(seat, "marks", self._words.name(name)):
                        mark = self.mark(board, seat, name, value)
                    yield ev.Marked(mark)

    def mark(self, board: Board, seat: Seat, name: str, value: int) -> ev.Mark:
        kept = self._library.marks[name]
        if not kept.settable:
            raise BadInput(because("mark_not_number", skill=self._words.name(kept.skill)))
        if kept.until in PASSING and self._layout.start not in ("play", "midway"):
            raise BadInput(because("mark_needs_play"))
        by = seat if kept.on == "me" else self._maker(board, seat, name)
        acts = name in self._book.abilities and self._book.abilities[name].id != name
        return ev.Mark(name, seat, by, kept.until, value, kept.seen_by, acts=acts)

    def _maker(self, board: Board, bearer: Seat, name: str) -> Seat:
        """A mark outlasts its skill, and its maker too unless it waits for a turn of theirs."""
        kept, generals = self._library.marks[name], self._book.generals
        skill = self._words.name(kept.skill)
        able = [x for x in board.table.players if kept.on == "anyone" or x.seat != bearer]
        living = [x for x in able if x.alive]
        for players in (living, [] if kept.until.startswith("own_") else able):
            owners = [x.seat for x in players if kept.skill in x.skills] or [
                x.seat for x in players if x.general and kept.skill in generals[x.general].skills
            ]
            if len(owners) > 1:
                raise BadInput(because("mark_has_makers", seats=seat_list(owners), skill=skill))
            if owners:
                return owners[0]
        raise BadInput(because("mark_has_no_maker", skill=skill))

    def _check_forms(self, forms: Sequence[str]) -> None:
        pool = self._mode.pool(self._book, packs_of(self._setup), options_of(self._setup).banned)
        used = [
            general
            for keys in self._seats.values()
            for general in (keys.get("general"), *keys.get("forms", ()), *keys.get("reserves", ()))
        ]
        for form in forms:
            if used.count(form) > 1:
                raise BadInput(because("form_in_use", general=self._words.character(form)))
            if all(general.id != form for general in pool):
                raise BadInput(because("form_not_in_pool", general=self._words.character(form)))

    def _check_no_tokens(self, cards: Sequence[Card]) -> None:
        for card in cards:
            if card in self._tokens:
                raise BadInput(because("only_equipment", card=self._words.name(card.name)))

    def _check_areas(self, keys: Mapping[str, Any]) -> None:
        with within("hand"):
            self._check_no_tokens(keys.get("hand", ()))
        for area, kinds in (("equipment", SLOTS), ("judging", ("delayed",))):
            taken = set()
            printed = [card.name for card in keys.get(area, ())]
            if len(names := keys.get(f"{area}_as", printed)) != len(printed):
                raise BadInput(at(f"{area}_as", cause=because("one_name_each", key=area)))
            for name in names:
                rule = self._book.cards[name]
                if rule.kind not in kinds:
                    card = self._words.name(name)
                    raise BadInput(at(area, cause=because("wrong_area", card=card)))
                room = rule.kind if area == "equipment" else rule.id
                if room in taken:
                    what = self._words.name(room)
                    raise BadInput(at(area, cause=because("room_for_one", what=what)))
                taken.add(room)
