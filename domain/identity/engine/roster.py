"""What follows from who is alive and what they hold: triggers by timing, distances, limits."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, TypeAlias

from domain.identity.engine.abilities import Ability, Tier, Trigger
from domain.identity.engine.book import ABILITIES
from domain.identity.engine.timings import Timing
from domain.identity.table import Holdings, Table
from domain.identity.variants import HOUSES
from domain.kernel.cards import Seat, Viewer

Listener: TypeAlias = tuple[Seat, Trigger]


class Kit:
    """One player's skills and equipment, added up."""

    def __init__(self, held: Iterable[str]) -> None:
        # A stored match may name a skill that this release lacks; it must still be viewable.
        abilities = [ABILITIES[name] for name in held if name in ABILITIES]
        self.triggers = [each for ability in abilities for each in ability.triggers]
        self.actions = [each for ability in abilities for each in ability.actions]
        self.conversions = [each for ability in abilities for each in ability.conversions]
        self.providers = [each for ability in abilities for each in ability.providers]
        self.makes = {each.makes for each in self.conversions}.union(
            *[each.makes for each in self.providers]
        )
        self.bans = [each.ban for each in abilities if each.ban is not None]
        self.hand_limits = [each.hand_limit for each in abilities if each.hand_limit is not None]
        self.adding_targets: list[Ability] = [a for a in abilities if a.more_targets is not None]
        self.unlimited_slashes = any(each.unlimited_slashes for each in abilities)
        self.slashes_pierce = any(each.slashes_pierce for each in abilities)
        self.tricks_reach_everyone = any(each.tricks_reach_everyone for each in abilities)
        self.reach = max([1, *[each.reach for each in abilities]])
        self.closer = sum(each.closer for each in abilities)
        self.closer_on_foot = sum(each.closer for each in abilities if each.tier == Tier.SKILL)
        self.farther = sum(each.farther for each in abilities)
        self.farther_on_foot = sum(each.farther for each in abilities if each.tier == Tier.SKILL)


@lru_cache(maxsize=4096)
def _kit(held: tuple[str, ...]) -> Kit:
    return Kit(held)


class Roster:
    def __init__(self, holdings: Holdings, rules: str) -> None:
        self.kits = {seat: _kit(held) for seat, held in enumerate(holdings, 1) if held is not None}
        self.living = tuple(self.kits)
        self.banning = [(seat, kit.bans) for seat, kit in self.kits.items() if kit.bans]
        self.listeners: dict[Timing[Any], list[Listener]] = {}
        for seat, kit in self.kits.items():
            for trigger in kit.triggers:
                self.listeners.setdefault(trigger.timing, []).append((seat, trigger))
        self._on_foot = HOUSES[rules].horses_for_attacks_only
        self._bearings: dict[Viewer, tuple[dict[Seat, int], tuple[Seat, ...]]] = {}

    def bearings(self, seat: Viewer) -> tuple[dict[Seat, int], tuple[Seat, ...]]:
        """The distance from `seat` to each living player, and who is in its attack range."""
        if seat not in self._bearings:
            self._bearings[seat] = self._measure(seat) if seat in self.kits else ({}, ())
        return self._bearings[seat]

    def _measure(self, seat: Seat) -> tuple[dict[Seat, int], tuple[Seat, ...]]:
        own, here, ring = self.kits[seat], self.living.index(seat), len(self.living)
        distances, in_range = {seat: 0}, []
        for there, (other, kit) in enumerate(self.kits.items()):
            if other == seat:
                continue
            steps = abs(there - here)
            if 2 * steps > ring:
                steps = ring - steps
            distance = steps - own.closer + kit.farther
            if distance <= own.reach:
                in_range.append(other)
            if self._on_foot:
                distance = steps - own.closer_on_foot + kit.farther_on_foot
            distances[other] = distance if distance > 1 else 1
        return distances, tuple(in_range)


_roster = lru_cache(maxsize=1024)(Roster)
_latest: tuple[Holdings, Roster] = ((), Roster((), "official"))


def roster_of(table: Table) -> Roster:
    # Nearly every call is about the table of the last one, and identity is cheaper than a hash.
    global _latest
    holdings, roster = _latest
    if holdings is not table.holdings:
        roster = _roster(table.holdings, table.options.rules)
        _latest = table.holdings, roster
    return roster
