"""Standing orders. They read a prompt's common fields, and so work in any game."""

from typing import Annotated, Final, Literal, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import replace

from domain.kernel.cards import Seat
from domain.kernel.prompts import Answer, Option, Prompt, first_pick, is_forced, timeout_answer

MAX_ORDERS: Final = 50
MAX_NAMES: Final = 60
MAX_MOVES: Final = 40

Name: TypeAlias = Annotated[str, Meta(min_length=1, max_length=60)]
Names: TypeAlias = Annotated[tuple[Name, ...], Meta(max_length=MAX_NAMES)]
OutsideTurn: TypeAlias = Literal["ask", "bot", "bot_unless_vital"]
_Seats: TypeAlias = Annotated[tuple[Annotated[int, Meta(ge=1, le=99)], ...], Meta(max_length=20)]
_Count: TypeAlias = Annotated[int, Meta(ge=0, lt=2**31)]


class Order(Struct, frozen=True, omit_defaults=True, gc=False):
    wants: Name
    """The card that a `respond` prompt calls for, or the skill that an `invoke` prompt offers."""
    action: Literal["use", "pass", "ask"]
    on: _Seats = ()
    """Only when the effect falls on one of these seats."""
    unless_on: _Seats = ()
    """Not when the effect falls on one of these seats."""
    occasion: _Count = 0
    """Only for this use of a card. It lapses at the seat's next turn."""
    until_my_turn: bool = False
    given_in_turn: _Count | None = None
    """Filled in by the server, for orders that lapse."""

    @property
    def lapses(self) -> bool:
        return self.until_my_turn or self.occasion != 0


class Move(Struct, frozen=True, omit_defaults=True, gc=False):
    """What to do with some cards, or else with one skill."""

    cards: Names = ()
    """The first of these that the seat can play is played."""
    skill: Name | None = None
    targets: _Seats = ()
    """In order of preference. It takes as many as it may, and is not made if none is legal."""
    hold: bool = False
    """The cards or the skill are not to be used."""


class Plan(Struct, frozen=True, omit_defaults=True, gc=False):
    """One turn, decided ahead. The turn ends when no move is left to make."""

    moves: Annotated[tuple[Move, ...], Meta(max_length=MAX_MOVES)] = ()
    """Each time, the first that is legal is made. Of those that name a thing, the first counts."""
    others: Literal["ask", "hold"] = "ask"
    """What happens when something that no move names could be played."""
    given_in_turn: _Count | None = None
    """Filled in by the server. Sent back, it counts only while that plan is still in force."""


class Orders(Struct, frozen=True, omit_defaults=True, gc=False):
    rules: Annotated[tuple[Order, ...], Meta(max_length=MAX_ORDERS)] = ()
    """The first that fits a prompt decides."""
    outside_turn: OutsideTurn = "ask"
    """Who answers, outside the seat's own turn, what no rule decides."""
    save_me: bool = False
    """When the seat's life is at stake, it uses the card that is called for."""
    skip_no_choice: bool = False
    """A prompt that leaves nothing to choose is answered at once."""
    favourites: Names = ()
    """Characters, of which the first on offer is picked."""
    keep: Names = ()
    """Cards to discard last in the seat's own turn, the dearest first."""
    give_up: Names = ()
    """Cards to discard before any others, in this order."""
    plan: Plan | None = None
    """For the seat's next turn, or the rest of the present one."""


NO_ORDERS: Final = Orders()
PRESET: Final = Orders(outside_turn="bot_unless_vital")
"""For slow tables: about one visit for each turn."""
SEASON_PRESET: Final = replace(PRESET, save_me=True, skip_no_choice=True)
"""A whole round waits for its slowest table."""

Ruling: TypeAlias = Answer | Literal["ask", "bot"]


def ruling(orders: Orders, prompt: Prompt, *, outside_turn: bool) -> Ruling:
    """The answer that `orders` give to `prompt`, or who must give one."""
    if orders.rules and prompt.kind in ("respond", "invoke"):
        by_rule = (_respond if prompt.kind == "respond" else _invoke)(orders, prompt)
        if by_rule is not None:
            return by_rule
    if orders.save_me and prompt.vital and (rescue := _rescue(prompt)):
        return rescue
    if orders.skip_no_choice and _leaves_no_choice(prompt):
        return first_pick(prompt, 0)
    if not outside_turn or orders.outside_turn == "ask":
        return "ask"
    if orders.outside_turn == "bot_unless_vital" and prompt.vital and len(prompt.options) > 1:
        return "ask"
    return "bot"


