"""The abilities of the living, indexed by what they answer. It changes only with holdings."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import zip_longest
from operator import itemgetter
from typing import Any, Final, TypeAlias, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from domain.kernel.cards import Seat, Viewer
from domain.sanguosha.engine.abilities import (
    Ability,
    Action,
    Modifier,
    Query,
    Source,
    Tier,
    Trigger,
)
from domain.sanguosha.engine.timings import Timing
from domain.sanguosha.state.table import Holdings
from domain.sanguosha.state.view import Bearings

Listener: TypeAlias = tuple[Seat, Trigger]
EntryT = TypeVar("EntryT", bound=tuple[Seat, object])

_SEAT: Final = itemgetter(0)
_NOTHING: Final = frozenset[str]()
_OF_DISTANCE: Final[tuple[Query, ...]] = (
    "distance_to_others",
    "distance_from_others",
    "attack_range",
)
_OF_THE_CARD: Final = (
    "ignores_distance",
    "bans_use",
    "bans_targeting",
    "extra_targets",
    "frees_slash",
)


class Spans(Struct, frozen=True, gc=False):
    """What one player's abilities add to distances, with horses and on foot."""

    reach: int
    to_others: int
    to_others_on_foot: int
    from_others: int
    from_others_on_foot: int


class Parts:
    """What an ability had when its book was bound, so that it leaves an index as it entered."""

    def __init__(self, ability: Ability) -> None:
        self.ability = ability
        self.triggers = tuple(ability.triggers)
        self.modifiers = tuple(ability.modifiers)
        self.sources = tuple(ability.sources)
        self.actions = tuple(each for each in ability.actions if not each.for_others)
        self.actions_for_others = tuple(each for each in ability.actions if each.for_others)


class Powers:
    """One player's skills, effects and equipment."""

    def __init__(self, parts: Sequence[Parts]) -> None:
        self.parts = parts
        self.abilities: tuple[Ability, ...] = ()
        self.actions: tuple[Action, ...] = ()
        self.sources: tuple[Source, ...] = ()
        """Conversions come first."""
        self.makes: frozenset[str] | None = _NOTHING
        """The cards that those can make; None if that depends on the table."""
        self.modifiers: dict[Query, tuple[Modifier, ...]] = {}
        self.distances_vary = False
        for part in parts:
            self.abilities += (part.ability,)
            self.actions += part.actions
            for source in part.sources:
                self.sources += (source,)
                if self.makes is not None:
                    self.makes = None if callable(source.makes) else self.makes.union(source.makes)
            for modifier in part.modifiers:
                self.modifiers[modifier.query] = (*self.modifiers.get(modifier.query, ()), modifier)
                self.distances_vary |= modifier.fixed is None and modifier.query in _OF_DISTANCE
        if len(self.sources) > 1:
            self.sources = tuple(sorted(self.sources, key=lambda source: source.materials is None))
        self.fixed_spans = None if self.distances_vary else self._spans(None, 0)

    def triggers_at(self, timing: Timing[Any]) -> list[Trigger]:
        return [x for part in self.parts for x in part.triggers if x.timing is timing]

    def spans(self, board: object, seat: Seat) -> Spans:
        return self.fixed_spans or self._spans(board, seat)

    def _spans(self, board: object, seat: Seat) -> Spans:
        whole, by_skills = self._totals(board, seat, "attack_range")
        return Spans(
            max(1, whole - by_skills) + by_skills,
            *self._totals(board, seat, "distance_to_others"),
            *self._totals(board, seat, "distance_from_others"),
        )

    def _totals(self, board: object, seat: Seat, query: Query) -> tuple[int, int]:
        whole = by_skills = 0
        for modifier in self.modifiers.get(query, ()):
            part = modifier.answer(board, seat)
            whole += part
            by_skills += part if modifier.ability.tier == Tier.SKILL else 0
        return whole, by_skills


