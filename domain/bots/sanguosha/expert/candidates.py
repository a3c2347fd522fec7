"""The answers that are worth trying against `smart`'s own, and how clearly each must beat it."""

from collections.abc import Iterator, Mapping
from typing import Final, NamedTuple

from domain.bots.sanguosha.smart.bot import answer_with
from domain.bots.sanguosha.smart.judges import is_advised
from domain.bots.sanguosha.smart.outlook import Outlook
from domain.bots.sanguosha.smart.plans import Plan
from domain.kernel.cards import Seat
from domain.kernel.prompts import Answer, Pick


class Bar(NamedTuple):
    """What a candidate's mean gain in the chance of winning has to clear."""

    margin: float
    errors: float
    """Standard errors of that mean, on top of the margin."""


class Candidate(NamedTuple):
    answer: Answer
    bar: Bar


AGAINST_A_GUESS: Final = Bar(0.002, 0.3)
AGAINST_A_JUDGE: Final = Bar(0.012, 1.0)
TO_RETARGET: Final = Bar(0.03, 1.0)
"""Against a judge. Whom to wear down is a matter of many turns, of which the score sees little."""
_MOST: Final = 12
_HOPELESS: Final = -3.0
"""A judge's price, in cards, below which an option is not tried."""


def candidates(o: Outlook, plans: Mapping[int, Plan], usual: Answer) -> list[Candidate]:
    prompt = o.prompt
    guessed = [x.do != "pass" and not is_advised(o, x) for x in prompt.options]
    found: dict[object, Candidate] = {}
    for index in sorted(range(len(guessed)), key=lambda x: (not guessed[x], -_gain(plans, x))):
        option = prompt.options[index]
        if option.do != "pass" and not guessed[index] and _gain(plans, index) <= _HOPELESS:
            continue
        if "never" in (o.lore.advice.get(option.do), o.lore.advice.get(option.skill)):
            continue
        first = answer_with(prompt, index, plans.get(index) or Plan(0.0, "", o.fewest(option)))
        for answer in _variants(o, first) if guessed[index] or first == usual else (first,):
            if guessed[index] or guessed[usual.option]:
                bar = AGAINST_A_GUESS
            else:
                bar = AGAINST_A_JUDGE if answer.targets == first.targets else TO_RETARGET
            found.setdefault(_gist(o, answer, guessed[index]), Candidate(answer, bar))
    found.pop(_gist(o, usual, guessed[usual.option]), None)
    return list(found.values())[:_MOST]


def _gain(plans: Mapping[int, Plan], index: int) -> float:
    return plans[index].gain if index in plans else _HOPELESS


def _variants(o: Outlook, first: Answer) -> Iterator[Answer]:
    """It, and the same option with other targets or with other cards."""
    option = o.prompt.options[first.option]
    yield first
    for targets in _other_targets(o, option.targets) if option.targets else ():
        yield answer_with(o.prompt, first.option, Plan(0.0, "", first.cards, targets))
    for cards in _other_cards(o, option.cards, first.cards) if option.cards else ():
        yield answer_with(o.prompt, first.option, Plan(0.0, "", cards, first.targets))


def _other_targets(o: Outlook, pick: Pick) -> Iterator[tuple[Seat, ...]]:
    foes_first = tuple(sorted(pick.among, key=o.regard))
    if pick.min <= 1:
        yield from zip(foes_first)
    if pick.max > 1:
        size, ends = max(2, pick.min), (foes_first[0], foes_first[-1])
        foes = tuple([seat for seat in foes_first if o.regard(seat) < 0])
        yield from (foes_first[:size], foes_first[:size][::-1], foes_first[::-1][:size], foes)
        yield from (ends, ends[::-1])


def _other_cards(o: Outlook, pick: Pick, first: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    cheap_first = o.cheapest(pick.among, len(pick.among))
    if pick.max > pick.min:
        for size in (1, 2, (len(cheap_first) + 1) // 2, len(cheap_first)):
            yield cheap_first[:size]
    if pick.max == 1:
        yield from zip(cheap_first)
    elif first:
        for card in [x for x in cheap_first if x not in first][:2]:
            yield (*first[:-1], card)


def _gist(o: Outlook, answer: Answer, by_suit: bool) -> object:
    """The same for answers that differ only in which of two like or unseen cards they take."""
    cards = [o.cards.get(id_) for id_ in answer.cards]
    kinds = [x and (x.name, by_suit and x.suit, x in o.hand) for x in cards]
    return answer.option, tuple(kinds), answer.targets
