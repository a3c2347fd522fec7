"""Choosing cards: to discard, give, show or take."""

from collections import Counter
from collections.abc import Callable
from typing import Final

from domain.bots.sanguosha.smart.hooks import Hook, Knack
from domain.bots.sanguosha.smart.outlook import Outlook
from domain.bots.sanguosha.smart.plans import Plan, Priority, best, offered_cards, offered_targets
from domain.bots.sanguosha.smart.tricks import removals
from domain.bots.sanguosha.smart.worth import use_worth
from domain.kernel.cards import Card, Seat
from domain.kernel.prompts import Option
from domain.sanguosha.engine.abilities import UNLIMITED

TAKES_ITS_PICK: Final = Knack()
"""Its owner gains the card that it has them pick."""
REFUSAL: Final = Hook[Callable[[Outlook], float]]()
"""What it costs me to refuse what a skill demands."""


def refusal_cost(o: Outlook) -> float:
    """Most take a point of HP."""
    cost = REFUSAL.get(o.lore, o.prompt.about)
    return -o.hp_loss(o.me.seat) if cost is None else cost(o)


def heals_as_well(o: Outlook, cards: tuple[int, ...]) -> bool:
    """Whether the cards that would save me 1 HP include a 桃, which can as well restore it."""
    return o.me.hp > 1 and any(card.name == "peach" and card.id in cards for card in o.hand)


def pay(
    o: Outlook, option: Option, gain: float, why: str, priority: Priority = Priority.TRICK
) -> Plan:
    cards = o.fewest(option)
    return Plan(gain - o.total_price(cards), why, cards, (), priority)


def judge_discard(o: Outlook, option: Option) -> Plan:
    me = o.me.seat
    match o.prompt.about:
        case "fire_attack":
            stake = o.strike(o.prompt.on or me, 1, "fire")
        case "double_swords":
            stake = -o.gift(o.prompt.source or me)
        case about if REFUSAL.get(o.lore, about) is None and heals_as_well(o, o.fewest(option)):
            stake = 0.0
        case _:
            stake = refusal_cost(o)
    return pay(o, option, stake, "discard")


def judge_give(o: Outlook, option: Option) -> Plan:
    among, count = offered_cards(option), 0 if option.cards is None else option.cards.min
    targets = offered_targets(option)
    receiver = max(targets, key=o.gift) if targets else o.prompt.on
    cards = o.cheapest(among, count)
    if receiver is not None and (o.sees_hand(receiver) or o.regard(receiver) < 0):
        cards = best_to_give(o, option, receiver)
    elif o.is_friend(receiver) and receiver == o.view.current:
        # A friend who is about to play can use what I could only hold.
        cards = tuple(sorted(among, key=lambda id_: o.price(id_) - _active_worth(o, id_))[:count])
    gain = count * o.gift(receiver or o.me.seat) - o.total_price(cards)
    why = "spare" if o.regard(receiver) < 0 else "give"
    return Plan(gain, why, cards, (receiver,) if receiver else ())


def best_to_give(o: Outlook, option: Option, seat: Seat) -> tuple[int, ...]:
    """The fewest cards that will do, by what I lose and what they gain."""
    ranked = sorted(offered_cards(option), key=lambda id_: o.price(id_) - handing(o, seat, id_))
    return tuple(ranked[: 0 if option.cards is None else option.cards.min])


def handing(o: Outlook, seat: Seat, card_id: int) -> float:
    """My gain from a card's going to a seat. A hand that I see tells what it lacks."""
    card = o.cards.get(card_id)
    if card is None:
        return o.gift(seat)
    if o.regard(seat) < 0:
        return _arming(o, seat, card)
    return o.gift(seat) * (gain_worth(o, card, seat) if o.sees_hand(seat) else 1.0)


def _arming(o: Outlook, foe: Seat, card: Card) -> float:
    """A foe will make the best of a card, and one that deals damage comes back at my side."""
    gain = o.regard(foe) * gain_worth(o, card, foe)
    if card.name in o.lore.slashes:
        exposed = o.within_reach(foe)
    elif o.lore.cards[card.name].damage and card.name not in o.lore.delayed:
        exposed = tuple(player.seat for player in (o.me, *o.others))
    else:
        return gain
    blow = min([0.0, *(o.harm(seat, mine=False) for seat in exposed if seat != foe)])
    return min(gain, min(1.0, -o.regard(foe)) * blow)


