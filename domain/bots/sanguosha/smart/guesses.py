"""What a card or skill that has no judge may be worth, from its advice and the catalog."""

from typing import Final

from domain.bots.sanguosha.smart.outlook import Outlook
from domain.kernel.cards import Seat

_HARM: Final = 0.6
"""An unknown harm, as a share of a point of damage."""
_FAVOUR: Final = 1.3
"""An unknown favour, in cards."""


def guessed_effect(o: Outlook, name: str, seat: Seat, kindness: int, *, mine: bool) -> float:
    """My gain from its taking effect on a seat. `mine` makes me its source."""
    if kindness > 0:
        return _FAVOUR * o.gift(seat) + 0.1 * o.healing(seat)
    card = o.lore.cards.get(name)
    if card is not None and card.damage:
        # It may well allow an answer.
        return 0.8 * o.strike(seat, card.damage, card.nature or "normal", mine=mine, about=name)
    return _HARM * o.harm(seat, mine=mine)


def card_kindness(o: Outlook, name: str) -> int:
    """Unless more is said, a card is good for its targets if its user is bound to be one."""
    return o.lore.kindness(name) or (1 if o.lore.cards[name].aim in ("self", "all") else -1)
