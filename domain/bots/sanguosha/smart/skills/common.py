"""Shapes that many skills share."""

from collections.abc import Callable
from typing import Final, TypeAlias

from domain.bots.sanguosha.smart.hooks import Hook
from domain.bots.sanguosha.smart.outlook import Outlook
from domain.bots.sanguosha.smart.plans import Plan, Priority, best, offered_targets
from domain.bots.sanguosha.smart.sides import side_of
from domain.bots.sanguosha.smart.tricks import strip_gain
from domain.bots.sanguosha.smart.worth import use_worth
from domain.kernel.cards import Seat
from domain.kernel.prompts import Option

Judge: TypeAlias = Callable[[Outlook, Option], Plan | None]
Questions: TypeAlias = dict[tuple[str, str | None], Judge]
"""By a prompt's kind, and the card or skill that asks."""

OVERRULES: Final = Hook[Callable[[Judge, Outlook, Option], Plan | None]]()
"""A skill's say in every option of its owner's. It is given the judge that would have decided."""

PASSIVE: Final = ("dodge", "nullification", "wine", "lightning")
"""Cards that do nothing in a play phase by themselves."""
DRAW: Final = 2.15
"""What a draw phase is worth."""
_FIRST: Final = 3.0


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


def by_mode(option: Option, why: str, **gains: float) -> Plan:
    """Without a mode, only its place among compulsory skills is asked: first, while it applies."""
    return Plan(_FIRST if option.mode is None else gains[option.mode], why)


def take_from(o: Outlook, option: Option) -> Plan | None:
    return at_best(o, option, lambda seat: strip_gain(o, seat, judging=False), "strip")


def turning(o: Outlook, seat: Seat, cards: int = 0) -> float:
    """My gain from a seat's drawing so many cards and turning over."""
    return 0.8 * cards * o.gift(seat) + o.turn_worth(seat) * (1 if o[seat].face_down else -1)


def worth_of_waiting(o: Outlook) -> float:
    """What a skill that is used once a game has to beat."""
    return 3.0 if o.me.hp > 1 and o.view.round < 5 else 0.5


def play_phase_worth(o: Outlook) -> float:
    """What my hand could do now."""
    worth = 0.8 * (
        o.holding("slash") > 0 and any(p.in_range and o.is_enemy(p.seat) for p in o.others)
    )
    for card in o.hand:
        if card.name == "peach":
            worth += o.healing(o.me.seat)
        elif card.name in o.lore.slots:
            worth += 0.0 if o.worn_in(o.lore.slots[card.name]) else use_worth(o.lore, card.name)
        elif card.name not in PASSIVE and card.name not in o.lore.slashes:
            worth += 0.8 * use_worth(o.lore, card.name)
    return worth


def subject(o: Outlook) -> Seat:
    return o.prompt.on or o.me.seat


def threat_to(o: Outlook, seat: Seat) -> float:
    """Roughly how much damage a seat can expect before my next turn."""
    if o.lore.open_sides:
        foes = sum(p.alive and p.role != o[seat].role for p in o.view.seats)
        return min(1.2, 0.6 * foes / max(1, len(side_of(o.view, o[seat]))))
    friendly = o.regard(seat) > 0
    foes = sum(o.is_enemy(p.seat) == friendly for p in o.others if p.seat != seat)
    wanted = o[seat].role == "lord" or o[seat].hp <= 2
    return min(1.2, foes * (0.3 if wanted else 0.12))
