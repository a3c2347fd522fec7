"""The rest of the timing pack's skills."""

from typing import Final

from domain.bots.sanguosha.smart.attacks import duel_gain, slash_gain
from domain.bots.sanguosha.smart.outlook import Outlook
from domain.bots.sanguosha.smart.picks import REFUSAL
from domain.bots.sanguosha.smart.plans import Plan, Priority, best, offered_cards, offered_targets
from domain.bots.sanguosha.smart.responses import effect_on
from domain.bots.sanguosha.smart.skills.common import (
    Judge,
    at_best,
    free_gain,
    subject,
    take_from,
    threat_to,
    worth_of_waiting,
)
from domain.bots.sanguosha.smart.tricks import strip_gain
from domain.bots.sanguosha.smart.worth import use_worth, worn_worth
from domain.kernel.cards import Card, Seat
from domain.kernel.prompts import Option

_SAFE_TO_REUSE: Final = ("peach", "ex_nihilo", "indulgence", "iron_chain")
_COMB_WORTH: Final = {"basic": 1.9, "trick": 1.1, "equipment": 1.7}

_COMBS: Final = {"basic": "qiongshu", "trick": "xishu", "equipment": "jinshu"}
"""By the type of card that 妆梳 pays for each."""


def _for_subject(o: Outlook, option: Option) -> Plan:
    return Plan(o.gift(subject(o)), "give", (), (subject(o),))


def _chuiti(o: Outlook, option: Option) -> Plan:
    """The card must then be used, so there has to be one that does my side no harm."""

    def serves(name: str) -> bool:
        if name in o.lore.slashes:
            return any(p.in_range and slash_gain(o, p.seat, name, False) > 0 for p in o.others)
        if name == "duel":
            return any(duel_gain(o, p.seat) > 0 for p in o.others)
        if name == "dismantle":
            return any(strip_gain(o, p.seat) > 0 for p in o.others)
        if name in o.lore.slots:
            return o.worn_in(o.lore.slots[name]) is None
        return name in _SAFE_TO_REUSE and (name != "peach" or o.me.hp < o.me.max_hp)

    return Plan(sum(serves(card.name) for card in o.memory.just_discarded), "free_gain")


def _songwei(o: Outlook, option: Option) -> Plan:
    return Plan(o.regard(o.memory.roles.lord), "help_lord")


def _qiangzhi(o: Outlook, option: Option) -> Plan | None:
    if option.targets is None:
        return free_gain(o, option)
    return at_best(o, option, lambda seat: 3 - o.regard(seat), "free_gain")


def _zongkui(o: Outlook, option: Option) -> Plan | None:
    """Any puppet is a gain; the likeliest to be hurt is the best."""
    return at_best(o, option, lambda seat: 1 + threat_to(o, seat) + 0.1 * o[seat].hp, "mark")


def _canshi(o: Outlook, option: Option) -> Plan:
    name = o.prompt.about or ""
    if option.targets is None:
        return Plan(-effect_on(o, name, o.me.seat), "defend")
    gains = {seat: effect_on(o, name, seat) for seat in option.targets.among}
    added = tuple(seat for seat, gain in gains.items() if gain > 0.5)
    return Plan(sum(gains[seat] for seat in added), "widen", (), added)


def _mieji(o: Outlook, option: Option) -> Plan | None:
    return at_best(o, option, lambda seat: -o.regard(seat), "widen")


def judge_delivery(o: Outlook, option: Option) -> Plan:
    """密运 refills the hand, so a friend may as well have all but the best of it."""
    friend = max(offered_targets(option), key=o.gift)
    worth_keeping = 1.0 + o.gift(friend)
    cards = tuple(card.id for card in o.hand if o.keep[card.id] < worth_keeping)
    return Plan(1.0, "give", cards, (friend,))


def _zhanmeng(o: Outlook, option: Option) -> Plan | None:
    if option.mode == "omen":

        def gain(seat: Seat) -> float:
            held = o[seat].hand_count + len(o[seat].equipment)
            if not held:
                return -1.0
            two = held > 1
            return (0.8 + 0.8 * two) * -o.regard(seat) + (0.25 + 0.4 * two) * o.strike(
                seat, 1, "fire"
            )

        return at_best(o, option, gain, "weaken")
    return Plan(1.1 if option.mode == "past" else 0.4, "free_gain")


def _yuyan(o: Outlook, option: Option) -> Plan | None:
    """Early seats with full hands tend to draw first blood."""
    return at_best(o, option, lambda s: o[s].hand_count / (2 + s) - o[s].face_down, "foretell")


def _yingyuan(o: Outlook, option: Option) -> Plan | None:
    return at_best(o, option, lambda seat: o.gift(seat) - 0.15, "give")


