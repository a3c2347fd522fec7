"""What a skill says of the piles and marks that it keeps, so that a scenario can lay them."""

from dataclasses import dataclass
from typing import Literal, TypedDict, get_args

from domain.sanguosha.declaring.mistakes import check_one_of
from domain.sanguosha.engine.abilities import Whose
from domain.sanguosha.state.events import Until


class MarkTerms(TypedDict, total=False):
    until: Until
    seen_by: Literal["all", "owner", "nobody"]
    on: Whose
    settable: bool


@dataclass(frozen=True)
class KeptPile:
    hidden: bool


@dataclass(frozen=True)
class KeptMark:
    skill: str
    """The skill or card that makes it."""
    until: Until = "game"
    seen_by: Literal["all", "owner", "nobody"] = "all"
    on: Whose = "me"
    """Who can bear it. Unless that is `me`, it is made `by` the skill's owner."""
    settable: bool = True
    """False if a number does not say all of it, as when it points at a card or a player."""

    def __post_init__(self) -> None:
        check_one_of("until", self.until, get_args(Until))
        check_one_of("seen_by", self.seen_by, ("all", "owner", "nobody"))
        check_one_of("on", self.on, get_args(Whose))
