"""The events that every game has.

Stored JSON leaves defaults out, so a default never changes once released. No event has a field
called `seq`, `at`, `digest` or `say`: the log and the feed add those beside it.

Each family of events is a union of final classes. Its reducer and its allow-list test
`type(event) is ...`, the commonest first, and end in `assert_never`, so mypy finds a missing case.
They run for every event: hence no `match`, whose class patterns are slower, and no call of `cast`.
"""

from typing import Final, Literal, TypeAlias, final, get_args

from msgspec import Struct

from domain.kernel.cards import Card, Seat
from domain.kernel.prompts import Answer, Prompt

Author: TypeAlias = Literal["player", "bot", "order", "clock"]


class Event(Struct, frozen=True, tag_field="type", omit_defaults=True, gc=False):
    """A fact, in the past tense. Every subclass states its own tag."""


@final
class Asked(Event, frozen=True, tag="asked"):
    prompt: Prompt
    behind: tuple[Card, ...] = ()
    """The unseen cards that the prompt's handles stand for."""


@final
class Answered(Event, frozen=True, tag="answered"):
    seat: Seat
    answer: Answer
    by: Author
    secret: bool = False


@final
class Withdrawn(Event, frozen=True, tag="withdrawn"):
    """A prompt closed without an answer, as when another seat responded first."""

    seat: Seat
    prompt: str


@final
class Randomized(Event, frozen=True, tag="randomized"):
    """The seed gave this permutation. Every shuffle and random pick is made from one."""

    counter: int
    order: tuple[int, ...]


@final
class Checkpoint(Event, frozen=True, tag="checkpoint"):
    """No script is running here, so the rules can start again from the table alone."""

    revision: int
    recovered: bool = False


@final
class Abandoned(Event, frozen=True, tag="abandoned"):
    """The rules failed, and the resolution in progress was given up."""

    cause: Literal["diverged", "raised"]


@final
class Forked(Event, frozen=True, tag="forked"):
    """All that came before was played in another match. Its open prompts stay open."""

    unseen: tuple[int, ...] = ()
    """The places in the draw pile whose cards are shuffled now; 0 is the top."""


@final
class Finished(Event, frozen=True, tag="finished"):
    winners: tuple[Seat, ...]
    result: Literal["victory", "draw", "aborted"]


KernelEvent: TypeAlias = (
    Asked | Answered | Withdrawn | Randomized | Checkpoint | Abandoned | Forked | Finished
)
KERNEL_EVENTS: Final[tuple[type[Event], ...]] = get_args(KernelEvent)
KERNEL_TYPES: Final = frozenset(KERNEL_EVENTS)


class Awaited(Event, frozen=True, tag="awaited"):
    """What others see of a public prompt. Never stored."""

    seat: Seat
    kind: str


class Decided(Event, frozen=True, tag="decided"):
    """What others see of the answer to a public prompt. Never stored."""

    seat: Seat
