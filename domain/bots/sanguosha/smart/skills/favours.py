"""The expansions' skills that hand out cards and HP, and the answers of those who get them."""

from typing import Final

from domain.bots.sanguosha.smart.attacks import slash_gain
from domain.bots.sanguosha.smart.outlook import Outlook
from domain.bots.sanguosha.smart.picks import best_to_give, gain_worth, pay
from domain.bots.sanguosha.smart.plans import Plan, Priority, best, offered_cards, offered_targets
from domain.bots.sanguosha.smart.skills.common import (
    DRAW,
    Judge,
    Questions,
    at_best,
    by_mode,
    free_gain,
    subject,
    turning,
)
from domain.bots.sanguosha.smart.tricks import forced_slash, judge_victim
from domain.bots.sanguosha.smart.worth import equipped_worth, use_worth, worn_worth
from domain.kernel.cards import Seat
from domain.kernel.prompts import Option

_KEPT_BY_HAOSHI: Final = 5


def _huangtian(o: Outlook, option: Option) -> Plan:
    """A 闪 is a thunderbolt in his hand."""
    lord = o.memory.roles.lord
    gain = 1.2 * o.gift(lord) if o.is_friend(lord) else -1.0
    return pay(o, option, gain, "help_lord", Priority.LAST)


def _baonue(o: Outlook, option: Option) -> Plan:
    return Plan(o.healing(o.memory.roles.lord), "help_lord")


def _fenji(o: Outlook, option: Option) -> Plan:
    return Plan(2.5 * o.gift(subject(o)) + o.hp_loss(o.me.seat), "give")


def _jieming(o: Outlook, option: Option) -> Plan | None:
    def gain(seat: Seat) -> float:
        return max(0, min(5, o[seat].max_hp) - o[seat].hand_count) * o.gift(seat)

    return at_best(o, option, gain, "give")


def _yinghun(o: Outlook, option: Option) -> Plan | None:
    """Whoever draws and then discards also gets to keep the better cards."""
    lost = o.me.max_hp - o.me.hp

    def gain(seat: Seat) -> float:
        if option.mode == "draw":
            return (lost - 0.6) * o.gift(seat)
        held = o[seat].hand_count + len(o[seat].equipment)
        return -o.regard(seat) * (min(lost - 1.3, held) if lost > 1 else -0.3)

    return at_best(o, option, gain, "give" if option.mode == "draw" else "weaken")


