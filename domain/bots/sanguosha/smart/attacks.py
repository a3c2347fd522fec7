"""杀, 酒 and 决斗."""

from collections.abc import Callable
from typing import Final

from domain.bots.sanguosha.lore import is_black
from domain.bots.sanguosha.smart.hooks import Hook
from domain.bots.sanguosha.smart.loyalties import THE_GAME
from domain.bots.sanguosha.smart.outlook import Outlook
from domain.bots.sanguosha.smart.passives import has_trigrams
from domain.bots.sanguosha.smart.plans import Plan, Priority, best, offered_cards, offered_targets
from domain.kernel.cards import Card, Seat
from domain.kernel.prompts import Option
from domain.sanguosha.state.view import SeatView

PROVIDED: Final = Hook[Callable[[Outlook, Option], float]]()
"""What it costs to have a card from nothing by a skill."""
FREE_DODGE: Final = Hook[float]()
"""The chance that a skill finds its owner a 闪 without a card."""
DEMANDS_TWO: Final = Hook[Callable[[SeatView, str, bool], bool]]()
"""Whether a skill doubles the answers to a kind of card, given the other party to it, and
whether it is the skill's owner who has to answer."""
WHEN_DODGING: Final = Hook[Callable[[Outlook, SeatView], float]]()
"""My gain from what a skill makes of its owner's 闪."""
WHEN_SLASHING: Final = Hook[Callable[[Outlook, SeatView, float, float], tuple[float, float]]]()
"""For a skill of mine and a target, amends the chance of a 闪 and my gain if one comes."""
WHEN_SLASHED: Final = Hook[Callable[[Outlook, SeatView, float, int, float], float]]()
"""Amends my gain from a 杀 on a skill's owner, given its damage and the chance of a 闪."""


def evasion(o: Outlook, seat: Seat, *, needed: int = 1, pierced: bool = False) -> float:
    """The chance that a seat finds the 闪 that it needs."""
    without_card = 0.5 if not pierced and has_trigrams(o.lore, o[seat]) else 0.0
    for chance in FREE_DODGE.of(o.lore, o[seat].skills):
        without_card += (1 - without_card) * chance
    one = o.chance(seat, "dodge")
    if needed == 1:
        return without_card + (1 - without_card) * one
    two = o.chance(seat, "dodge", 2)
    miss = 1 - without_card
    return without_card**2 + 2 * without_card * miss * one + miss**2 * two


def after_dodge(o: Outlook, seat: Seat) -> float:
    """My gain from what a seat's skills make of its 闪."""
    return sum([gain(o, o[seat]) for gain in WHEN_DODGING.of(o.lore, o[seat].skills)])


def answers_owed(o: Outlook, player: SeatView, rival: SeatView, kind: str) -> int:
    """How many cards a player needs to answer a rival's 杀, or each round of a 决斗."""
    for owner, other in ((rival, player), (player, rival)):
        for doubles in DEMANDS_TWO.of(o.lore, owner.skills):
            if doubles(other, kind, owner is player):
                return 2
    return 1


def provision_cost(o: Outlook, option: Option) -> float:
    cost = PROVIDED.get(o.lore, option.skill)
    return 0.3 if cost is None else cost(o, option)


def slash_gain(
    o: Outlook, seat: Seat, name: str, black: bool, bonus: int = 0, *, unstoppable: bool = False
) -> float:
    """My gain from using a 杀 on a seat, the card's cost aside. `unstoppable` is as after 无前."""
    key = (seat, name, black, bonus, unstoppable)
    if key not in o.slash_gains:
        o.slash_gains[key] = _slash_gain(o, *key)
    return o.slash_gains[key]


def _slash_gain(
    o: Outlook, seat: Seat, name: str, black: bool, bonus: int, unstoppable: bool
) -> float:
    me, target = o.me, o[seat]
    bonus += me.seat in o.memory.drunk
    damage = o.rules.hit(me.seat, seat, name, black=black, bonus=bonus, pierced=unstoppable)
    if not damage.amount:
        return 0.0
    pierced = unstoppable or not o.rules.armor_holds(me.seat, seat, name)
    needed = 2 if unstoppable else answers_owed(o, target, me, "slash")
    dodged, hit = evasion(o, seat, needed=needed, pierced=pierced), o.dealt(damage)
    missed = o.card_loss(seat) * (0.4 if has_trigrams(o.lore, target) else 0.85)
    missed += min(0.0, after_dodge(o, seat))
    for amend in WHEN_SLASHING.of(o.lore, me.skills):
        dodged, missed = amend(o, target, dodged, missed)
    if o.wears(me.seat, "stone_axe") and len(o.hand) + len(me.equipment) > 3:
        missed += max(0.0, hit - 1.8)
    gain = (1 - dodged) * hit + dodged * missed
    if hit < 0 and o.is_enemy(seat):
        # They need not dodge what would hurt my side more, as through a chain.
        gain = hit
    for reaction in WHEN_SLASHED.of(o.lore, target.skills):
        gain = reaction(o, target, gain, damage.amount, dodged)
    return gain