def _action(orders: Orders, wants: str | None, prompt: Prompt) -> str | None:
    for order in orders.rules:
        if (
            order.wants == wants
            and (not order.on or prompt.on in order.on)
            and prompt.on not in order.unless_on
            and order.occasion in (0, prompt.occasion)
        ):
            return order.action
    return None


def _respond(orders: Orders, prompt: Prompt) -> Ruling | None:
    action = _action(orders, prompt.wants, prompt)
    if action == "ask":
        return "ask"
    if action == "pass" or (action == "use" and prompt.options[0].do == "pass"):
        return _passing(prompt)
    return _using(prompt) if action == "use" else None


def _using(prompt: Prompt) -> Answer | None:
    usable = [
        # The card itself comes before another card that stands in, or one that a skill makes.
        (option.skill is not None, option.do != prompt.wants, index)
        for index, option in enumerate(prompt.options)
        if option.do != "pass" and not _has_target_choice(option)
    ]
    return first_pick(prompt, min(usable)[-1]) if usable else None


def _rescue(prompt: Prompt) -> Answer | None:
    if prompt.kind == "respond":
        return _using(prompt)
    # A skill that even a timeout would use is a plain answer.
    if prompt.kind == "invoke" and prompt.fallback >= 0:
        return timeout_answer(prompt)
    return None


def _leaves_no_choice(prompt: Prompt) -> bool:
    """Not one that is asked only to hide who could answer, or to show its seat some cards."""
    if prompt.secret or prompt.shown or len(prompt.options) > 1:
        return False
    option = prompt.options[0]
    if option.cards and option.targets is None and option.cards.min == option.cards.max:
        # Unseen cards, whose handles are negative, are all alike.
        return is_forced(prompt.options) or all(card < 0 for card in option.cards.among)
    return is_forced(prompt.options)


def _invoke(orders: Orders, prompt: Prompt) -> Ruling | None:
    offered = {index: option for index, option in enumerate(prompt.options) if option.do != "pass"}
    actions = {index: _action(orders, option.do, prompt) for index, option in offered.items()}
    for index, option in offered.items():
        ways = tuple(other for other in offered.values() if other.do == option.do)
        if actions[index] == "use" and _is_all_or_some(ways):
            return first_pick(prompt, index)
    # Where everyone is asked, a skill may come up with nothing to offer.
    ordered = set(actions.values()) or {_action(orders, prompt.wants, prompt)}
    if "ask" in ordered:
        return "ask"
    return _passing(prompt) if ordered == {"pass"} else None


def _is_all_or_some(ways: tuple[Option, ...]) -> bool:
    """The first way leaves nothing to pick, and any others only take fewer of its cards."""
    first, *others = ways
    offered = first.cards and first.cards.among
    return is_forced((first,)) and all(
        x.cards and x.cards.among == offered and replace(x, cards=first.cards) == first
        for x in others
    )


def _has_target_choice(option: Option) -> bool:
    return option.targets is not None and option.targets.min != len(option.targets.among)


def _passing(prompt: Prompt) -> Answer | None:
    return first_pick(prompt, -1) if prompt.options[-1].do == "pass" else None


def forbids(orders: Orders, prompt: Prompt, answer: Answer) -> bool:
    """Whether a bot's answer uses a skill that the seat has ruled out."""
    option = prompt.options[answer.option]
    skill = option.do if prompt.kind == "invoke" else option.skill
    return prompt.options[-1].do == "pass" and _action(orders, skill, prompt) == "pass"


def only_revokes(before: Orders, after: Orders) -> bool:
    """Whether `after` is `before` with some parts left out."""
    for field in Orders.__struct_fields__:
        old, new = getattr(before, field), getattr(after, field)
        if isinstance(new, tuple):
            remaining = iter(old)
            if not all(each in remaining for each in new):
                return False
        elif new not in (old, getattr(NO_ORDERS, field)):
            return False
    return True


class Guess(Struct, frozen=True, gc=False):
    seat: Seat
    role: str
