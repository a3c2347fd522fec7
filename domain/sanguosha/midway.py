"""A table of a match in progress as a scenario's keys and what they cannot say, and back."""

from contextlib import suppress
from typing import Any

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import asdict, replace

from domain.kernel.cards import Card
from domain.kernel.errors import BadInput
from domain.kernel.game import Setup
from domain.sanguosha.engine.board import Board
from domain.sanguosha.game import Sanguosha
from domain.sanguosha.laying import Laying
from domain.sanguosha.state import events as ev
from domain.sanguosha.state.reducer import with_holdings
from domain.sanguosha.state.table import Player, Table, TurnState
from domain.scenarios.stage import Layout


class _SeatRest(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    revealed: bool = False
    lost: tuple[str, ...] = ()
    form: ev.FormTaken | None = None
    bid: int | None = None
    offered: tuple[str, ...] = ()
    picked: str | None = None
    drafted: tuple[ev.GeneralDrafted, ...] = ()
    fallen: tuple[str, ...] = ()


class _Rest(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Stored in scenario files: a field may be added with a default, and none may change."""

    seats: tuple[_SeatRest, ...]
    marks: tuple[ev.Mark, ...]
    """Those that the seats' `marks` would not make."""
    outside: tuple[Card, ...]
    turn: TurnState
    started: bool
    occasions: int
    this_turn: tuple[ev.SanguoshaEvent, ...]
    last_turn: tuple[ev.SanguoshaEvent, ...]
    stake: int | None


def describe(game: Sanguosha, setup: Setup, table: Table) -> tuple[Layout, Struct]:
    seats = tuple(_keys(game, table, player) for player in table.players)
    layout = Layout("midway", seats, table.deck, table.discard, max(1, table.turn.round))
    laying, board = Laying(game, setup, layout), Board(table, game.library.book)
    unsaid: list[ev.Mark] = []
    for (seat, name), alike in table.marks.items():
        with suppress(BadInput, KeyError):
            # Effects answer in the order in which they were made, which keys would lose.
            made = laying.mark(board, seat, name, alike[0].value)
            if alike == (made,) and not made.acts and 0 < made.value < 1000:
                seats[seat - 1].setdefault("marks", {})[name] = made.value
                continue
        unsaid += alike
    rest = {name: getattr(table, name, None) for name in _Rest.__struct_fields__}
    rest |= {"seats": tuple(map(_seat_rest, table.players)), "marks": tuple(unsaid)}
    return layout, _Rest(**rest)  # type: ignore[arg-type]


def recall(laid: Table, layout: Layout, stored: Raw) -> Table:
    """The keys may have been edited since, and have the last word."""
    rest = msgspec.json.decode(stored, type=_Rest)
    players = tuple(
        replace(player, **asdict(replace(own, revealed=own.revealed or not player.alive)))
        for player, own in zip(laid.players, rest.seats, strict=True)
    )
    marks = dict(laid.marks)
    for mark in rest.marks:
        if (key := (mark.seat, mark.name)) not in laid.marks:
            marks[key] = (*marks.get(key, ()), mark)
    outside = [card for card in (*rest.outside, *laid.outside) if card in laid.outside]
    fields = asdict(rest) | {
        "marks": marks,
        "outside": tuple(dict.fromkeys(outside)),
        "turn": replace(rest.turn, round=rest.turn.round and layout.round),
    }
    del fields["seats"]
    table = replace(laid, players=players, **fields)
    for player in players:
        table = with_holdings(table, player.seat)
    return table


def _keys(game: Sanguosha, table: Table, player: Player) -> dict[str, Any]:
    book = game.library.book
    general = book.generals[player.general] if player.general else None
    skills = game.mode.skills_for(book, general, player.role) if general else ()
    usual = Player(
        player.seat,
        kingdom=general.kingdom if general else None,
        gender=general.gender if general else "male",
        skills=(*skills, *game.mode.role_skills(player.role)),
        judging_as=tuple(card.name for card in player.judging),
    )
    names = (
        *("general", "role", "alive", "hp", "max_hp", "kingdom", "gender", "skills", "hand"),
        *("equipment", "judging", "judging_as", "face_down", "chained", "forms", "reserves"),
    )
    keys = {x: getattr(player, x) for x in names if getattr(player, x) != getattr(usual, x)}
    piles = {place.pile: cards for place, cards in table.piles.items() if place.seat == player.seat}
    return keys | {"hp": player.hp, "max_hp": player.max_hp} | ({"piles": piles} if piles else {})


def _seat_rest(player: Player) -> _SeatRest:
    return _SeatRest(*(getattr(player, name) for name in _SeatRest.__struct_fields__))
