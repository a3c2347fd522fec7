"""What the rules note between events while they are traced. None of it is ever logged."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from msgspec import Struct

from domain.kernel.texts import Phrase, Texts


class Passage(Struct, frozen=True):
    """A moment of the turn comes or, after a `Skip` that lists it, would have come."""

    moment: str
    in_turn: bool = True
    """Whether the current player is in their turn."""
    timings: tuple[str, ...] = ()
    """The movable timings that are due there."""
    skipped: bool = False


class Skip(Struct, frozen=True):
    """These moments, one after another, do not come. Their `Passage`s follow."""

    moments: tuple[str, ...]
    cause: Phrase | None = None
    """None where a `Barred` has given it, perhaps before a checkpoint."""
    repeated: bool = False
    """The turn is to start over, so they come then."""


class Barred(Struct, frozen=True):
    """A card or skill has settled that these moments will be skipped."""

    moments: tuple[str, ...]
    cause: Phrase


class Remark(Struct, frozen=True):
    """What a skip costs a skill, or leaves in force."""

    kind: Literal["lost", "lasting"]
    phrase: Phrase
    public: bool = False
    """Otherwise only the phrase's `source` knows it."""


Note: TypeAlias = Phrase | Passage | Skip | Barred | Remark
"""A bare phrase says why its `source`'s skill does not fire or, without one, what is under way."""


class MomentKind(Struct, frozen=True):
    id: str
    part: str
    """The phase or other stretch of the turn that it belongs to."""
    code: str | None = None
    """What the rules call it, if that is not a plain name."""
    in_turn: bool = True
    usual: bool = True
    """Every turn has it, unless it is skipped."""


@dataclass(frozen=True)
class Course:
    """The moments of a game's turn, in order, and the words that only a trace needs.

    `name.moment.<id>` names a moment or a movable timing, and `moment.<id>` announces it, if a
    player would notice it. `name.part.<id>` names a part, and `part.<id>` labels it in a drawing.
    """

    moments: tuple[MomentKind, ...] = ()
    texts: Texts = field(default_factory=dict)
    moment_at: Callable[[Any], str | None] = lambda _: None
    """Where a table stands from which the rules go on without a `Passage`."""
    extra_turn: Callable[[Any], str | None] = lambda _: None
    """The skill that gave the present turn, if it is not a regular one."""
