"""When to use each trick, and 桃, in one's own play phase."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Final

from msgspec.structs import replace

from domain.bots.sanguosha.lore import MASS_ATTACKS, is_black
from domain.bots.sanguosha.smart.attacks import after_dodge, evasion
from domain.bots.sanguosha.smart.guesses import card_kindness, guessed_effect
from domain.bots.sanguosha.smart.hooks import Hook, Knack
from domain.bots.sanguosha.smart.outlook import Outlook
from domain.bots.sanguosha.smart.plans import Plan, Priority, best, offered_cards, offered_targets
from domain.bots.sanguosha.smart.sequels import attack_to_come, baring, burn_gain, prospects
from domain.bots.sanguosha.smart.weights import is_restless
from domain.bots.sanguosha.smart.worth import equipped_worth
from domain.kernel.cards import Card, Seat
from domain.kernel.prompts import Option
from domain.sanguosha.state.view import SeatView

_JUDGEMENT_FAILS: Final = 0.75
_LIGHTNING_STRIKES: Final = 0.16
RECAST: Final = 0.8
"""What a fresh card is worth late in the play phase."""
_MOST_RECASTS: Final = 8
"""In a turn, by a skill: a recast can draw its own card again."""

ESCAPES_CURSES: Final = Knack()
RIGS_JUDGEMENTS: Final = Knack()
WHEN_CURSED: Final = Hook[Callable[[SeatView, str], float]]()
"""What a skill adds to its owner's loss from a kind of delayed trick."""
WHEN_SWEPT: Final = Hook[Callable[[Outlook, SeatView, str, float], float]]()
"""My gain from what a skill makes of a mass attack, given the chance that it hurts its owner."""
TAKES_THE_BLAME: Final = Hook[str]()
"""The card whose damage comes from a skill's owner, whoever uses it."""
TRICK_REWARD: Final = Hook[float]()
"""What a skill gives its owner for using an instant trick."""


def spend(o: Outlook, option: Option) -> tuple[tuple[int, ...], float]:
    """The cheapest card for a trick, and its cost after what the user's skills give back."""
    cards = o.fewest(option)
    cost = o.total_price(cards) + 0.02 if option.skill else sum(map(o.cost, cards))
    if len(cards) > 1:
        # A trick that is made of several cards soon empties the hand.
        cost /= o.w.thrift
    return cards, cost - reward_for(o, option.do)


def reward_for(o: Outlook, name: str) -> float:
    rewards = TRICK_REWARD.of(o.lore, o.me.skills)
    return sum(rewards) if rewards and o.lore.cards[name].kind == "trick" else 0.0


def dealer_of(o: Outlook, name: str, user: Seat | None) -> Seat | None:
    """The source of a card's damage."""
    blamed = (p.seat for p in (o.me, *o.others) if name in TAKES_THE_BLAME.of(o.lore, p.skills))
    return next(blamed, user)


def _aimed(
    o: Outlook, option: Option, gain: Callable[[Seat], float], why: str, priority: Priority
) -> Plan | None:
    """At the best of the seats where it gains anything, as many as the option allows."""
    cards, cost = spend(o, option)
    open_to = [s for s in offered_targets(option) if not o.rules.is_void(o.me.seat, s, option.do)]
    gains = {seat: value for seat in open_to if (value := gain(seat)) > 0}
    if option.targets is None or not gains:
        return None
    chosen = sorted(gains, key=gains.__getitem__, reverse=True)[: option.targets.max]
    return Plan(sum(gains[seat] for seat in chosen) - cost, why, cards, tuple(chosen), priority)


def _plain(o: Outlook, option: Option, gain: float, why: str, priority: Priority) -> Plan:
    cards, cost = spend(o, option)
    return Plan(gain - cost, why, cards, (), priority)


def _indulgence(o: Outlook, seat: Seat) -> float:
    player = o[seat]
    wasted = max(0, player.hand_count + 2 - o.rules.hand_limit(seat))
    return 1.6 + 0.2 * player.hand_count + 0.55 * wasted


def _shortage(o: Outlook, seat: Seat) -> float:
    return 2.0 + 0.5 * (o[seat].hand_count < 2)


