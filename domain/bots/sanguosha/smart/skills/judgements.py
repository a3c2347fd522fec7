"""Skills that decide what is judged and drawn: 鬼才, 观星 and 天运."""

from collections.abc import Callable
from typing import Final

from domain.bots.sanguosha.lore import is_black, is_red
from domain.bots.sanguosha.smart.outlook import Outlook
from domain.bots.sanguosha.smart.picks import gain_worth
from domain.bots.sanguosha.smart.plans import Plan, best, offered_cards
from domain.bots.sanguosha.smart.skills.common import Judge, at_best, free_gain, subject
from domain.bots.sanguosha.smart.tricks import curse_gain
from domain.bots.sanguosha.smart.worth import use_worth
from domain.kernel.cards import Card, Seat
from domain.kernel.prompts import Option

_WORKS: Final[dict[str, Callable[[Card], bool]]] = {
    "indulgence": lambda card: card.suit != "heart",
    "supply_shortage": lambda card: card.suit != "club",
    "lightning": lambda card: card.suit == "spade" and card.rank in range(2, 10),
    "eight_trigrams": is_red,
    "tieji": is_red,
    "luoshen": is_black,
    "ganglie": lambda card: card.suit != "heart",
}


def _stake(o: Outlook, about: str, seat: Seat) -> float:
    """My gain from a seat's judgement coming out so that its card or skill works."""
    match about:
        case "lightning":
            return o.strike(seat, 3, "thunder", mine=False)
        case "indulgence" | "supply_shortage":
            return curse_gain(o, seat, about, certain=True)
        case "eight_trigrams":
            dodges = o.chance(seat, "dodge")
            return -dodges * o.card_loss(seat) - (1 - dodges) * o.harm(seat, mine=False)
        case "luoshen":
            return 1.9 * o.regard(seat)
        case "ganglie" if o.view.current not in (None, seat):
            return o.hp_loss(o.view.current or seat) * 0.8
    return o.regard(seat)


def _guicai(o: Outlook, option: Option) -> Plan | None:
    about, judged = o.prompt.about or "", o.memory.judgement
    works = _WORKS.get(about)
    if works is None or judged is None:
        return None
    change = _stake(o, about, subject(o)) * (-1 if works(judged) else 1)
    turning = [id_ for id_ in offered_cards(option) if works(o.cards[id_]) != works(judged)]
    return best(Plan(change - o.price(id_) - 0.2, "retrial", (id_,)) for id_ in turning)


def judge_arrangement(o: Outlook, option: Option) -> Plan:
    """Feeds the current player's judgements and draw, and then the next player's."""
    left = [o.cards[id_] for id_ in offered_cards(option)]
    current = o.view.current or o.me.seat
    seats = len(o.view.seats)
    upcoming = sorted((o.me, *o.others), key=lambda player: (player.seat - current) % seats)
    top: list[Card] = []
    for player in upcoming[:2]:
        seat, mine = player.seat, player is o.me
        for delayed in reversed(player.judging):
            wanted = _stake(o, delayed.name, seat) > 0
            works = _WORKS.get(delayed.name, is_red)
            suitable = [card for card in left if works(card) == wanted]
            if not suitable:
                return _arranged(top)
            top.append(min(suitable, key=lambda card: use_worth(o.lore, card.name)))
            left.remove(top[-1])
        for _ in range(2):
            worths = {c: gain_worth(o, c) if mine else use_worth(o.lore, c.name) for c in left}
            merits = {card: (worth - 1.1) * o.regard(seat) for card, worth in worths.items()}
            if not left or max(merits.values()) <= 0:
                return _arranged(top)
            top.append(max(left, key=merits.__getitem__))
            left.remove(top[-1])
    return _arranged(top)


def _arranged(top: list[Card]) -> Plan:
    return Plan(1.0, "arrange", tuple(card.id for card in top))


def _tianyun(o: Outlook, option: Option) -> Plan | None:
    if option.targets is None:
        return free_gain(o, option)
    cards = len({card.suit for card in o.hand})
    return at_best(o, option, lambda seat: cards * o.gift(seat) + o.hp_loss(o.me.seat), "give")


JUDGES: Final[dict[str, Judge]] = {"guicai": _guicai, "tianyun": _tianyun}
