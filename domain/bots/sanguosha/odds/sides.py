"""A table as the sides that can still win, and what speaks for each."""

from collections.abc import Collection, Sequence
from typing import Final, NamedTuple

from domain.bots.sanguosha.lore import Lore
from domain.bots.sanguosha.odds.features import RESERVE, Features, features_of
from domain.kernel.cards import Seat
from domain.sanguosha.engine.board import Board
from domain.sanguosha.engine.engine import Engine
from domain.sanguosha.engine.mode import Mode
from domain.sanguosha.state.table import Table

_BY_ROLE: Final = ("lord", "loyalist", "rebel", "renegade", "landlord", "peasant")
THRONE: Final = "throne"
PARTS: Final = ("duel", "relay", *_BY_ROLE, "pair", THRONE)
"""Each has weights of its own. The last two seats of any mode are in a `duel`, or in a `relay`
while reserves wait. `throne` is the lord as the rebels' target."""


class Member(NamedTuple):
    part: str
    features: Features
    general: str | None


class Side(NamedTuple):
    seats: list[Seat]
    """The dead too, who win with it."""
    members: list[Member]
    """The living and their reserves."""
    edge: str
    """Its situation, which has a weight."""
    target: Member | None = None
    """One whose death is all that it needs."""


def seats_by_side(mode: Mode[Engine], table: Table) -> dict[str, list[Seat]]:
    sides: dict[str, list[Seat]] = {}
    for player in table.players:
        sides.setdefault(mode.side(player.seat, player.role), []).append(player.seat)
    return sides


def _queue(order: Sequence[Seat], table: Table) -> list[Seat]:
    """The living, in the order of their next regular turns. One lies ahead until its draw."""
    turn = table.turn
    is_ahead = (turn.regular and "draw" in turn.agenda) or any(x.regular for x in turn.granted)
    at = order.index(turn.last_regular) + (not is_ahead) if turn.last_regular else 0
    return [seat for seat in (*order[at:], *order[:at]) if table.players[seat - 1].alive]


def sides_of(lore: Lore, mode: Mode[Engine], board: Board) -> list[Side]:
    """Of a match that is not over."""
    table, players = board.table, board.table.players
    queue, seats_of = _queue(mode.turn_order(board), table), seats_by_side(mode, table)
    living = {side: [x for x in seats if x in queue] for side, seats in seats_of.items()}
    friends: dict[Seat, Collection[Seat]] = {x: own for own in living.values() for x in own}
    features = dict(zip(queue, features_of(lore, board, queue, friends), strict=True))
    stage = "relay" if any(x.reserves for x in players) else "duel" if len(queue) < 3 else None
    sides = []
    for name, seats in seats_of.items():
        members, role, target = [], name.partition("-")[0], None
        for seat in seats:
            player = players[seat - 1]
            part = stage or (player.role if player.role in _BY_ROLE else "pair")
            if player.alive:
                members.append(Member(part, features[seat], player.general))
            for general in player.reserves:
                members.append(Member(part, RESERVE, general))
        edge = f"{role} {stage or 'crowd'}"
        if role == "rebel" and not stage:
            # Even dead, they win if the lord falls before two others.
            lord = players[[x.role for x in players].index("lord")]
            target = Member(THRONE, features[lord.seat], lord.general)
            edge = "rebel gone" if not members else edge
            if members and len(members) + len(living["lord"]) == len(queue):
                edge = "rebel without renegades"
        elif role == "renegade" and not stage and not living.get("rebel"):
            edge = "renegade without rebels"
        if members or target:
            sides.append(Side(seats, members, edge, target))
    return sides
