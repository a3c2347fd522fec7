"""Answers to a call for a card."""

from typing import Final

from domain.bots.sanguosha.lore import MASS_ATTACKS, is_black
from domain.bots.sanguosha.smart.attacks import judge_slash, provision_cost, slash_gain
from domain.bots.sanguosha.smart.guesses import card_kindness, guessed_effect
from domain.bots.sanguosha.smart.hooks import Knack
from domain.bots.sanguosha.smart.intents import borrowing, duelling, stripping
from domain.bots.sanguosha.smart.outlook import Outlook
from domain.bots.sanguosha.smart.passives import has_trigrams, last_stand_fails
from domain.bots.sanguosha.smart.picks import heals_as_well, refusal_cost
from domain.bots.sanguosha.smart.plans import Plan
from domain.bots.sanguosha.smart.tricks import (
    chain_gain,
    curse_gain,
    dealer_of,
    forced_slash,
    mass_hit,
    reward_for,
)
from domain.kernel.cards import Seat
from domain.kernel.prompts import Option

REFILLS_HAND: Final = Knack()
"""Its owner draws on losing their last hand card."""


def judge_response(o: Outlook, option: Option) -> Plan | None:
    prompt = o.prompt
    if option.do in o.lore.slashes and prompt.about in ("borrowed_sword", "green_dragon_blade"):
        return _further_slash(o, option)
    if option.do in o.lore.slashes and option.targets is not None:
        return judge_slash(o, option, refusal_cost(o))
    cards = o.fewest(option)
    cost = o.total_price(cards) if cards else provision_cost(o, option)
    cost += 0.02 * (option.skill is not None and bool(cards))
    if o.lore.kind_of(option.do) == "nullification":
        return _nullify(o, cards, cost)
    if prompt.about == "dying":
        return _rescue(o, option, cards, cost)
    if prompt.say == "say.call" and (caller := prompt.source):
        stake = _call_stake(o, caller)
        return Plan(stake - cost - 0.1, "help_lord" if o[caller].role == "lord" else "help", cards)
    return _defend(o, cards, cost)


def _call_stake(o: Outlook, caller: Seat) -> float:
    """My gain from giving a caller the card that they ask for."""
    spared, trick = -o.harm(caller, mine=False), o.memory.trick
    if o.prompt.wants == "dodge":
        return spared
    # In their own turn the last trick may be long over.
    if trick and (caller != o.view.current or o.view.processing):
        kind, parties = o.lore.kind_of(trick.card.name), {trick.seat, *trick.targets}
        if kind == "duel" and caller in parties and (rivals := parties - {caller}):
            wound = _wound_passed(o, min(rivals))
            # I would not arm him against myself; he can spare himself with his own cards.
            return spared + wound - (o.me.seat in rivals and o[caller].hp > 2)
        if kind in MASS_ATTACKS and caller != trick.seat:
            return spared
    return 1.3 * o.regard(caller)


def _wound_passed(o: Outlook, rival: Seat) -> float:
    """What it costs me that an answer in a 决斗 leaves the damage to a friend."""
    return min(0.0, o.harm(rival), o.hp_loss(rival))


def _further_slash(o: Outlook, option: Option) -> Plan | None:
    plan = judge_slash(o, option)
    if o.prompt.about == "green_dragon_blade" or (plan is not None and plan.gain > 0):
        return plan
    victim = o.prompt.on or o.me.seat
    cards = o.fewest(option)
    weapon_kept = 1.3 - 0.8 * o.regard(o.prompt.source)
    hit = slash_gain(o, victim, option.do, all(is_black(o.cards[id_]) for id_ in cards))
    gain = weapon_kept + min(0.0, hit) - o.total_price(cards)
    return Plan(gain, "keep_weapon", cards, (victim,))


