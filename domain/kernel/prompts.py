"""Questions to a seat and their answers. Any pick within an option's bounds is legal."""

from typing import Final

from msgspec import Struct

from domain.kernel.cards import Card, Labels, Seat
from domain.kernel.causes import because, term
from domain.kernel.errors import IllegalAnswer


class Pick(Struct, frozen=True, gc=False):
    among: tuple[int, ...]
    min: int
    max: int


class FollowUp(Struct, frozen=True, omit_defaults=True, gc=False):
    """A preview of the prompt that comes next, so that a player can settle both before either.

    It only informs: the prompt is still asked and answered, unless it leaves no choice.
    """

    say: str
    on: Seat | None = None
    """It comes only if this seat is the option's target."""
    cards: Pick | None = None
    """Less any that the option itself spends."""
    targets: Pick | None = None
    as_many: bool = False
    """It takes one card for each card, or else each target, that was picked for the option."""
    shown: tuple[Card, ...] = ()
    orders_rest: bool = False
    """It is an `order` of the option's unpicked cards, and comes only if there are two or more."""


class Option(Struct, frozen=True, omit_defaults=True, gc=False):
    do: str
    skill: str | None = None
    """The skill or equipment that makes the card named by `do`."""
    cards: Pick | None = None
    targets: Pick | None = None
    mode: str | None = None
    """Tells apart several options of one skill. Its text is `mode.<do>.<mode>`."""
    then: tuple[FollowUp, ...] = ()
    character: str | None = None
    """One whose form is taken. `mode` is then the id of a skill of theirs, if they lend one."""
    characters: tuple[str, ...] = ()
    """Several, in the order in which they are to play."""


PASS: Final = Option("pass")


class Prompt(Struct, frozen=True, omit_defaults=True, gc=False):
    seat: Seat
    kind: str
    """`play` for the idle point of one's own turn, `respond` for a card that is called for,
    `invoke` for an optional skill; a game adds its own."""
    options: tuple[Option, ...]
    say: str
    """The key of the text that explains it, filled in from the fields below."""
    wants: str | None = None
    """The card or skill that is called for, which standing orders name."""
    about: str | None = None
    """The card or skill that caused it."""
    source: Seat | None = None
    on: Seat | None = None
    """The seat that the effect in question falls on."""
    amount: int = 0
    shown: tuple[Card, ...] = ()
    """Cards to look at or pick from, beyond the seat's own hand and equipment."""
    occasion: int = 0
    """Shared by all the prompts that one use of a card causes."""
    vital: bool = False
    """Passing may cost this seat its life."""
    secret: bool = False
    """Nobody else may learn that it was asked."""
    follows: bool = False
    """A further question of the action that this seat has just begun."""
    fallback: int = -1
    """The option that a timeout takes, with its first legal pick; the last one by default."""
    id: str = ""
    value: int = 0
    """A second number for `say`."""


class Answer(Struct, frozen=True, omit_defaults=True, gc=False):
    prompt: str
    option: int
    cards: tuple[int, ...] = ()
    targets: tuple[Seat, ...] = ()


def offered_card(
    prompt: Prompt, behind: tuple[Card, ...], labels: Labels, card_id: int
) -> Card | None:
    """The one that the prompt offers under this id, seen or not."""
    if card_id < 0:
        return behind[-card_id - 1] if -card_id <= len(behind) else None
    return labels.card_with(card_id) or next((x for x in prompt.shown if x.id == card_id), None)


def check_answer(prompt: Prompt, answer: Answer) -> Option:
    """The option that `answer` takes. Raises `IllegalAnswer` for a pick out of bounds."""
    if not 0 <= answer.option < len(prompt.options):
        raise IllegalAnswer(because("no_such_option", n=len(prompt.options) - 1))
    option = prompt.options[answer.option]
    if option.cards is not None or answer.cards:
        _check_pick("cards", option.cards, answer.cards)
    if option.targets is not None or answer.targets:
        _check_pick("targets", option.targets, answer.targets)
    return option


def _check_pick(what: str, pick: Pick | None, picked: tuple[int, ...]) -> None:
    if pick is None:
        raise IllegalAnswer(because("pick_not_wanted", things=term(what)))
    if not pick.min <= len(picked) <= pick.max:
        things, n = term(what), len(picked)
        raise IllegalAnswer(
            because("pick_wrong_size", wanted=pick.min, things=things, n=n)
            if pick.min == pick.max
            else because("pick_out_of_range", low=pick.min, high=pick.max, things=things, n=n)
        )
    for item in picked:
        if item not in pick.among:
            raise IllegalAnswer(because("pick_not_offered", item=item, things=term(what)))
    if len(picked) > 1 and len(set(picked)) < len(picked):
        raise IllegalAnswer(because("pick_repeats", things=term(what)))


def first_pick(prompt: Prompt, index: int) -> Answer:
    """The smallest legal pick of one option, taking the first items offered."""
    option = prompt.options[index]
    cards, targets = option.cards, option.targets
    return Answer(
        prompt.id,
        index % len(prompt.options),
        cards.among[: cards.min] if cards is not None else (),
        targets.among[: targets.min] if targets is not None else (),
    )


def timeout_answer(prompt: Prompt) -> Answer:
    return first_pick(prompt, prompt.fallback)


def is_forced(options: tuple[Option, ...]) -> bool:
    """Whether there is nothing to choose, the order of a pick aside."""
    if len(options) != 1:
        return False
    cards, targets = options[0].cards, options[0].targets
    return (cards is None or cards.min == len(cards.among)) and (
        targets is None or targets.min == len(targets.among)
    )