_CURSES: Final = {"indulgence": _indulgence, "supply_shortage": _shortage}


def lightning_strike(o: Outlook, seat: Seat) -> float:
    return o.strike(seat, 3, "thunder", mine=False, about="lightning") * judges_spades(o, seat)


def judges_spades(o: Outlook, seat: Seat) -> bool:
    """Whether a spade stays one in this seat's judgements."""
    return o.rules.as_judged(seat, Card("slash", "spade", 7)).suit == "spade"


def curse_gain(o: Outlook, seat: Seat, name: str, *, certain: bool = False) -> float:
    """My gain from a delayed trick's lying before a seat, or from its `certain` effect."""
    kind = o.lore.kind_of(name)
    if kind == "lightning":
        return _LIGHTNING_STRIKES * 0.5 * lightning_strike(o, seat)
    escapes = any(ESCAPES_CURSES.of(o.lore, o[seat].skills)) or o.wears(seat, "xishu")
    escapes |= kind == "indulgence" and not judges_spades(o, seat)
    works = 1.0 if certain else _JUDGEMENT_FAILS * (0.45 if escapes else 1.0)
    if kind not in _CURSES:
        return works * guessed_effect(o, name, seat, card_kindness(o, name), mine=False)
    further = sum([loss(o[seat], kind) for loss in WHEN_CURSED.of(o.lore, o[seat].skills)])
    return -o.regard(seat) * works * (_CURSES[kind](o, seat) + further)


def removals(o: Outlook, seat: Seat, *, judging: bool = True) -> Iterable[tuple[float, int]]:
    """My gain from a seat's losing each card in its areas, with its id; 0 is a hand card."""
    player = o[seat]
    if player.hand_count:
        # One who is about to lose their play phase would have discarded some anyway.
        benched = any(o.lore.kind_of(x.name) == "indulgence" for x in player.judging)
        yield o.card_loss(seat) * (0.6 if benched and player.hand_count >= player.hp > 2 else 1), 0
    for card in player.equipment:
        yield _unequipping(o, player, card), card.id
    for delayed in player.judging if judging else ():
        yield -curse_gain(o, seat, delayed.name), delayed.id


def _unequipping(o: Outlook, owner: SeatView, card: Card) -> float:
    """It is worth more if it stands in the way of my attack, and can wait if it helps that."""
    gain = -o.regard(owner.seat) * equipped_worth(o.lore, owner, card.name)
    slot = o.lore.slots.get(card.name)
    if slot == "armor":
        change = baring(o, owner, card)
        return gain + 0.6 * change if change > -0.1 else min(0.0, gain) + change
    if slot == "defensive_horse" and o.view.current == o.me.seat and o.holding("slash"):
        just_beyond = owner.distance == o.rules.attack_range(o.me.seat) + 1
        gain -= 0.6 * o.regard(owner.seat) * just_beyond
    return gain


def strip_gain(o: Outlook, seat: Seat, *, judging: bool = True) -> float:
    return max((gain for gain, _ in removals(o, seat, judging=judging)), default=0.0)


def judge_strip(o: Outlook, option: Option) -> Plan | None:
    loot = 1.0 if o.lore.kind_of(option.do) == "snatch" else 0.0

    def gain(seat: Seat) -> float:
        stripped = strip_gain(o, seat)
        return stripped + loot if stripped > 0 or not o.is_friend(seat) else stripped

    plan = _aimed(o, option, gain, "strip", Priority.STRIP)
    return plan._replace(why="free") if plan and o.is_friend(plan.targets[0]) else plan


def judge_curse(o: Outlook, option: Option) -> Plan | None:
    plan = _aimed(o, option, lambda seat: curse_gain(o, seat, option.do), "curse", Priority.PREPARE)
    if plan is not None and o[plan.targets[0]].hp <= 2:
        # The attack may yet kill them, and then the card is there for the next enemy.
        return plan._replace(priority=Priority.LATE)
    return plan


