"""What a judgement of one option comes to."""

from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

from domain.kernel.cards import Seat
from domain.kernel.prompts import Option


class Priority(IntEnum):
    """The order of a play phase. Everything worth doing at one priority precedes the next."""

    WIN = 0
    DRAW = 1
    EQUIP = 2
    STRIP = 3
    PREPARE = 4
    TRICK = 5
    DRINK = 6
    ATTACK = 7
    LATE = 8
    LAST = 9


class Plan(NamedTuple):
    gain: float
    """Against passing, in cards."""
    why: str
    """The reason, whose words are `hint.<why>`."""
    cards: tuple[int, ...] = ()
    targets: tuple[Seat, ...] = ()
    priority: Priority = Priority.TRICK


def best(plans: Iterable[Plan]) -> Plan | None:
    return max(plans, key=lambda plan: plan.gain, default=None)


def offered_cards(option: Option) -> tuple[int, ...]:
    return () if option.cards is None else option.cards.among


def offered_targets(option: Option) -> tuple[Seat, ...]:
    return () if option.targets is None else option.targets.among
