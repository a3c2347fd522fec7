"""Choosing cards: to discard, give, show or take. Also how to treat an unknown skill."""

from collections import Counter
from typing import Final

from domain.bots.sanguosha.lore import SLASHES, SLOT
from domain.bots.sanguosha.smart.outlook import Outlook
from domain.bots.sanguosha.smart.plans import Plan, Priority, best, offered_cards, offered_targets
from domain.bots.sanguosha.smart.tricks import forced_slash, removals
from domain.bots.sanguosha.smart.worth import use_worth
from domain.kernel.cards import Card
from domain.kernel.prompts import Option

_UNKNOWN_SKILL: Final = 1.2
"""What a skill is taken to yield when nothing is known of it."""


def fewest(o: Outlook, option: Option) -> tuple[int, ...]:
    """The cheapest cards that will do."""
    return () if option.cards is None else o.cheapest(option.cards.among, option.cards.min)


def pay(
    o: Outlook, option: Option, gain: float, why: str, priority: Priority = Priority.TRICK
) -> Plan:
    cards = fewest(o, option)
    return Plan(gain - o.total_price(cards), why, cards, (), priority)


def judge_discard(o: Outlook, option: Option) -> Plan:
    """Where one may refuse, refusing usually costs a point of HP."""
    me = o.me.seat
    match o.prompt.about:
        case "fire_attack":
            stake = o.strike(o.prompt.on or me, 1, "fire")
        case "double_swords":
            stake = -o.gift(o.prompt.source or me)
        case "xiangle":
            stake = forced_slash(o, o.prompt.on or me)
        case "fencheng":
            stake = -o.strike(me, 1, "fire", mine=False)
        case _:
            stake = -o.hp_loss(me)
    return pay(o, option, stake, "discard")


def judge_give(o: Outlook, option: Option) -> Plan:
    among, count = offered_cards(option), 0 if option.cards is None else option.cards.min
    targets = offered_targets(option)
    receiver = max(targets, key=o.gift) if targets else o.prompt.on
    cards = o.cheapest(among, count)
    if o.is_friend(receiver) and receiver == o.view.current:
        # A friend who is about to play can use what I could only hold.
        cards = tuple(sorted(among, key=lambda id_: o.price(id_) - _active_worth(o, id_))[:count])
    gain = count * o.gift(receiver or o.me.seat) - o.total_price(cards)
    return Plan(gain, "give", cards, (receiver,) if receiver else ())


def _active_worth(o: Outlook, card_id: int) -> float:
    name = o.cards[card_id].name
    return 0.0 if name in ("dodge", "nullification", "peach") else use_worth(name)


def judge_show(o: Outlook, option: Option) -> Plan:
    """Against 火攻: a suit that the attacker is not known to hold, else the one least kept."""
    known = Counter(card.suit for card in o.memory.cards.known[o.prompt.source or o.me.seat])
    order = ("spade", "heart", "club", "diamond", None)

    def risk(card_id: int) -> tuple[int, int]:
        suit = o.cards[card_id].suit
        return known[suit], order.index(suit)

    return Plan(0.0, "show", tuple(sorted(offered_cards(option), key=risk)[:1]))


def gain_worth(o: Outlook, card: Card) -> float:
    """Of a card's coming into my hand."""
    name, me = card.name, o.me
    if name in SLOT:
        return 0.3 if o.worn_in(SLOT[name]) else use_worth(name)
    if name == "peach":
        return 2.1 + 0.5 * (me.hp < me.max_hp)
    if name == "dodge":
        return (1.3 + 0.5 * (me.hp <= 2)) * 0.5 ** o.holding("dodge")
    if name in SLASHES:
        unlimited = "paoxiao" in me.skills or o.wears(me.seat, "crossbow")
        return 1.5 if unlimited else use_worth(name) * 1.2 * 0.5 ** o.holding("slash")
    return use_worth(name)


def judge_pick(o: Outlook, option: Option) -> Plan | None:
    owner, among = o.prompt.on, offered_cards(option)
    if o.prompt.about == "harvest" or owner is None:
        return best(Plan(gain_worth(o, o.cards[id_]), "take", (id_,)) for id_ in among)
    if owner == o.me.seat:
        return Plan(0.0, "discard", fewest(o, option))
    takes = o.prompt.about in ("snatch", "fankui", "miyun")
    hidden = [id_ for id_ in among if id_ < 0]
    known = o.memory.cards.known[owner]
    plans = []
    for gain, id_ in removals(o, owner):
        if id_ == 0 and hidden:
            prize = sum(use_worth(card.name) - 1 for card in known) / len(hidden)
            gain += takes + prize * (takes - o.regard(owner))
            plans.append(Plan(gain, "remove", (o.rng.choice(hidden),)))
        elif id_ in among:
            gain += takes * min(1.3, gain_worth(o, o.cards[id_]))
            plans.append(Plan(gain, "remove", (id_,)))
    return best(plans)


def judge_order(o: Outlook, option: Option) -> Plan:
    """The order of cards that go under the draw pile hardly matters."""
    return Plan(0.0, "arrange")


def judge_suit(o: Outlook, option: Option) -> Plan:
    """For 反间: the suit that the hand is most likely to yield."""
    known = o.memory.cards.known[o.prompt.source or o.view.current or o.me.seat]
    kept = {"diamond": 0.4, "heart": 0.3}.get(option.do, 0.2)
    return Plan(sum(card.suit == option.do for card in known) + kept * o.rng.random(), "guess")


def judge_redraw(o: Outlook, option: Option) -> Plan:
    return Plan(1.1 * len(o.hand) - sum(use_worth(card.name) for card in o.hand), "redraw")


def judge_unknown(o: Outlook, option: Option) -> Plan:
    """A skill is assumed to help its owner. If it may name its owner, it is a kindness to name."""
    if o.prompt.kind == "play" and option.do in o.memory.fired:
        return Plan(-1.0, "skill")
    free = option.cards is None and option.targets is None
    if free and o.prompt.kind == "play" and o.me.hp <= 1:
        # What costs no card may well cost HP.
        return Plan(-1.0, "skill")
    plan = pay(o, option, _UNKNOWN_SKILL, "skill", Priority.LATE)
    if option.targets is None:
        return plan
    among = option.targets.among
    kind = o.me.seat in among
    ranked = sorted(among, key=o.regard, reverse=kind)[: max(1, option.targets.min)]
    misaimed = not kind and any(map(o.is_friend, ranked))
    return plan._replace(gain=-1.0 if misaimed else plan.gain, targets=tuple(ranked))
