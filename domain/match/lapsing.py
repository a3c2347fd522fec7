"""Orders that end by themselves: rules given for a while, and a plan that is spent or outdated."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from domain.kernel.cards import Seat
from domain.match.ahead import hand_of
from domain.match.events import OrdersSet
from domain.match.orders import Order, Plan
from domain.match.state import State


def lapses(before: State, after: State, stepped_in: Seat | None) -> Iterator[OrdersSet]:
    """After one answer. `stepped_in` is its seat, unless that seat's orders gave it."""
    for seat, member in enumerate(after.room.members, 1):
        orders = member.orders
        rules, plan = orders.rules, orders.plan
        if not rules and plan is None:
            continue
        if any(order.lapses for order in rules):
            rules = _lasting(rules, after, seat)
        if plan is not None and (
            _is_spent(plan, before, after, seat, stepped_in)
            or _is_outdated(plan, before, after, seat)
        ):
            plan = None
        if rules != orders.rules or plan is not orders.plan:
            yield OrdersSet(seat, replace(orders, rules=rules, plan=plan))


def _lasting(rules: tuple[Order, ...], state: State, seat: Seat) -> tuple[Order, ...]:
    turn = state.game.turn(state.table)
    # A turn may pass without any prompt, so a whole round counts as well.
    turns_ago = 1 if turn.current == seat else len(state.room.members)
    return tuple(
        order
        for order in rules
        if order.given_in_turn is None or order.given_in_turn > turn.count - turns_ago
    )


def _is_spent(plan: Plan, before: State, after: State, seat: Seat, stepped_in: Seat | None) -> bool:
    was, now = before.game.turn(before.table), after.game.turn(after.table)
    if was.current == seat and was.count:
        return stepped_in == seat or now.count != was.count
    # As for a rule, a whole round stands for a turn that asked nothing.
    round_length = len(after.game.seats_in_play(after.table)) + (not plan.given_in_turn)
    return now.count - (plan.given_in_turn or 0) >= round_length


def _is_outdated(plan: Plan, before: State, after: State, seat: Seat) -> bool:
    """By what the seat itself sees: a death, a wound, or the loss of a card that it would use."""
    game = after.game
    if not game.turn(before.table).count:
        return False
    was: Any = game.view(before.table, seat)
    now: Any = game.view(after.table, seat)
    if _standing(was) != _standing(now) or now.seats[seat - 1].hp < was.seats[seat - 1].hp:
        return True
    lost = {*hand_of(was, seat).values()} - {*hand_of(now, seat).values()}
    meant = {name for move in plan.moves if not move.hold for name in move.cards}
    return before.is_outside_turn(seat) and not lost.isdisjoint(meant)


def _standing(view: Any) -> list[tuple[bool, int]]:
    return [(each.alive, getattr(each, "reserve_count", 0)) for each in view.seats]