def judge_slash(o: Outlook, option: Option, refusal: float = 0.0) -> Plan | None:
    """`refusal` is what it would cost not to use one that is demanded."""
    targets = offered_targets(option)
    most = 1 if option.targets is None else option.targets.max
    plans = []
    for cards, black in _materials(o, option):
        gains = {seat: slash_gain(o, seat, option.do, black) for seat in targets}
        ranked = sorted(gains, key=gains.__getitem__, reverse=True)
        chosen = (*ranked[:1], *(seat for seat in ranked[1:most] if gains[seat] > 0))
        if not chosen or gains[chosen[0]] + refusal <= 0:
            continue
        gain = sum(gains[seat] for seat in chosen) + refusal - _material_cost(o, option, cards)
        why = "finish" if o[chosen[0]].hp <= 1 else "attack"
        why = why if gains[chosen[0]] > 0 else "comply"
        plans.append(Plan(gain, why, cards, chosen, stage(gain, Priority.ATTACK)))
    return best(plans)


def stage(gain: float, usual: Priority) -> Priority:
    return Priority.WIN if gain > 0.6 * THE_GAME else usual


def _materials(o: Outlook, option: Option) -> list[tuple[tuple[int, ...], bool]]:
    """The cheapest cards to make the 杀 of, and whether it would be black, for each colour."""
    if option.cards is None:
        return [((), False)]
    ordered = o.cheapest(option.cards.among, len(option.cards.among))
    if option.cards.min > 1:
        cards = ordered[: option.cards.min]
        return [(cards, all(is_black(o.cards[id_]) for id_ in cards))]
    by_colour: dict[bool, tuple[int, ...]] = {}
    for id_ in ordered:
        by_colour.setdefault(is_black(o.cards.get(id_, Card(option.do))), (id_,))
    return [(cards, black) for black, cards in by_colour.items()]


def _material_cost(o: Outlook, option: Option, cards: tuple[int, ...]) -> float:
    if not cards:
        return provision_cost(o, option)
    # All else being equal, the plain card goes first and the conversion is not made.
    return o.total_price(cards) + 0.02 * (option.skill is not None) + 0.02 * (option.do != "slash")


def judge_wine(o: Outlook, option: Option) -> Plan | None:
    """Only with a 杀 to follow."""
    plans = []
    for attack in o.prompt.options:
        if attack.do in o.lore.slashes and attack.cards and attack.skill not in o.lore.sealed:
            plan = judge_slash(o, attack)
            cards = o.fewest(option)
            if plan is not None and option.skill is not None:
                cards = o.cheapest(set(offered_cards(option)) - set(plan.cards), 1) or cards
            if plan is not None and plan.gain > 0 and not set(cards) & set(plan.cards):
                black = all(is_black(o.cards[id_]) for id_ in plan.cards if id_ in o.cards)
                sober, drunk = (slash_gain(o, plan.targets[0], attack.do, black, n) for n in (0, 1))
                plans.append(
                    Plan(drunk - sober - o.total_price(cards), "wine", cards, (), Priority.DRINK)
                )
    return best(plans)


def slashes_held(o: Outlook, seat: Seat) -> float:
    if seat == o.me.seat:
        return o.holding("slash")
    return o.memory.cards.expected(seat, "slash") + o[seat].hand_count * o.converts(seat, "slash")


def duel_gain(o: Outlook, seat: Seat) -> float:
    """My gain from challenging a seat, the card's cost aside."""
    damage = o.rules.hit(o.me.seat, seat, "duel")
    if not damage.amount:
        return 0.0
    mine = o.holding("slash")
    answers = mine // answers_owed(o, o.me, o[seat], "duel")
    needed = (answers + 1) * answers_owed(o, o[seat], o.me, "duel")
    lose = o.chance(seat, "slash", min(needed, 2)) * 0.45 ** max(0, needed - 2)
    gain = (1 - lose) * o.dealt(damage) + lose * o.harm(o.me.seat, mine=False)
    spent = min(slashes_held(o, seat), answers + 1)
    return gain + spent * (0.6 * o.card_loss(seat) - 0.4 * bool(mine))


def judge_duel(o: Outlook, option: Option) -> Plan | None:
    cards = o.fewest(option)
    cost = o.total_price(cards) + 0.02 if option.skill else sum(map(o.cost, cards))
    gains = {seat: duel_gain(o, seat) for seat in offered_targets(option)}
    return best(
        Plan(gain - cost, "duel", cards, (seat,), stage(gain, Priority.TRICK))
        for seat, gain in gains.items()
    )