class InForce(Struct, eq=False, gc=False):
    """Each index is in seat order. Nothing in one changes once it is made, but `bearings`."""

    on_foot: bool = False
    """Horses count only towards attack range."""
    holdings: Holdings = ()
    powers: dict[Seat, Powers] = {}
    living: tuple[Seat, ...] = ()
    listeners: dict[Timing[Any], tuple[Listener, ...]] = {}
    reckoning: dict[Timing[Any], tuple[Listener, ...]] = {}
    """Those of the listeners that a forecast of damage counts."""
    modifiers: dict[Query, tuple[tuple[Seat, Modifier], ...]] = {}
    """All but those of distance, which are looked up by player."""
    actions_for_others: tuple[tuple[Seat, Action], ...] = ()
    distances_vary: bool = False
    switches: bool = False
    disguises: bool = False
    tells_cards_apart: bool = False
    """Two cards of one name may have different legal uses."""
    bearings: dict[Viewer, Bearings] = {}
    """A cache, while no distance varies."""

    def changed_to(
        self, holdings: Holdings, powers_of: Callable[[tuple[str, ...]], Powers], *, on_foot: bool
    ) -> "InForce":
        """Equal to one made from nothing, but it costs only as much as has changed."""
        new = replace(
            self,
            on_foot=on_foot,
            holdings=holdings,
            powers=self.powers.copy(),
            listeners=self.listeners.copy(),
            reckoning=self.reckoning.copy(),
            modifiers=self.modifiers.copy(),
            bearings=self.bearings.copy() if on_foot == self.on_foot else {},
        )
        for seat, (was, held) in enumerate(zip_longest(self.holdings, holdings), 1):
            if held != was:
                new._seat(seat, None if held is None else powers_of(held))
        new.switches = "switches_off" in new.modifiers
        new.disguises = "counts_as" in new.modifiers
        new.tells_cards_apart = not new.modifiers.keys().isdisjoint(_OF_THE_CARD)
        return new

    def _seat(self, seat: Seat, own: Powers | None) -> None:
        old = self.powers.get(seat)
        had, has = old.parts if old else (), own.parts if own else ()
        kept = 0
        for before, now in zip(had, has, strict=False):
            if before is not now:
                break
            kept += 1
        for part in had[kept:]:
            self._index(seat, part, _without_last)
        for part in has[kept:]:
            self._index(seat, part, _with_last)

        if own is None:
            del self.powers[seat]
        else:
            self.powers[seat] = own
        if old is None or own is None:
            self.powers = dict(sorted(self.powers.items()))
            self.living = tuple(self.powers)
        if self.distances_vary or (own and own.distances_vary):
            self.distances_vary = any(each.distances_vary for each in self.powers.values())
        self._forget_bearings(
            seat, old.fixed_spans if old else None, own.fixed_spans if own else None
        )

    def _index(self, seat: Seat, part: Parts, edit: Callable[..., Any]) -> None:
        for trigger in part.triggers:
            _edit_at(self.listeners, trigger.timing, edit, (seat, trigger))
            if trigger.reckon is not None:
                _edit_at(self.reckoning, trigger.timing, edit, (seat, trigger))
        for modifier in part.modifiers:
            if modifier.query not in _OF_DISTANCE:
                _edit_at(self.modifiers, modifier.query, edit, (seat, modifier))
        for action in part.actions_for_others:
            self.actions_for_others = edit(self.actions_for_others, (seat, action))

    def _forget_bearings(self, seat: Seat, old: Spans | None, new: Spans | None) -> None:
        if (
            old is None
            or new is None
            or old.from_others != new.from_others
            or old.from_others_on_foot != new.from_others_on_foot
        ):
            self.bearings.clear()
        elif old != new:
            self.bearings.pop(seat, None)


def _with_last(entries: tuple[EntryT, ...], entry: EntryT) -> tuple[EntryT, ...]:
    at = bisect_right(entries, entry[0], key=_SEAT)
    return (*entries[:at], entry, *entries[at:])


def _without_last(entries: tuple[EntryT, ...], entry: EntryT) -> tuple[EntryT, ...]:
    """The last of that seat's. Abilities only ever leave from the end of a seat's list."""
    at = bisect_right(entries, entry[0], key=_SEAT)
    return entries[: at - 1] + entries[at:]


def _edit_at(
    index: dict[Any, tuple[EntryT, ...]], key: object, edit: Callable[..., Any], entry: EntryT
) -> None:
    if entries := edit(index.get(key, ()), entry):
        index[key] = entries
    else:
        del index[key]
