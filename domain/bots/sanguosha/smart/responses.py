"""Answers to a call for a card."""

from typing import Final

from domain.bots.sanguosha.lore import MASS_ATTACKS
from domain.bots.sanguosha.smart.attacks import judge_slash
from domain.bots.sanguosha.smart.guesses import card_kindness, guessed_effect
from domain.bots.sanguosha.smart.outlook import Outlook
from domain.bots.sanguosha.smart.passives import has_trigrams, last_stand_fails, shrugs_off
from domain.bots.sanguosha.smart.plans import Plan
from domain.bots.sanguosha.smart.tricks import (
    chain_gain,
    curse_gain,
    forced_slash,
    mass_hit,
    removals,
    strip_gain,
)
from domain.kernel.cards import Seat
from domain.kernel.prompts import Option

_FREE: Final = {"eight_trigrams": 0.0, "bazhen": 0.0, "hujia": 0.01, "jijiang": 0.01, "shifei": 0.0}
"""What answering without a card costs."""


def judge_response(o: Outlook, option: Option) -> Plan | None:
    prompt = o.prompt
    if option.do in o.lore.slashes and prompt.about in ("borrowed_sword", "green_dragon_blade"):
        return _further_slash(o, option)
    if option.do in o.lore.slashes and option.targets is not None:
        return judge_slash(o, option, _refusal(o))
    cards = o.fewest(option)
    cost = o.total_price(cards) if cards else _FREE.get(option.skill or "", 0.3)
    cost += 0.02 * (option.skill is not None and bool(cards))
    if option.skill == "shifei":
        cost -= o.gift(o.view.current or o.me.seat)
    if o.lore.kind_of(option.do) == "nullification":
        return _nullify(o, cards, cost)
    if prompt.about == "dying":
        return _rescue(o, option, cards, cost)
    if prompt.say == "say.call" and (caller := prompt.source):
        shields = prompt.wants == "dodge"
        stake = -o.harm(caller, mine=False) if shields else 1.3 * o.regard(caller)
        return Plan(stake - cost - 0.1, "help_lord" if o[caller].role == "lord" else "help", cards)
    return _defend(o, cards, cost)


def _further_slash(o: Outlook, option: Option) -> Plan | None:
    plan = judge_slash(o, option)
    if o.prompt.about == "green_dragon_blade" or (plan is not None and plan.gain > 0):
        return plan
    victim = o.prompt.on or o.me.seat
    cards = o.fewest(option)
    weapon_kept = 1.3 - 0.8 * o.regard(o.prompt.source)
    hit = forced_slash(o, victim) if o.lore.open_sides else 0.6 * o.harm(victim)
    gain = weapon_kept + min(0.0, hit) - o.total_price(cards)
    return Plan(gain, "keep_weapon", cards, (victim,))


def _refusal(o: Outlook) -> float:
    """What it costs to refuse a skill's demand for a 杀. Most take a point of HP."""
    me, source = o.me.seat, o.prompt.source or o.me.seat
    best_card = -min([0.0, *(gain for gain, _ in removals(o, me, judging=False))])
    match o.prompt.about:
        case "tiaoxin":
            return best_card
        case "xuanhuo":
            return 0.0 if o.is_friend(source) else best_card - o.card_loss(me) - 2 * o.gift(source)
    return -o.hp_loss(me)


def _defend(o: Outlook, cards: tuple[int, ...], cost: float) -> Plan:
    prompt = o.prompt
    nature = o.lore.natures.get(prompt.about or "", "normal")
    # Prompts of revision 1 may state no amount.
    amount = prompt.amount or o.damage_after_armor(o.me.seat, 1, nature)
    gain = -o.landed(o.me.seat, amount, nature, mine=False)
    if _is_harmless(o):
        return Plan(-1.0, "defend", cards)
    if prompt.about == "duel" and prompt.source:
        # Answering a friend only moves the wound.
        gain += min(0.0, 0.7 * o.harm(prompt.source))
    first_of_two = prompt.say.endswith(".two")
    if cards and first_of_two and o.holding(prompt.wants or "") < 2 and not _has_second(o):
        return Plan(-1.0, "defend", cards)
    return Plan(gain - cost * min(1.0, gain / 3) if gain > 0 else gain, "defend", cards)


