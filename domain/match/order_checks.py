"""Holds orders and guesses against the names and seats that a table has."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from domain.games import cached_until_install, game_named
from domain.kernel.cards import Seat
from domain.kernel.causes import because
from domain.kernel.errors import BadInput, unknown
from domain.kernel.game import Catalog, Setup
from domain.match.draft import Draft
from domain.match.orders import MAX_ORDERS, Order, Orders, Plan


class Vocabulary(NamedTuple):
    names: frozenset[str]
    """Of cards, skills and whatever else an option does."""
    cards: frozenset[str]
    characters: frozenset[str]
    roles: tuple[str, ...]

    @classmethod
    def of(cls, catalog: Catalog) -> "Vocabulary":
        names = (key.removeprefix("name.") for key in catalog.texts if key.startswith("name."))
        cards = frozenset(card.id for card in catalog.cards)
        characters = frozenset(each.id for each in catalog.characters if each.form_of is None)
        return cls(frozenset(names), cards, characters, catalog.roles)


def vocabulary_of(setup: Setup, *, lean: bool = False) -> Vocabulary:
    """A `lean` one has only what can turn up in the match."""
    return _vocabulary_of(msgspec.json.encode(setup), lean)


@cached_until_install
def _vocabulary_of(encoded_setup: bytes, lean: bool) -> Vocabulary:
    """The set-up comes encoded because it holds dicts, which cannot key a cache."""
    setup = msgspec.json.decode(encoded_setup, type=Setup)
    game = game_named(setup.game)
    return Vocabulary.of(game.lean_catalog(setup) if lean else game.catalog(setup))


def checked_orders(draft: Draft, seat: Seat, orders: Orders) -> Orders:
    """With the turn filled in, in those that lapse."""
    if len(orders.rules) > MAX_ORDERS:
        raise BadInput(because("too_many_orders", n=MAX_ORDERS))
    known = vocabulary_of(draft.match.header.setup)
    check_names(known, orders)
    rules = tuple(_checked_rule(draft, order) for order in orders.rules)
    plan = orders.plan and _checked_plan(draft, seat, orders.plan, known)
    return replace(orders, rules=rules, plan=plan)


def check_names(known: Vocabulary, orders: Orders) -> None:
    _check("card or skill", [order.wants for order in orders.rules], known.names)
    _check("character", orders.favourites, known.characters)
    _check("card", orders.keep + orders.give_up, known.cards)
    for names in (orders.favourites, orders.keep + orders.give_up):
        if twice := next((name for at, name in enumerate(names) if name in names[:at]), None):
            raise BadInput(because("listed_twice", name=twice))


def check_seats(draft: Draft, seats: Sequence[Seat]) -> None:
    size = len(draft.room.members)
    if not all(1 <= seat <= size for seat in seats):
        raise BadInput(because("seat_out_of_range", n=size))


def _check(what: str, names: Iterable[str], known: frozenset[str]) -> None:
    for name in names:
        if name not in known:
            raise unknown(what, name, known)


def _checked_rule(draft: Draft, order: Order) -> Order:
    check_seats(draft, order.on + order.unless_on)
    turn = draft.match.game.turn(draft.state.table).count
    given = turn if order.given_in_turn is None else min(order.given_in_turn, turn)
    return replace(order, given_in_turn=given if order.lapses else None)


def _checked_plan(draft: Draft, seat: Seat, plan: Plan, known: Vocabulary) -> Plan | None:
    if plan.given_in_turn is not None:
        # A client that sends its orders back must not revive a plan that was dropped meanwhile.
        in_force = draft.room.at(seat).orders.plan
        if in_force is None or in_force.given_in_turn != plan.given_in_turn:
            return None
    for move in plan.moves:
        if bool(move.cards) == (move.skill is not None):
            raise BadInput(because("move_names_one_thing"))
        _check("card", move.cards, known.cards)
        _check("card or skill", filter(None, [move.skill]), known.names)
        check_seats(draft, move.targets)
        if len({*move.targets}) < len(move.targets):
            raise BadInput(because("target_twice"))
    if plan.given_in_turn is not None:
        return plan
    return replace(plan, given_in_turn=draft.match.game.turn(draft.state.table).count)
