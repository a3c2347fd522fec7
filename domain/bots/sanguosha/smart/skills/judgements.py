"""Skills that decide what is judged and drawn: 鬼才, 鬼道, 观星 and 天运."""

from collections.abc import Callable
from typing import Final

from domain.bots.sanguosha.lore import is_black, is_red
from domain.bots.sanguosha.smart.outlook import Outlook
from domain.bots.sanguosha.smart.picks import gain_worth
from domain.bots.sanguosha.smart.plans import Plan, best, offered_cards
from domain.bots.sanguosha.smart.skills.common import Judge, at_best, free_gain, subject
from domain.bots.sanguosha.smart.tricks import (
    ESCAPES_CURSES,
    RIGS_JUDGEMENTS,
    curse_gain,
    lightning_strike,
)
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
    "bazhen": is_red,
    **dict.fromkeys(("ganglie", "tuntian"), lambda card: card.suit != "heart"),
    **dict.fromkeys(("leiji", "baonue"), lambda card: card.suit == "spade"),
    "beige": lambda card: card.suit == "heart",
    "wuhun": lambda card: card.name not in ("peach", "peach_garden"),
}


def _stake(o: Outlook, about: str, seat: Seat) -> float:
    """My gain from a seat's judgement coming out so that its card or skill works."""
    match about:
        case "lightning":
            return lightning_strike(o, seat)
        case "leiji":
            return o.strike(seat, 2, "thunder", mine="leiji" in o.me.skills)
        case "baonue":
            return o.healing(o.memory.roles.lord)
        case "beige":
            return 0.4 * o.healing(seat)
        case "wuhun":
            return o.death(seat) - o.regard(seat) * o.w.hp * o[seat].hp
        case "indulgence" | "supply_shortage":
            return curse_gain(o, seat, about, certain=True)
        case "eight_trigrams" | "bazhen":
            dodges = o.chance(seat, "dodge")
            return -dodges * o.card_loss(seat) - (1 - dodges) * o.harm(seat, mine=False)
        case "luoshen":
            return 1.9 * o.regard(seat)
        case "ganglie" if o.view.current not in (None, seat):
            return o.hp_loss(o.view.current or seat) * 0.8
    return o.regard(seat)


def judge_retrial(o: Outlook, option: Option) -> Plan | None:
    """鬼道 gains the old card, and so may also swap one that changes nothing."""
    about, judged, seat = o.prompt.about or "", o.memory.judgement, subject(o)
    test = _WORKS.get(about)
    if test is None or judged is None:
        return None
    stake, works = _stake(o, about, seat), test(o.rules.as_judged(seat, judged))
    gained = 0.7 * gain_worth(o, judged) if option.do == "guidao" else 0.0

    def plan(card_id: int) -> Plan | None:
        change = test(o.rules.as_judged(seat, o.cards[card_id])) - works
        gain = change * stake + gained - o.price(card_id) - 0.2
        if not change:
            return Plan(gain, "exchange", (card_id,)) if gained else None
        return Plan(gain, "retrial", (card_id,)) if change * stake > 0 else None

    return best(filter(None, map(plan, offered_cards(option))))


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
            suitable = [
                card for card in left if works(o.rules.as_judged(player.seat, card)) == wanted
            ]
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


JUDGES: Final[dict[str, Judge]] = {
    "guicai": judge_retrial,
    "guidao": judge_retrial,
    "tianyun": _tianyun,
}
ESCAPES_CURSES.belongs_to("guanxing", "guicai", "jilve", "qiaobian", "shensu")
RIGS_JUDGEMENTS.belongs_to("guanxing", "guicai", "jilve", "guidao")
