"""拼点: the higher rank wins."""

from typing import Final

from domain.bots.sanguosha.smart.outlook import Outlook
from domain.bots.sanguosha.smart.plans import Plan, best, offered_cards
from domain.kernel.cards import Card, Seat
from domain.kernel.prompts import Option

_STAKE: Final = 3.0
"""What lies between winning and losing one, in cards."""


def _wins(card: Card) -> float:
    """The chance of beating a card of any rank."""
    return max(0, (card.rank or 0) - 1) / 13


def judge_contest(o: Outlook, option: Option) -> Plan | None:
    """Rank is weighed against the card's worth. A friend is let win, unless that would hurt."""
    starter = o.prompt.source
    yields = (
        starter != o.me.seat and o.is_friend(starter) and o.lore.kindness(o.prompt.about or "") >= 0
    )
    stake, why = (-0.5 * _STAKE, "yield") if yields else (_STAKE, "contest")
    return best(
        Plan(stake * _wins(o.cards[id_]) - o.price(id_), why, (id_,))
        for id_ in offered_cards(option)
    )


def contest_gain(o: Outlook, rival: Seat, prize: float) -> float:
    """My gain from starting one. Each gives up a card, and a loser usually pays a forfeit."""
    bids = (_wins(c) * prize - (1 - _wins(c)) * 0.8 - o.price(c.id) for c in o.hand)
    return max(bids, default=-1.0) + 0.6 * o.card_loss(rival)
