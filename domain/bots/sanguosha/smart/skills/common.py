"""Shapes that many skills share."""

from collections.abc import Callable
from typing import TypeAlias

from domain.bots.sanguosha.smart.outlook import Outlook
from domain.bots.sanguosha.smart.plans import Plan, Priority, best, offered_targets
from domain.kernel.cards import Seat
from domain.kernel.prompts import Option

Judge: TypeAlias = Callable[[Outlook, Option], Plan | None]


def free_gain(o: Outlook, option: Option) -> Plan:
    return Plan(1.0, "free_gain")


def at_best(
    o: Outlook,
    option: Option,
    gain: Callable[[Seat], float],
    why: str,
    priority: Priority = Priority.TRICK,
) -> Plan | None:
    """Aims at the one seat where it gains most, paying with the cheapest cards."""
    cards = o.fewest(option)
    price = o.total_price(cards)
    return best(Plan(gain(s) - price, why, cards, (s,), priority) for s in offered_targets(option))


def subject(o: Outlook) -> Seat:
    return o.prompt.on or o.me.seat


def threat_to(o: Outlook, seat: Seat) -> float:
    """Roughly how much damage a seat can expect before my next turn."""
    friendly = o.regard(seat) > 0
    foes = sum(o.is_enemy(p.seat) == friendly for p in o.others if p.seat != seat)
    wanted = o[seat].role == "lord" or o[seat].hp <= 2
    return min(1.2, foes * (0.3 if wanted else 0.12))