def _active_worth(o: Outlook, card_id: int) -> float:
    name = o.cards[card_id].name
    return 0.0 if name in ("dodge", "nullification", "peach") else use_worth(o.lore, name)


def judge_show(o: Outlook, option: Option) -> Plan:
    """Against 火攻: a suit that the attacker is not known to hold, else the one least kept."""
    known = Counter(card.suit for card in o.memory.cards.known[o.prompt.source or o.me.seat])
    order = ("spade", "heart", "club", "diamond", None)

    def risk(card_id: int) -> tuple[int, int]:
        suit = o.cards[card_id].suit
        return known[suit], order.index(suit)

    return Plan(0.0, "show", tuple(sorted(offered_cards(option), key=risk)[:1]))


def gain_worth(o: Outlook, card: Card, seat: Seat | None = None) -> float:
    """Of a card's coming into my hand, or into another that I see."""
    name, owner, kind = card.name, o[seat or o.me.seat], o.lore.kind_of(card.name)
    if name in o.lore.slots:
        return 0.3 if o.worn_in(o.lore.slots[name], seat) else use_worth(o.lore, name)
    if kind == "peach":
        return 2.1 + 0.5 * (owner.hp < owner.max_hp)
    if kind == "dodge":
        return (1.3 + 0.5 * (owner.hp <= 2)) * 0.5 ** o.holding("dodge", seat)
    if name in o.lore.slashes:
        limit = o.rules.slash_limit(owner.seat)
        spare = max(0, o.holding("slash", seat) + 1 - limit)
        return 1.5 if limit >= UNLIMITED else use_worth(o.lore, name) * 1.2 * 0.5**spare
    return use_worth(o.lore, name)


def judge_pick(o: Outlook, option: Option) -> Plan | None:
    owner, among = o.prompt.on, offered_cards(option)
    if o.prompt.about == "harvest" or owner is None:
        return best(Plan(gain_worth(o, o.cards[id_]), "take", (id_,)) for id_ in among)
    if owner == o.me.seat:
        return Plan(0.0, "discard", o.fewest(option))
    takes = o.prompt.about == "snatch" or bool(TAKES_ITS_PICK.get(o.lore, o.prompt.about))
    hidden = [id_ for id_ in among if id_ < 0]
    known = o.memory.cards.known[owner]
    plans = []
    for gain, id_ in removals(o, owner):
        if id_ == 0 and hidden:
            prize = sum(use_worth(o.lore, card.name) - 1 for card in known) / len(hidden)
            gain += takes + prize * (takes - o.regard(owner))
            plans.append(Plan(gain, "remove", (o.rng.choice(hidden),)))
        elif id_ in among:
            gain += takes * min(1.3, gain_worth(o, o.cards[id_]))
            plans.append(Plan(gain, "remove", (id_,)))
    if o.sees_hand(owner):
        plans += _from_open_hand(o, owner, among, takes)
    if option.cards is not None and option.cards.min > 1:
        ranked = sorted(plans, key=lambda plan: -plan.gain)
        cards = [id_ for plan in ranked for id_ in (hidden if plan.cards[0] < 0 else plan.cards)]
        return Plan(1.0, "remove", tuple(cards))
    return best(plans)


def _from_open_hand(o: Outlook, owner: Seat, among: tuple[int, ...], takes: bool) -> list[Plan]:
    """What a partner misses least, and I can use best."""
    hand = o[owner].hand or ()
    missed = o.keep_of(o[owner])
    return [
        Plan(takes * gain_worth(o, card) - o.regard(owner) * missed[card.id], "partner", (card.id,))
        for card in hand
        if card.id in among
    ]


def judge_order(o: Outlook, option: Option) -> Plan:
    """The order of cards that go under the draw pile hardly matters."""
    return Plan(0.0, "arrange")


def judge_suit(o: Outlook, option: Option) -> Plan:
    """For 反间: the suit that the hand is most likely to yield."""
    known = o.memory.cards.known[o.prompt.source or o.view.current or o.me.seat]
    kept = {"diamond": 0.4, "heart": 0.3}.get(option.do, 0.2)
    return Plan(sum(card.suit == option.do for card in known) + kept * o.rng.random(), "guess")


def judge_redraw(o: Outlook, option: Option) -> Plan:
    return Plan(1.1 * len(o.hand) - sum(use_worth(o.lore, card.name) for card in o.hand), "redraw")
