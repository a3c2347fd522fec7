"""The attack that is still to come in my play phase, and what an earlier action does to it."""

from collections.abc import Callable, Iterable
from copy import copy
from typing import Final, TypeAlias

from msgspec.structs import replace

from domain.bots.sanguosha.lore import is_black
from domain.bots.sanguosha.smart.attacks import slash_gain
from domain.bots.sanguosha.smart.outlook import Outlook
from domain.bots.sanguosha.smart.plans import Plan, Priority, offered_cards, offered_targets
from domain.kernel.cards import Card, Seat
from domain.kernel.prompts import Option
from domain.sanguosha.state.view import SeatView

_Judge: TypeAlias = Callable[[Outlook, Option], Plan | None]
_SURE_THING: Final = 1.0
"""By how much a card's own use must beat a skill that has nothing else to be paid with."""


def _attacks(o: Outlook) -> list[Option]:
    """In the middle of an action, those that were on offer just before it."""
    if o.view.current != o.me.seat or o.view.phase != "play":
        return []
    play = o.prompt if o.prompt.kind == "play" else o.memory.last_play
    options = () if play is None else play.options
    return [x for x in options if o.lore.kind_of(x.do) in ("slash", "fire_attack") and x.cards]


def prospects(o: Outlook) -> dict[Seat, float]:
    """My gain from the best attack that I could make on each seat, where there is any."""
    gains: dict[Seat, float] = {}
    for option in _attacks(o):
        cards = o.cheapest((id_ for id_ in offered_cards(option) if id_ in o.cards), 99)
        if not cards:
            continue
        price, black = o.price(cards[0]), all(is_black(o.cards[id_]) for id_ in cards)
        for seat in offered_targets(option):
            if option.do in o.lore.slashes:
                gain = slash_gain(o, seat, option.do, black) - price
            else:
                gain = burn_gain(o, option.do, cards[:1], seat) - price
            if gain > gains.get(seat, 0.0):
                gains[seat] = gain
    return gains


def attack_to_come(o: Outlook, changed: Iterable[SeatView] = (), lost: Card | None = None) -> float:
    """My gain from it, were these seats as given, and that piece of equipment gone."""
    if seats := {player.seat: player for player in changed}:
        o = copy(o)
        o.slash_gains = {}
        o.view = replace(o.view, seats=tuple(seats.get(p.seat, p) for p in o.view.seats))
        o.me, o.others = o[o.me.seat], [o[p.seat] for p in o.others]
        o.rules = o.rules if lost is None else o.rules.without(lost)
    return max(prospects(o).values(), default=0.0)


def baring(o: Outlook, owner: SeatView, armor: Card) -> float:
    """What the loss of a seat's armour adds to that attack."""
    if not any(owner.chained or owner.seat in offered_targets(x) for x in _attacks(o)):
        return 0.0
    bare = replace(owner, equipment=tuple(x for x in owner.equipment if x is not armor))
    return attack_to_come(o, [bare], armor) - attack_to_come(o)


def burn_gain(o: Outlook, name: str, spent: tuple[int, ...], seat: Seat) -> float:
    """My gain from 火攻 on a seat, the cost of the `spent` cards aside."""
    if seat == o.me.seat:
        return 0.0
    burn = o.strike(seat, 1, "fire", about=name)
    by_suit: dict[str | None, float] = {}
    for card in o.hand:
        if card.id not in spent:
            by_suit[card.suit] = max(by_suit.get(card.suit, 0.0), burn - o.price(card.id))
    blind = sum(by_suit.values()) / 4
    known = o[seat].hand or o.memory.cards.known[seat]
    if not known:
        return blind
    # A card that was shown once is likely to be shown again.
    share = min(1.0, max(0.6, len(known) / max(1, o[seat].hand_count)))
    return share * sum(by_suit.get(c.suit, 0.0) for c in known) / len(known) + (1 - share) * blind


def in_order(o: Outlook, option: Option, plan: Plan, judge: _Judge) -> Plan:
    """Puts off a skill that would be paid for with a card that has a better use to come."""
    early = Priority.WIN < plan.priority < Priority.ATTACK
    if not early or plan.gain <= 0 or len(plan.cards) != 1 or _is_plain_use(o, option):
        return plan
    worn = {o.lore.slots.get(card.name) for card in o.me.equipment if card.id in plan.cards}
    if worn & {"weapon", "offensive_horse"} and prospects(o):
        return plan._replace(priority=Priority.LATE)
    instead = o.cheapest((id_ for id_ in offered_cards(option) if id_ not in plan.cards), 1)
    waiting = min([plan.gain + _SURE_THING, *map(o.price, instead)])
    for own in o.prompt.options:
        last = own.cards is not None and own.cards.among == plan.cards
        if not last or own.do == option.do or not _is_plain_use(o, own):
            continue
        spare = own.do in o.lore.slashes and o.holding("slash") > 1
        if not spare and (use := judge(o, own)) and use.gain > waiting:
            return plan._replace(priority=Priority.LATE)
    return plan


def _is_plain_use(o: Outlook, option: Option) -> bool:
    return option.skill is None and (option.do in o.lore.cards or option.do == "recast")