def _is_harmless(o: Outlook) -> bool:
    """A trick's damage that 无言 will prevent."""
    about, source = o.prompt.about or "", o[o.prompt.source or o.me.seat]
    if about not in o.lore.cards or o.lore.type_of(about) != "trick":
        return False
    blamed = about == "barbarian_invasion" and any("huoshou" in p.skills for p in o.others)
    dealer = () if blamed else source.skills
    return "wuyan" in (*o.me.skills, *dealer) and "jueqing" not in dealer


def _has_second(o: Outlook) -> bool:
    """Whether a skill or armour may yet supply the second card that 无双 demands."""
    armored = o.prompt.wants == "dodge" and has_trigrams(o.lore, o.me)
    return armored or "lianying" in o.me.skills or len(o.prompt.options) > 2


def _rescue(o: Outlook, option: Option, cards: tuple[int, ...], cost: float) -> Plan:
    seat = o.prompt.on or o.me.seat
    if seat == o.me.seat:
        return Plan(100.0 - cost - (option.do == "peach"), "survive", cards)
    short = 1 - o[seat].hp
    converts = len(option.cards.among) if option.cards is not None else 1
    theirs = o.holding("peach", seat) + o.holding("wine", seat)
    enough = max(o.holding("peach"), converts) + theirs >= short
    gain = (-o.death(seat) + o.regard(seat) * o.w.hp) * (1.0 if enough else 0.2) / short
    first, seats = o.view.current or o.me.seat, len(o.view.seats)
    if (o.me.seat - first) % seats < (seat - first) % seats:
        # Their own skill has yet to be tried.
        gain *= last_stand_fails(o[seat])
        if o.holding("wine", seat) >= short:
            # Their 酒 can save nobody else.
            gain = 0.0
    why = "save_lord" if o[seat].role == "lord" else "save_ally"
    return Plan(gain - cost / o.w.thrift, why, cards, (seat,))


def _nullify(o: Outlook, cards: tuple[int, ...], cost: float) -> Plan:
    prompt = o.prompt
    trick = prompt.shown[0].name if prompt.shown else prompt.about
    cancelled = prompt.about == "nullification" and prompt.amount % 2 == 1
    effect = effect_on(o, trick or "", prompt.on or o.me.seat)
    gain = effect if cancelled else -effect
    gain += 0.9 * ("jizhi" in o.me.skills and gain > 0)
    if o.partner is not None and o.holding("nullification", o.partner.seat):
        # Our side will have one left.
        cost *= 0.7
    return Plan(gain - max(0.3, cost / o.w.thrift), "counter" if cancelled else "nullify", cards)


def effect_on(o: Outlook, trick: str, seat: Seat) -> float:
    """My gain from a card's taking effect on a seat."""
    used = o.memory.trick
    user = None if used is None else used.seat
    if trick in o.lore.slashes:
        return forced_slash(o, seat)
    if card := o.lore.cards.get(trick):
        muted = card.damage and user and "wuyan" in o[user].skills and trick not in o.lore.delayed
        if muted or shrugs_off(o.lore, o[seat], trick):
            return 0.0
    if trick in o.lore.delayed:
        return curse_gain(o, seat, trick) * (2.0 if trick == "lightning" else 1.0)
    kind = o.lore.kind_of(trick)
    if kind in MASS_ATTACKS:
        return mass_hit(o, seat, trick, mine=user == o.me.seat)
    match kind:
        case "dismantle" | "snatch":
            loot = o.regard(user) if kind == "snatch" else 0.0
            if user == o.me.seat:
                return strip_gain(o, seat) + loot
            player = o[seat]
            if player.judging and o.regard(user) * o.regard(seat) > 0:
                return loot - curse_gain(o, seat, player.judging[-1].name)
            armored = 1.7 if player.equipment else 1.0
            return loot + armored * o.card_loss(seat)
        case "duel":
            loses = 1 - 0.6 * o.chance(seat, "slash")
            return loses * o.harm(seat, mine=user == o.me.seat)
        case "fire_attack":
            fuel = 0 if user is None else o[user].hand_count
            return (1 - 0.78**fuel) * o.strike(seat, 1, "fire", mine=user == o.me.seat)
        case "ex_nihilo":
            return 2 * o.gift(seat)
        case "harvest":
            return 0.7 * o.gift(seat)
        case "peach_garden" | "peach":
            return o.healing(seat)
        case "iron_chain":
            return 0.6 * chain_gain(o, seat)
    if card is not None and (o.lore.kindness(trick) or card.aim != "chosen"):
        return guessed_effect(o, trick, seat, card_kindness(o, trick), mine=user == o.me.seat)
    # Whatever it does, it does what its user wants.
    return o.regard(user) - 0.8 * o.regard(seat)
