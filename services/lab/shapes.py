"""What the lab's routes take and give."""

from typing import Annotated, Any, Final

from msgspec import Meta, Struct

from domain.kernel.cards import Card, Seat
from domain.kernel.game import Catalog
from domain.kernel.prompts import Answer
from domain.replay.timeline import Place, TracedTurn

MAX_ANSWERS: Final = 20


class ScenarioText(Struct, frozen=True):
    text: str
    """A scenario file."""


class Change(ScenarioText, frozen=True):
    """Its parts are applied in this order."""

    table: dict[str, Any] | None = None
    """The keys that set the table, in place of the text's."""
    keep: Annotated[int, Meta(ge=0)] | None = None
    """How many of the steps stay."""
    answers: Annotated[tuple[Answer, ...], Meta(max_length=MAX_ANSWERS)] = ()
    """Each becomes a step. An empty `prompt` means the follow-up of the last, if one is asked."""
    ahead: bool = False
    """Decline what is asked, and let the turn's phases end."""


class Run(Struct, frozen=True):
    ok: bool
    problems: list[str]
    warnings: list[str]
    """The steps that waited past their turn."""
    trace: list[str]
    """The lines of `shiguan scenario --explain`."""
    title: str
    timeline: list[TracedTurn]


class ListedStep(Struct, frozen=True):
    number: int
    text: str
    played: bool
    late: bool


class Asking(Struct, frozen=True):
    prompt: dict[str, Any]
    view: dict[str, Any]
    """Its seat's."""
    behind: list[Card]
    """The cards that the prompt offers unseen, under the ids that it gives them."""


class Played(Run, frozen=True):
    """The table and its trace stand after the last step that could be played."""

    text: str
    game: str
    table: dict[str, Any]
    steps: list[ListedStep]
    view: dict[str, Any]
    """With everything open."""
    asked: list[Asking]
    recent: list[dict[str, Any]]
    winners: tuple[Seat, ...] | None
    catalog: Catalog | None
    """Null unless the scenario brings its own deck."""
    comparable: bool
    """The game has timing profiles."""


class Profile(Struct, frozen=True):
    id: str
    name: str
    own: bool
    """It is the scenario's."""
    ok: bool
    problems: list[str]
    unasked: list[str]
    """The answers for which this profile had no use."""
    timeline: list[TracedTurn]
    differs: Place | None
    """The turn, stop and line at which it first differs from the scenario's own profile."""
    instead: Place | None
    """The line that the scenario's own profile has there."""


class Comparison(Struct, frozen=True):
    profiles: list[Profile]
