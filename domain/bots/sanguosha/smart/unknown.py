"""The judges of whatever has none of its own: cards, skills and the questions that they ask."""

from collections.abc import Callable
from typing import Final

from domain.bots.sanguosha.smart.contests import contest_gain
from domain.bots.sanguosha.smart.guesses import card_kindness, guessed_effect
from domain.bots.sanguosha.smart.outlook import Outlook
from domain.bots.sanguosha.smart.picks import best_to_give, gain_worth, judge_pick
from domain.bots.sanguosha.smart.plans import Plan, Priority, offered_cards, offered_targets
from domain.bots.sanguosha.smart.tricks import curse_gain, spend
from domain.kernel.cards import Seat
from domain.kernel.prompts import Option

_YIELD: Final = 1.2
"""What a skill is taken to give its owner when nothing is known of it."""
_MOST_USES: Final = 3
"""In a turn, of an action that has advice and costs cards."""
_MOST_ANSWERS: Final = 60
"""In a turn. After so many, a question that can be declined is taken to have no end."""
_WHY: Final = {1: "help", -1: "harm"}


def judge_card(o: Outlook, option: Option) -> Plan:
    name, lore = option.do, o.lore
    kindness = card_kindness(o, name)
    stated = lore.kindness(name) != 0
    if not stated and name not in lore.delayed and o.me.seat in offered_targets(option):
        # What may name its user is taken for a favour, but not tried at the last point of HP.
        kindness = 1

    def gain(seat: Seat) -> float:
        if name in lore.delayed:
            return curse_gain(o, seat, name)
        if not stated and kindness > 0 and o[seat].hp <= 1 and o.is_friend(seat):
            return 0.0
        return guessed_effect(o, name, seat, kindness, mine=True)

    cards, cost = spend(o, option)
    targets = _best_targets(option, gain)
    if option.targets is None:
        others = [player.seat for player in o.others]
        reached = {"others": others, "all": [o.me.seat, *others]}
        total = sum(map(gain, reached.get(lore.cards[name].aim or "", [o.me.seat])))
    else:
        total = sum(map(gain, targets))
    why = _WHY[kindness] if stated and targets else "card"
    priority = Priority.PREPARE if kindness > 0 else Priority.TRICK
    return Plan(total - cost if total > 0 else -1.0, why, cards, targets, priority)


def judge_skill(o: Outlook, option: Option) -> Plan | None:
    """Without advice it is taken to help its owner, and to be a favour if it may name them."""
    if _has_had_enough(o, option):
        return None
    name, cards = option.do, o.fewest(option)
    kindness, price = o.lore.kindness(name), o.total_price(cards)
    leaning = kindness or (1 if o.me.seat in offered_targets(option) else -1)

    def gain(seat: Seat) -> float:
        if kindness:
            effect = guessed_effect(o, name, seat, kindness, mine=True)
        else:
            effect = leaning * o.regard(seat)
        if name in o.memory.contests and o.prompt.kind == "play":
            # A contest that wins a harm is taken to win a whole point of damage.
            return contest_gain(o, seat, effect * (1.6 if leaning < 0 else 1.0))
        return effect

    targets = _best_targets(option, gain)
    affected = targets if option.targets is not None else _implied_targets(o, kindness)
    if affected and (kindness or name in o.memory.contests):
        why = _WHY[kindness] if kindness and targets else "skill"
        # A harm that costs no card goes ahead of the 杀; the rest spend what is left over.
        priority = Priority.PREPARE if kindness < 0 and not cards else Priority.LATE
        return Plan(sum(map(gain, affected)) - price, why, cards, targets, priority)
    misaimed = leaning < 0 and any(map(o.is_friend, targets))
    worth = -1.0 if misaimed else _worth_to_me(o, name) - price
    return Plan(worth, "skill", cards, targets, Priority.LATE)


def judge_question(o: Outlook, option: Option) -> Plan | None:
    """Cards to discard, give, show or pick, for a purpose that only the text tells."""
    prompt, me = o.prompt, o.me.seat
    if _has_had_enough(o, option):
        return None
    among, cards = offered_cards(option), o.fewest(option)
    if prompt.kind == "pick" and not any(id_ in o.keep for id_ in among):
        return _take(o, option)
    # One's own skill is worth going on with; refusing another's usually costs a point of HP.
    worth = _YIELD if prompt.follows and not prompt.vital else -o.hp_loss(me)
    if prompt.kind == "show":
        return Plan(worth, "spare", cards, _best_targets(option, lambda seat: -o.regard(seat)))
    kindness = 1 if prompt.kind == "give" else o.lore.kindness(prompt.about or "") or -1
    targets = _best_targets(option, lambda seat: kindness * o.gift(seat))
    if prompt.kind == "give":
        receivers = [x for x in (*targets, prompt.on, prompt.source) if x not in (None, me)]
        if receivers and (receiver := receivers[0]):
            cards = best_to_give(o, option, receiver)
            worth += len(cards) * o.gift(receiver)
    return Plan(worth - o.total_price(cards), "spare", cards, targets)


def _take(o: Outlook, option: Option) -> Plan | None:
    """Cards that are not mine: another player's, or else as many of the best as I may have."""
    if o.prompt.on not in (None, o.me.seat) and (plan := judge_pick(o, option)):
        return plan
    worths = {x: gain_worth(o, o.cards[x]) if x in o.cards else 1.0 for x in offered_cards(option)}
    ranked = tuple(sorted(worths, key=worths.__getitem__, reverse=True))
    return Plan(max(worths.values(), default=0.0), "take", ranked, _best_targets(option, o.gift))


def _best_targets(option: Option, gain: Callable[[Seat], float]) -> tuple[Seat, ...]:
    """As many as it needs and at least one, and any more on whom it gains."""
    pick = option.targets
    if pick is None:
        return ()
    gains = {seat: gain(seat) for seat in pick.among}
    ranked = sorted(gains, key=gains.__getitem__, reverse=True)
    least = max(1, pick.min)
    return (*ranked[:least], *(seat for seat in ranked[least : pick.max] if gains[seat] > 0))


def _implied_targets(o: Outlook, kindness: int) -> tuple[Seat, ...]:
    """Whom a skill that picks nobody falls on: the subject of its trigger, or else the table."""
    prompt, me = o.prompt, o.me.seat
    if kindness > 0:
        return (prompt.on or me,)
    if prompt.kind == "play":
        return tuple(player.seat for player in o.others)
    return tuple(seat for seat in (prompt.on, prompt.source) if seat and seat != me)[:1]


def _worth_to_me(o: Outlook, skill: str) -> float:
    owner = o.prompt.source
    if owner and not o.prompt.follows and skill not in o.me.skills and skill in o[owner].skills:
        # Another player's skill, which leaves the decision to me.
        return _YIELD * o.regard(owner)
    may_save_me = o.prompt.vital and o.prompt.options[-1].do == "pass"
    return max(_YIELD, -0.5 * o.hp_loss(o.me.seat)) if may_save_me else _YIELD


def _has_had_enough(o: Outlook, option: Option) -> bool:
    """Nothing tells the bot whether a use did any good, so it must not repeat one for ever."""
    if o.prompt.options[-1].do != "pass":
        return False
    if o.memory.answers > _MOST_ANSWERS:
        return True
    if o.prompt.kind != "play":
        return False
    advice = o.lore.advice.get(option.do)
    pays = option.cards is not None and option.cards.min > 0
    if not pays and option.targets is None and o.me.hp <= 1 and advice != "always":
        # What costs no card may well cost HP.
        return True
    return o.memory.actions.count(option.do) >= (_MOST_USES if advice and pays else 1)
