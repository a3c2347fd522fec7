"""拼点: the higher rank wins."""

from collections.abc import Callable
from typing import Final

from domain.bots.sanguosha.smart.hooks import Hook, Knack
from domain.bots.sanguosha.smart.outlook import Outlook
from domain.bots.sanguosha.smart.plans import Plan, best, offered_cards
from domain.kernel.cards import Card, Seat
from domain.kernel.prompts import Option

_STAKE: Final = 3.0
"""What lies between winning and losing one, in cards."""

FOR_SLASHES: Final = Knack()
"""Its contest is for the sake of its owner's 杀."""
YIELDS: Final = Hook[Callable[[Outlook], bool]]()
"""Whether I had better lose a skill's contest."""


def _wins(card: Card) -> float:
    """The chance of beating a card of any rank."""
    return max(0, (card.rank or 0) - 1) / 13


def _is_needed(o: Outlook, card: Card, skill: str | None) -> bool:
    """A contest for the sake of one's 杀 must not spend them."""
    return card.name in o.lore.slashes and bool(FOR_SLASHES.get(o.lore, skill))


def _price(o: Outlook, card: Card, skill: str | None) -> float:
    needed = _is_needed(o, card, skill)
    return o.price(card.id) + (needed and (_STAKE if o.holding("slash") == 1 else 1.0))


def judge_contest(o: Outlook, option: Option) -> Plan | None:
    """Rank is weighed against the card's worth. A friend is let win, unless that would hurt."""
    starter, about = o.prompt.source, o.prompt.about
    own = about if starter == o.me.seat else None
    if advice := YIELDS.get(o.lore, about):
        yields = advice(o)
    else:
        yields = starter != o.me.seat and o.is_friend(starter) and o.lore.kindness(about or "") >= 0
    stake, why = (-0.5 * _STAKE, "yield") if yields else (_STAKE, "contest")
    return best(
        Plan(stake * _wins(o.cards[id_]) - _price(o, o.cards[id_], own), why, (id_,))
        for id_ in offered_cards(option)
    )


def _beats(o: Outlook, card: Card, rival: Seat) -> float:
    """A rival picks a high card of those that they hold, and a friend a low one."""
    ranks = [each.rank or 0 for each in o.memory.cards.known[rival]]
    beaten = [rank < (card.rank or 0) for rank in ranks]
    tries: float = min(4, o[rival].hand_count - len(ranks)) ** 0.6
    if o.is_friend(rival):
        return 1.0 if any(beaten) else 1 - float((1 - _wins(card)) ** tries)
    return all(beaten) * float(_wins(card) ** tries)


def contest_gain(
    o: Outlook, rival: Seat, prize: float, forfeit: float = 0.8, skill: str | None = None
) -> float:
    """My gain from starting one. Each gives up a card, and a loser usually pays a forfeit."""
    cards = [
        card for card in o.hand if not (_is_needed(o, card, skill) and o.holding("slash") == 1)
    ]
    bids = (_beats(o, c, rival) * (prize + forfeit) - forfeit - _price(o, c, skill) for c in cards)
    return max(bids, default=-_STAKE) + 0.6 * o.card_loss(rival)


def tribute_gain(o: Outlook, lord: Seat) -> float:
    """My gain from a contest that I mean to lose, so that a friend gains my card."""
    bids = ((1 - 2 * _wins(c) ** 2) * o.gift(lord) - o.price(c.id) for c in o.hand)
    return max(bids, default=-1.0)