def _pindi(o: Outlook, option: Option) -> Plan | None:
    cards = 1 + o.memory.fired.count("pindi")

    def gain(seat: Seat) -> float:
        player = o[seat]
        chains = 0.6 * (player.hp < player.max_hp and not o.me.chained)
        if option.mode == "draw":
            return cards * o.gift(seat) + chains
        held = player.hand_count + len(player.equipment)
        return min(cards, held) * -0.9 * o.regard(seat) + chains

    return at_best(o, option, gain, "give" if option.mode == "draw" else "weaken", Priority.LATE)


def _zhuangshu(o: Outlook, option: Option) -> Plan | None:
    seat = subject(o)
    if option.cards is None:
        return free_gain(o, option)
    wearers = {card.name: p.seat for p in (o.me, *o.others) for card in p.equipment}

    def gain(card_id: int) -> float:
        kind = o.lore.type_of(o.cards[card_id].name)
        moved = o.regard(seat) - o.regard(wearers.get(_COMBS[kind]))
        return moved * _COMB_WORTH[kind] - o.price(card_id)

    return best(Plan(gain(id_), "give", (id_,), (seat,)) for id_ in offered_cards(option))


def _harp(o: Outlook) -> tuple[Card, ...]:
    return next((pile.cards or () for pile in o.me.piles if pile.name == "kong"), ())


def _kongsheng(o: Outlook, option: Option) -> Plan | None:
    if option.targets is not None:

        def gain(seat: Seat) -> float:
            filled = {o.lore.slots.get(card.name) for card in o[seat].equipment}
            new = sum(
                worn_worth(o.lore, c.name)
                for c in _harp(o)
                if o.lore.slots.get(c.name) not in filled
            )
            return o.hp_loss(seat) + o.regard(seat) * new

        return at_best(o, option, gain, "weaken")
    # What cannot be used this turn escapes the discard of other skills and sets off 良姻.
    idle = [card.id for card in o.hand if card.name in ("dodge", "nullification", "lightning")]
    spare = [c.id for c in o.hand if c.name in o.lore.slots and o.worn_in(o.lore.slots[c.name])]
    victims = any(o.is_enemy(p.seat) for p in o.others)
    slashes = [card.id for card in o.hand if card.name in o.lore.slashes][1:]
    cards = (*idle[:1], *spare[: int(victims)], *slashes[:1])
    return Plan(len(cards), "set_aside", cards)


def _liangyin(o: Outlook, option: Option) -> Plan | None:
    if o.prompt.say.endswith("heal"):
        return at_best(o, option, o.healing, "heal_ally")
    if o.prompt.say.endswith("draw"):
        return at_best(o, option, lambda seat: 1.05 + o.gift(seat), "give")
    own = min(o.price(card.id) for card in (*o.hand, *o.me.equipment))
    return at_best(o, option, lambda seat: -0.8 * o.regard(seat) - own, "weaken")


def _juece(o: Outlook, option: Option) -> Plan:
    return Plan(o.strike(subject(o), 1, "normal"), "attack", (), (subject(o),))


def _fencheng(o: Outlook, option: Option) -> Plan:
    """Once a game, so it waits for a table that it hurts."""
    gain = 0.0
    for other in o.others:
        burn, worn = o.strike(other.seat, 1, "fire"), len(other.equipment)
        paid = -o.regard(other.seat) * max(1, worn) * (0.9 + 0.15 * worn)
        gain += burn if not worn + other.hand_count else min(burn, paid, key=abs)
    return Plan(gain - worth_of_waiting(o), "mass", (), (), Priority.STRIP)


def judge_comb(o: Outlook, option: Option) -> Plan | None:
    return best(
        Plan(use_worth(o.lore, o.cards[id_].name) + (o.cards[id_].name == "jinshu"), "take", (id_,))
        for id_ in offered_cards(option)
    )


JUDGES: Final[dict[str, Judge]] = {
    "chuiti": _chuiti,
    "faen": _for_subject,
    "songwei": _songwei,
    "qiangzhi": _qiangzhi,
    "zongkui": _zongkui,
    "canshi": _canshi,
    "mieji": _mieji,
    "miyun": take_from,
    "shifei": take_from,
    "zhanmeng": _zhanmeng,
    "yuyan": _yuyan,
    "yingyuan": _yingyuan,
    "pindi": _pindi,
    "zhuangshu": _zhuangshu,
    "kongsheng": _kongsheng,
    "liangyin": _liangyin,
    "juece": _juece,
    "fencheng": _fencheng,
}
REFUSAL.advise(fencheng=lambda o: -o.strike(o.me.seat, 1, "fire", mine=False))