def _haoshi(o: Outlook, option: Option) -> Plan:
    held = len(o.hand) + 4
    if held <= _KEPT_BY_HAOSHI:
        return free_gain(o, option)
    fewest = min(p.hand_count for p in o.others)
    heir = max((p.seat for p in o.others if p.hand_count == fewest), key=o.regard)
    return Plan(2.0 + held // 2 * (o.gift(heir) - 0.8) if o.is_friend(heir) else -1.0, "draw")


def _dimeng(o: Outlook, option: Option) -> Plan:
    poorer, richer = sorted(offered_targets(option), key=lambda seat: o[seat].hand_count)
    moved = o[richer].hand_count - o[poorer].hand_count
    gain = -1.0 if o.is_enemy(poorer) else moved * (o.regard(poorer) - o.regard(richer))
    return pay(o, option, gain, "swap", Priority.PREPARE)._replace(targets=(poorer, richer))


def _ganlu(o: Outlook, option: Option) -> Plan:
    pair = offered_targets(option)
    gain = sum(
        o.regard(taker) * worn_worth(o.lore, card.name)
        - o.regard(giver) * equipped_worth(o.lore, o[giver], card.name)
        for giver, taker in (pair, pair[::-1])
        for card in o[giver].equipment
    )
    return Plan(gain - 0.3, "swap", (), pair, Priority.STRIP)


def _zhijian(o: Outlook, option: Option) -> Plan | None:
    """It vies with wearing the card myself."""
    return best(
        Plan(
            0.9 + o.regard(seat) * worn_worth(o.lore, o.cards[id_].name) - o.cost(id_),
            "give",
            (id_,),
            (seat,),
            Priority.EQUIP,
        )
        for id_ in offered_cards(option)
        for seat in offered_targets(option)
        if o.regard(seat) > 0
    )


def _guzheng(o: Outlook, option: Option) -> Plan | None:
    worths = {id_: gain_worth(o, o.cards[id_]) for id_ in offered_cards(option)}

    def gain(returned: int) -> float:
        theirs = 0.7 * o.regard(subject(o)) * use_worth(o.lore, o.cards[returned].name)
        return sum(worths.values()) - worths[returned] + theirs

    return best(Plan(gain(id_), "glean", (id_,)) for id_ in worths)


def _beige(o: Outlook, option: Option) -> Plan:
    victim, source = subject(o), o.prompt.source
    outcomes = o.healing(victim) + 2 * o.gift(victim)
    if source is not None and o[source].alive:
        held = o[source].hand_count + len(o[source].equipment)
        outcomes += turning(o, source) - min(2, held) * o.regard(source)
    return pay(o, option, outcomes / 4, "lament")


def _buyi(o: Outlook, option: Option) -> Plan:
    return Plan(-o.death(subject(o)), "survive" if subject(o) == o.me.seat else "save_ally")


def _show_to_recover(o: Outlook, option: Option) -> Plan:
    """Another's hand is picked blind."""
    own = [id_ for id_ in offered_cards(option) if id_ in o.cards]
    healing = [id_ for id_ in own if o.lore.type_of(o.cards[id_].name) != "basic"]
    return Plan(1.0, "spare" if own else "blind", o.cheapest(healing, 1))


def _enyuan(o: Outlook, option: Option) -> Plan:
    if o.prompt.source is None:
        return Plan(o.gift(subject(o)), "give")
    return Plan(0.25 - o.regard(o.prompt.source), "revenge")


def _make_amends(o: Outlook, option: Option) -> Plan:
    cards = best_to_give(o, option, subject(o))
    gain = 0.8 * o.gift(subject(o)) - o.hp_loss(o.me.seat)
    return Plan(gain - o.total_price(cards), "amends", cards)


def _best_slash_by(o: Outlook, seat: Seat) -> float:
    return max((forced_slash(o, victim) for victim in o.within_reach(seat)), default=0.0)


def _xuanhuo(o: Outlook, option: Option) -> Plan | None:
    """A friend who does not strike gives two cards back, and 恩怨 repays one."""

    def gain(seat: Seat) -> float:
        hit = _best_slash_by(o, seat)
        strikes = 0.5 + 0.5 * o.chance(seat, "slash") if hit > 0 else 0.4 * (hit < 0)
        refused = 2.0 + o.gift(seat) * ("enyuan" in o.me.skills)
        gained = strikes * (1.4 * o.gift(seat) + hit) + (1 - strikes) * refused
        return gained - DRAW if o.is_friend(seat) else -1.0

    return (
        at_best(o, option, gain, "give") if o.prompt.kind == "invoke" else judge_victim(o, option)
    )


def _mingce(o: Outlook, option: Option) -> Plan | None:
    def gain(seat: Seat) -> float:
        return o.gift(seat) + max(o.gift(seat), _best_slash_by(o, seat)) * o.is_friend(seat)

    if option.mode == "attack":
        return Plan(slash_gain(o, subject(o), "slash", black=False), "attack")
    if option.mode == "draw":
        return Plan(1.0, "choice")
    if o.prompt.kind != "play":
        return judge_victim(o, option)
    return at_best(o, option, gain, "give", Priority.LATE)


def _jujian(o: Outlook, option: Option) -> Plan | None:
    def gains(seat: Seat) -> dict[str, float]:
        reset = (
            1.3 * o.turn_worth(seat) * o[seat].face_down + 0.5 * o.regard(seat) * o[seat].chained
        )
        return {"draw": 2 * o.gift(seat), "recover": o.healing(seat), "reset": reset}

    if option.mode is not None:
        return by_mode(option, "choice", **gains(o.me.seat))
    return at_best(
        o, option, lambda seat: max(gains(seat).values()) * o.is_friend(seat) - 0.1, "help"
    )


JUDGES: Final[dict[str, Judge]] = {
    "huangtian": _huangtian,
    "baonue": _baonue,
    "fenji": _fenji,
    "jieming": _jieming,
    "yinghun": _yinghun,
    "haoshi": _haoshi,
    "dimeng": _dimeng,
    "ganlu": _ganlu,
    "zhijian": _zhijian,
    "guzheng": _guzheng,
    "beige": _beige,
    "buyi": _buyi,
    "enyuan": _enyuan,
    "xuanhuo": _xuanhuo,
    "mingce": _mingce,
    "jujian": _jujian,
}
QUESTIONS: Final[Questions] = {("pick", "buyi"): _show_to_recover, ("give", "enyuan"): _make_amends}
