"""The abilities of the living, indexed by what they answer. It changes only with holdings."""

from collections.abc import Sequence
from typing import Any, Final, TypeAlias

from domain.kernel.cards import Seat, Viewer
from domain.sanguosha.engine.abilities import Ability, Modifier, Query, Trigger
from domain.sanguosha.engine.timings import Timing
from domain.sanguosha.state.view import Bearings

Listener: TypeAlias = tuple[Seat, Trigger]

_OF_DISTANCE: Final = (Query.DISTANCE_TO_OTHERS, Query.DISTANCE_FROM_OTHERS, Query.ATTACK_RANGE)
_OF_THE_CARD: Final = (
    Query.IGNORES_DISTANCE,
    Query.USE_BANNED,
    Query.TARGETING_BANNED,
    Query.EXTRA_TARGETS,
    Query.SLASH_IS_FREE,
)


class Powers:
    """One player's skills, effects and equipment."""

    def __init__(self, abilities: Sequence[Ability]) -> None:
        self.abilities = abilities
        self.triggers = [each for ability in abilities for each in ability.triggers]
        self.actions = [each for ability in abilities for each in ability.actions]
        sources = [each for ability in abilities for each in ability.sources]
        self.sources = sorted(sources, key=lambda source: source.materials is None)
        """Conversions come first."""
        self.pierces = any(each.pierces for each in abilities)
        self.modifiers: dict[Query, list[Modifier]] = {}
        for ability in abilities:
            for modifier in ability.modifiers:
                self.modifiers.setdefault(modifier.query, []).append(modifier)
        of_distance = [x for query in _OF_DISTANCE for x in self.modifiers.get(query, ())]
        self.distances_vary = any(each.fixed is None for each in of_distance)


class InForce:
    def __init__(self, powers: dict[Seat, Powers], *, on_foot: bool) -> None:
        self.powers = powers
        self.on_foot = on_foot
        """Horses count only towards attack range."""
        self.living = tuple(powers)
        self.listeners: dict[Timing[Any], list[Listener]] = {}
        self.modifiers: dict[Query, list[tuple[Seat, Modifier]]] = {}
        self.distances_vary = False
        for seat, own in powers.items():
            self.distances_vary |= own.distances_vary
            for trigger in own.triggers:
                self.listeners.setdefault(trigger.timing, []).append((seat, trigger))
            for query, modifiers in own.modifiers.items():
                for modifier in modifiers:
                    self.modifiers.setdefault(query, []).append((seat, modifier))
        self.switches = Query.SWITCHED_OFF in self.modifiers
        self.disguises = Query.COUNTS_AS in self.modifiers
        self.tells_cards_apart = not self.modifiers.keys().isdisjoint(_OF_THE_CARD)
        """Two cards of one name may have different legal uses."""
        self.bearings: dict[Viewer, Bearings] = {}
        """A cache, while no distance varies."""