def judge_lightning(o: Outlook, option: Option) -> Plan | None:
    """Worth it if my side can rig judgements, or if most of those whom it passes are enemies."""
    seats = [o.me, *o.others]
    rigged = sum(o.regard(p.seat) for p in seats if RIGS_JUDGEMENTS.of(o.lore, p.skills))
    caution = 0.5 if o.me.role == "rebel" else 1.2
    caution, why = (-1.0, "deadlock") if is_restless(o.memory, o.view) else (caution, "lightning")
    odds = sum(lightning_strike(o, p.seat) for p in seats) / len(seats)
    if sum(max(-1.0, min(1.0, o.regard(p.seat))) * p.hp for p in seats) > 0:
        # The side that is ahead has no need of luck.
        odds = min(0.0, odds)
    plan = _plain(o, option, 0.5 * odds + 1.5 * rigged - caution, why, Priority.LATE)
    targets = sorted(offered_targets(option), key=o.regard)[:1]
    return plan._replace(targets=tuple(targets))


def mass_hit(o: Outlook, seat: Seat, name: str, *, mine: bool = True) -> float:
    """My gain from 南蛮入侵 or 万箭齐发 on one seat."""
    user = o.me.seat if mine else None
    gain = hurt = 0.0
    if not o.rules.is_void(user, seat, name):
        damage = o.rules.hit(user, seat, name)
        kind = MASS_ATTACKS[o.lore.kind_of(name)]
        answers = evasion(o, seat) if kind == "dodge" else o.chance(seat, kind)
        answered = o.card_loss(seat) * (0.85 if kind == "dodge" else 0.6)
        answered += after_dodge(o, seat) if kind == "dodge" else 0.0
        if damage.amount:
            gain, hurt = (1 - answers) * o.dealt(damage) + answers * answered, 1 - answers
    return gain + sum([x(o, o[seat], name, hurt) for x in WHEN_SWEPT.of(o.lore, o[seat].skills)])


def judge_mass_attack(o: Outlook, option: Option) -> Plan:
    name, me = option.do, o.me.seat
    black = all(is_black(o.cards[id_]) for id_ in o.fewest(option))
    mine = dealer_of(o, name, me) == me
    gain = sum(mass_hit(o, x, name, mine=mine) for x in o.rules.targets(me, name, black=black))
    return _plain(o, option, gain, "mass", Priority.TRICK)


def judge_peach_garden(o: Outlook, option: Option) -> Plan:
    gain = sum(o.healing(player.seat) for player in (o.me, *o.others))
    enemy_gains = any(o.is_enemy(p.seat) and p.hp < p.max_hp for p in o.others)
    return _plain(o, option, gain, "garden", Priority.LATE if enemy_gains else Priority.PREPARE)


def judge_harvest(o: Outlook, option: Option) -> Plan:
    """Earlier picks are worth more."""
    seats = len(o.view.seats)
    order = sorted(o.others, key=lambda player: (player.seat - o.me.seat) % seats)
    shares = (o.gift(p.seat) * (1.1 - 0.6 * place / len(order)) for place, p in enumerate(order, 1))
    # It would hand my prey the 闪 or 桃 that they need.
    prey = any(o[seat].hp <= 1 or not o[seat].hand_count for seat in prospects(o))
    priority = Priority.LATE if prey else Priority.PREPARE
    return _plain(o, option, 1.7 + sum(shares), "harvest", priority)


def judge_draw(o: Outlook, option: Option) -> Plan:
    return _plain(o, option, 2.5, "draw", Priority.DRAW)


def judge_peach(o: Outlook, option: Option) -> Plan:
    cards = o.fewest(option)
    needier = [p for p in o.others if p.hp <= 1 and o.death(p.seat) < -4 and o.me.hp > 2]
    needier = [p for p in needier if not o.holding("peach", p.seat) + o.holding("wine", p.seat)]
    if needier and o.holding("peach") == 1 and not o.surplus.intersection(cards):
        return Plan(-1.0, "heal", cards)
    gain = o.healing(o.me.seat) - o.total_price(cards)
    # A true 桃 is always worth eating, but a cheaper cure goes first.
    return Plan(gain if option.skill else max(0.1, gain), "heal", cards, (), Priority.EQUIP)


