"""A table of a match in progress as a scenario's keys and what they cannot say, and back."""

from typing import Any

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import asdict, replace

from domain.kernel.cards import Seat
from domain.scenarios.stage import Layout
from domain.soul_sync.table import Phase, Player, Table, TurnState


class _Rest(Struct, frozen=True, forbid_unknown_fields=True):
    """Stored in scenario files: a field may be added with a default, and none may change."""

    current: Seat
    phase: Phase | None
    turns: int
    occasion: int
    turn: TurnState


def describe(table: Table) -> tuple[Layout, Struct]:
    seats = tuple(map(_keys, table.players))
    rest = _Rest(*(getattr(table, name) for name in _Rest.__struct_fields__))
    return Layout("midway", seats, table.deck, table.graveyard, table.round), rest


def recall(laid: Table, stored: Raw) -> Table:
    return replace(laid, **asdict(msgspec.json.decode(stored, type=_Rest)))


def _keys(player: Player) -> dict[str, Any]:
    usual = Player(player.seat)
    names = ("alive", "drained", "progress", "hand", "equipment", "traps")
    unusual = {x: getattr(player, x) for x in names if getattr(player, x) != getattr(usual, x)}
    return {"character": player.form, "hp": player.hp, "ap": player.ap, **unusual}
