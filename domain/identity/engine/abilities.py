"""How a skill, or the effect of a piece of equipment, is declared."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import TYPE_CHECKING, Any, Final, Generic, Literal, TypeAlias, TypeVar

from domain.identity.engine.book import ABILITIES, why_not, words
from domain.identity.engine.happenings import Context, Damage, Made
from domain.identity.engine.offers import Offer, Picked
from domain.identity.engine.timings import HappeningT, Timing
from domain.identity.table import Table
from domain.kernel.cards import Card, Seat

if TYPE_CHECKING:
    from domain.identity.engine.referee import Referee

T_contra = TypeVar("T_contra", contravariant=True)
FunctionT = TypeVar("FunctionT", bound=Callable[..., Any])

Test: TypeAlias = Callable[["Referee", Seat, T_contra], bool]
Whose: TypeAlias = Literal["me", "others", "anyone"]
Mode: TypeAlias = Literal["watch", "later", "must", "may"]
Reckoning: TypeAlias = Callable[["Referee", Seat, int], int]
"""What a trigger makes of the HP that damage costs. It changes nothing, and reads no secret."""


class Tier(IntEnum):
    """At one timing, a player takes these in order."""

    SKILL = 0
    EQUIPMENT = 1
    TREASURE = 2


@dataclass(frozen=True)
class Condition(Generic[T_contra]):
    holds: Test[T_contra]
    otherwise: str
    """The key of the sentence that explains why the skill did not fire."""


def condition(zh: str, en: str) -> Callable[[Test[T_contra]], Condition[T_contra]]:
    """Declare a test, with the reason that `--explain` gives when it fails."""

    def declare(holds: Test[T_contra]) -> Condition[T_contra]:
        name = f"{holds.__module__.rpartition('.')[2]}.{holds.__name__}"
        return Condition(holds, why_not(name, zh, en))

    return declare


@dataclass(frozen=True)
class Once:
    """A limit on uses. `boundary` is where a once-per-turn limit resets, if the profile lets it."""

    per: Literal["phase", "turn", "round", "game"]
    boundary: Literal["S6", "E7"] = "E7"


PER_PHASE: Final = Once("phase")
PER_TURN: Final = Once("turn")
PER_ROUND: Final = Once("round")
PER_GAME: Final = Once("game")


@dataclass(frozen=True, eq=False, kw_only=True)
class Trigger:
    ability: "Ability"
    timing: Timing[Any]
    mode: Mode
    effect: Callable[..., Awaitable[None]]
    of: Whose | Test[Any] = "me"
    each: Callable[["Referee", Seat, Any], Iterable[Any]] | None = None
    when: tuple[Condition[Any], ...] = ()
    once: Once | None = None
    offers: Callable[["Referee", Seat, Any], Sequence[Offer]] | None = None
    say: str = ""
    subject_decides: bool = False
    secret: bool = False
    reckon: Reckoning | None = None

    def concerns(self, game: "Referee", owner: Seat, happening: Any) -> bool:
        of = self.of
        if not isinstance(of, str):
            return of(game, owner, happening)
        return of == "anyone" or (self.timing.subject(happening) == owner) == (of == "me")


@dataclass(frozen=True, eq=False)
class Action:
    """Something to do at an idle point of the play phase."""

    ability: "Ability"
    offers: Callable[["Referee", Seat], Sequence[Offer]]
    effect: Callable[["Referee", Seat, Picked], Awaitable[None]]
    once: Once | None


@dataclass(frozen=True, eq=False)
class Conversion:
    """`count` of the cards that `materials` lists may be used or played as `makes`."""

    ability: "Ability"
    makes: str
    materials: Callable[["Referee", Seat], Sequence[Card]]
    count: int
    used_only: bool


@dataclass(frozen=True, eq=False)
class Provider:
    """A way to come by a card without holding one. The attempt may fail."""

    ability: "Ability"
    makes: tuple[str, ...]
    attempt: Callable[["Referee", Seat, str, Context], Awaitable[Made | None]]
    available: Callable[["Referee", Seat], bool] | None
    once: Once | None
    used_only: bool
    certain: bool


@dataclass(eq=False)
class Ability:
    """A skill, or the effect of a piece of equipment."""

    id: str
    tier: Tier = Tier.SKILL
    lord: bool = False
    armor: bool = False
    closer: int = 0
    """Taken off the owner's distance to others."""
    farther: int = 0
    """Added to others' distance to the owner."""
    reach: int = 0
    unlimited_slashes: bool = False
    slashes_pierce: bool = False
    """For prompts that come before its trigger has set the armour aside."""
    tricks_reach_everyone: bool = False
    triggers: list[Trigger] = field(default_factory=list)
    actions: list[Action] = field(default_factory=list)
    conversions: list[Conversion] = field(default_factory=list)
    providers: list[Provider] = field(default_factory=list)
    ban: Callable[[Table, Seat, str], bool] | None = None
    more_targets: Callable[[Table, Seat, Made], int] | None = None
    hand_limit: Callable[[Table, Seat, int], int] | None = None

    def __post_init__(self) -> None:
        if ABILITIES.setdefault(self.id, self) is not self:
            raise ValueError(f"the id {self.id!r} is declared twice")

    def says(self, name: str, zh: str, en: str) -> str:
        """The key of a prompt's text."""
        return words(f"say.{self.id}.{name}", zh, en)

    def mode(self, name: str, zh: str, en: str) -> str:
        words(f"mode.{self.id}.{name}", zh, en)
        return name

    def may(
        self,
        timing: Timing[HappeningT],
        ask: tuple[str, str],
        *,
        of: Whose | Test[HappeningT] = "me",
        each: Callable[["Referee", Seat, HappeningT], Iterable[Any]] | None = None,
        when: Sequence[Condition[Any]] = (),
        once: Once | None = None,
        offers: Callable[["Referee", Seat, Any], Sequence[Offer]] | None = None,
        subject_decides: bool = False,
        secret: bool = False,
    ) -> Callable[[FunctionT], FunctionT]:
        """An optional trigger, asked with the Chinese and English texts in `ask`.

        `of` says whose happenings it answers. `each` splits one into several chances, such as one
        for each target. The effect gets `(game, me, happening)`, and the `Picked` if it `offers`.
        `secret` hides the prompt, for a skill whose being offered would give a hand away.
        """
        say = self.says(f"{timing.id}.{len(self.triggers)}", *ask)
        rest = {"offers": offers, "subject_decides": subject_decides, "secret": secret}
        return self._on(timing, "may", of=of, each=each, when=when, once=once, say=say, **rest)

    def must(
        self,
        timing: Timing[HappeningT],
        *,
        of: Whose | Test[HappeningT] = "me",
        each: Callable[["Referee", Seat, HappeningT], Iterable[Any]] | None = None,
        when: Sequence[Condition[Any]] = (),
        once: Once | None = None,
        reckon: Reckoning | None = None,
    ) -> Callable[[FunctionT], FunctionT]:
        """A compulsory trigger. `reckon` is for one that stops a card, or takes further HP."""
        return self._on(timing, "must", of=of, each=each, when=when, once=once, reckon=reckon)

    def alters_damage(
        self,
        timing: Timing[Damage],
        *,
        of: Whose | Test[Damage] = "me",
        when: Sequence[Condition[Damage]] = (),
        mode: Literal["must", "later"] = "must",
    ) -> Callable[[Reckoning], Reckoning]:
        """Decorates the new amount, where 0 prevents it. Prompts foresee such a change."""

        def declare(reckon: Reckoning) -> None:
            @self._on(timing, mode, of=of, when=when, reckon=reckon)
            async def alter(game: "Referee", me: Seat, damage: Damage) -> None:
                damage.amount = reckon(game, me, damage.amount)
                if not damage.amount:
                    damage.prevent()

        return _keeping(declare)

    def later(
        self,
        timing: Timing[HappeningT],
        *,
        of: Whose | Test[HappeningT] = "me",
        when: Sequence[Condition[Any]] = (),
    ) -> Callable[[FunctionT], FunctionT]:
        """What follows from an earlier use. Its owner is not asked when to take it."""
        return self._on(timing, "later", of=of, when=when)

    def watch(
        self,
        timing: Timing[HappeningT],
        *,
        of: Whose | Test[HappeningT] = "me",
        when: Sequence[Condition[Any]] = (),
    ) -> Callable[[FunctionT], FunctionT]:
        """Runs unannounced: for keeping count, or for an effect that does its own asking."""
        return self._on(timing, "watch", of=of, when=when)

    def action(
        self, offers: Callable[["Referee", Seat], Sequence[Offer]], once: Once | None = None
    ) -> Callable[[FunctionT], FunctionT]:
        return _keeping(lambda effect: self.actions.append(Action(self, offers, effect, once)))

    def converts(
        self, makes: str, *, count: int = 1, used_only: bool = False
    ) -> Callable[[FunctionT], FunctionT]:
        """Decorates the function that lists the cards which will serve."""
        return _keeping(
            lambda cards: self.conversions.append(Conversion(self, makes, cards, count, used_only))
        )

    def provides(
        self,
        *makes: str,
        available: Callable[["Referee", Seat], bool] | None = None,
        once: Once | None = None,
        used_only: bool = False,
        certain: bool = False,
    ) -> Callable[[FunctionT], FunctionT]:
        """Decorates the attempt. One that is not `certain` has one try for each card needed."""
        return _keeping(
            lambda attempt: self.providers.append(
                Provider(self, makes, attempt, available, once, used_only, certain)
            )
        )

    def bans(self, test: Callable[[Table, Seat, str], bool]) -> None:
        """The owner cannot be the target of a card whose family passes this test."""
        self.ban = test

    def adds_targets(self, count: Callable[[Table, Seat, Made], int]) -> None:
        self.more_targets = count

    def sets_hand_limit(self, limit: Callable[[Table, Seat, int], int]) -> None:
        self.hand_limit = limit

    def _on(
        self, timing: Timing[Any], mode: Mode, when: Sequence[Condition[Any]], **rest: Any
    ) -> Callable[[FunctionT], FunctionT]:
        common = {"ability": self, "timing": timing, "mode": mode, "when": tuple(when), **rest}
        return _keeping(lambda effect: self.triggers.append(Trigger(effect=effect, **common)))


def _keeping(keep: Callable[[Any], None]) -> Callable[[FunctionT], FunctionT]:
    def decorate(function: FunctionT) -> FunctionT:
        keep(function)
        return function

    return decorate
