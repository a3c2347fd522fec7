"""The index of abilities is made from the last one, and must not show which that was."""

from random import Random

from msgspec.structs import asdict

from domain.sanguosha.engine.board import Board
from domain.sanguosha.engine.in_force import InForce
from tests.support.sanguosha import BOOK

HOLDABLE = sorted(BOOK.abilities)


def changed(holdings, rng):
    seats = list(holdings)
    for at in rng.sample(range(len(seats)), rng.choice((1, 1, 1, 2))):
        held = list(seats[at] or ())
        if held and rng.random() < 0.5:
            held.remove(rng.choice(held))
        else:
            held.insert(rng.randint(0, len(held)), rng.choice(HOLDABLE))
        seats[at] = None if rng.random() < 0.05 else tuple(held)
    if rng.random() < 0.02:
        seats = (seats * 5)[: rng.randint(2, 10)]
    return tuple(seats)


def with_all_bearings(in_force):
    board = object.__new__(Board)
    board.in_force = in_force
    if not in_force.distances_vary:
        for seat in range(11):
            board.bearings(seat)
    return asdict(in_force)


def test_it_equals_one_made_from_nothing():
    rng, holdings, in_force, on_foot = Random(0), ((),) * 5, InForce(), False
    for _ in range(1500):
        holdings, on_foot = changed(holdings, rng), on_foot != (rng.random() < 0.05)
        earlier, as_it_was = in_force, snapshot(in_force)
        in_force = earlier.changed_to(holdings, BOOK.powers, on_foot=on_foot)
        afresh = InForce().changed_to(holdings, BOOK.powers, on_foot=on_foot)
        assert with_all_bearings(in_force) == with_all_bearings(afresh)
        assert list(in_force.powers) == sorted(in_force.powers) == list(in_force.living)
        assert snapshot(earlier) == as_it_was


def snapshot(in_force):
    return {name: dict(x) if isinstance(x, dict) else x for name, x in asdict(in_force).items()}