def _defend(o: Outlook, cards: tuple[int, ...], cost: float) -> Plan:
    prompt = o.prompt
    nature = o.lore.natures.get(prompt.about or "", "normal")
    # Prompts of revision 1 may state no amount.
    amount = prompt.amount or o.rules.damage(None, o.me.seat, 1, nature).amount
    gain = -o.landed(o.me.seat, amount, nature, mine=False)
    if _is_harmless(o):
        return Plan(-1.0, "defend", cards)
    spreads = nature != "normal" and o.me.chained
    if amount == 1 and not spreads and heals_as_well(o, cards):
        return Plan(-1.0, "defend", cards)
    first_of_two = prompt.say.endswith(".two")
    if cards and first_of_two and o.holding(prompt.wants or "") < 2 and not _has_second(o):
        return Plan(-1.0, "defend", cards)
    duel = o.lore.kind_of(prompt.about or "") == "duel"
    if duel and prompt.source and (passed := _wound_passed(o, prompt.source)):
        # Answering a friend only moves the wound, and at worst mine costs the card that saves me.
        cures = [o.keep[c.id] for c in o.hand if o.lore.kind_of(c.name) in ("peach", "wine")]
        gain = min([gain, *cures]) if o.me.hp == amount else gain
        return Plan(gain + passed - cost / o.w.thrift, "defend", cards)
    return Plan(gain - cost * min(1.0, gain / 3) if gain > 0 else gain, "defend", cards)


def _is_harmless(o: Outlook) -> bool:
    """A trick's damage that a skill will prevent."""
    about = o.prompt.about or ""
    if about not in o.lore.cards or o.lore.type_of(about) != "trick":
        return False
    dealer, nature = dealer_of(o, about, o.prompt.source), o.lore.natures.get(about, "normal")
    return not o.rules.damage(dealer, o.me.seat, 1, nature, about).amount


def _has_second(o: Outlook) -> bool:
    """Whether a skill or armour may yet supply the second card that 无双 demands."""
    armored = o.prompt.wants == "dodge" and has_trigrams(o.lore, o.me)
    return armored or any(REFILLS_HAND.of(o.lore, o.me.skills)) or len(o.prompt.options) > 2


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
        gain *= last_stand_fails(o.lore, o[seat])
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
    gain += reward_for(o, "nullification") * (gain > 0)
    if o.partner is not None and o.holding("nullification", o.partner.seat):
        # Our side will have one left.
        cost *= 0.7
    return Plan(gain - max(0.3, cost / o.w.thrift), "counter" if cancelled else "nullify", cards)


def effect_on(o: Outlook, trick: str, seat: Seat) -> float:
    """My gain from a card's taking effect on a seat."""
    used = o.memory.trick
    user = o.prompt.source or (used.seat if used else o.view.current) or seat
    if o.prompt.about == "nullification" and used:
        user = used.seat
    if trick in o.lore.slashes:
        return forced_slash(o, seat, trick)
    card = o.lore.cards.get(trick)
    if card is not None and trick not in o.lore.delayed:
        muted = card.damage and not o.rules.hit(dealer_of(o, trick, user), seat, trick).amount
        if muted or o.rules.is_void(user, seat, trick):
            return 0.0
    if trick in o.lore.delayed:
        return curse_gain(o, seat, trick) * (2.0 if trick == "lightning" else 1.0)
    kind = o.lore.kind_of(trick)
    if kind in MASS_ATTACKS:
        return mass_hit(o, seat, trick, mine=user == o.me.seat)
    match kind:
        case "dismantle" | "snatch":
            loot = o.regard(user) if kind == "snatch" else 0.0
            return loot + stripping(o, user, seat)
        case "borrowed_sword" if used and seat in used.targets[: len(used.victims)]:
            return borrowing(o, user, seat, used.victims[used.targets.index(seat)])
        case "duel":
            return duelling(o, user, seat)
        case "fire_attack":
            burn = o.strike(seat, 1, "fire", mine=user == o.me.seat)
            return (1 - 0.78 ** o[user].hand_count) * burn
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