def judge_borrowed_sword(o: Outlook, option: Option) -> Plan | None:
    def gain(holder: Seat) -> float:
        slashes = o.chance(holder, "slash")
        weapons = [card.name for card in o[holder].equipment if card.name in o.lore.reach]
        weapon = max((equipped_worth(o.lore, o[holder], name) for name in weapons), default=0.0)
        victims = o.rules.targets(holder, "slash")
        hit = max((forced_slash(o, victim) for victim in victims), default=-1.0)
        handed_over = -o.regard(holder) * weapon + (0.3 if o.worn_in("weapon") else 1.0)
        if o.is_enemy(holder):
            return slashes * min(hit + 0.5, handed_over) + (1 - slashes) * handed_over
        return slashes * (hit - 0.5) + (1 - slashes) * handed_over

    return _aimed(o, option, gain, "borrow", Priority.STRIP)


def forced_slash(o: Outlook, victim: Seat, name: str = "slash", bonus: int = 0) -> float:
    """My gain from someone else's 杀 on a seat."""
    damage = o.rules.hit(None, victim, name, bonus=bonus)
    if not damage.amount:
        return 0.0
    dodged, missed = evasion(o, victim), o.card_loss(victim) + after_dodge(o, victim)
    return (1 - dodged) * o.dealt(damage) + dodged * missed


def slash_under_way(o: Outlook, victim: Seat) -> float:
    """My gain from the latest 杀's falling on a seat."""
    name = "slash" if o.memory.attack is None else o.memory.attack.card.name
    return forced_slash(o, victim, name, o.memory.attack_damage - 1)


def judge_victim(o: Outlook, option: Option) -> Plan | None:
    return best(Plan(forced_slash(o, s), "attack", (), (s,)) for s in offered_targets(option))


def chain_gain(o: Outlook, seat: Seat) -> float:
    """My gain from turning a seat's chains on or off."""
    armed = o.wears(o.me.seat, "vermilion_fan") or any(
        card.name in o.lore.natures and card.name not in o.lore.delayed for card in o.hand
    )
    if o[seat].chained:
        return 0.6 * o.regard(seat)
    return -o.regard(seat) * (0.95 if armed else 0.45)


def _chains_for_fire(o: Outlook, option: Option) -> tuple[float, tuple[Seat, ...]]:
    """Link by link, the targets that serve best, given the attack that is to follow."""
    lasting = {s: gain for s in offered_targets(option) if (gain := chain_gain(o, s)) > 0}
    before = attack_to_come(o)

    def worth(seats: tuple[Seat, ...]) -> tuple[float, tuple[Seat, ...]]:
        after = attack_to_come(o, [replace(o[s], chained=not o[s].chained) for s in seats])
        return sum(lasting[s] for s in seats) + 0.8 * (after - before), seats

    found = max(worth((seat,)) for seat in lasting)
    for _ in range(1, option.targets.max if option.targets else 1):
        found = max([found, *(worth((*found[1], s)) for s in lasting if s not in found[1])])
    return found


def judge_iron_chain(o: Outlook, option: Option) -> Plan | None:
    plan = _aimed(o, option, lambda seat: chain_gain(o, seat), "chain", Priority.DRAW)
    if plan is not None and any(x.do in o.lore.natures and x.targets for x in o.prompt.options):
        gain, targets = _chains_for_fire(o, option)
        plan = plan._replace(gain=gain - spend(o, option)[1], targets=targets)
    return plan


def judge_recast(o: Outlook, option: Option) -> Plan:
    cards = o.cheapest(offered_cards(option), 1)
    if option.skill is None:
        return Plan(1.0 - sum(map(o.cost, cards)), "recast", cards, (), Priority.DRAW)
    fresh = o.memory.actions.count(option.skill) < _MOST_RECASTS
    return Plan(RECAST * fresh - o.total_price(cards), "recast", cards, (), Priority.LATE)


def judge_fire_attack(o: Outlook, option: Option) -> Plan | None:
    spent = o.fewest(option)
    return _aimed(o, option, partial(burn_gain, o, option.do, spent), "burn", Priority.PREPARE)
