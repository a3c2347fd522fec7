"""One decision as the smart bot sees it, and what things are worth there.

Values are in points: an HP of its own is worth about 10, and an average card about 4.
"""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from random import Random
from typing import Final, NamedTuple

from domain.kernel.cards import Card, Seat
from domain.kernel.prompts import Prompt
from domain.soul_sync.designs import Deck, Design
from domain.soul_sync.view import SeatView, TableView

CARD: Final = 4.0
SYNC: Final = 30.0
KILL: Final = 25.0
_OPENING_ROUNDS: Final = 2
_SPREAD: Final = 0.75
"""In the opening, the share of its worth that a point of damage loses, over the HP it leaves."""
# How much more than usual a form is worth attacking. 风见舒 wins most duels, so she must not be
# left for last.
_MENACE: Final = {
    "brs": 1.45,
    "brs_synced": 1.8,
    "dm_synced": 2.0,
    "bgs_synced": 1.3,
    "str_synced": 1.25,
}


class Move(NamedTuple):
    score: float
    option: int
    reason: str
    cards: tuple[int, ...] = ()
    targets: tuple[Seat, ...] = ()


class Situation:
    def __init__(self, deck: Deck, view: TableView, prompt: Prompt, rng: Random) -> None:
        self.deck = deck
        self.view = view
        self.prompt = prompt
        self.rng = rng
        self.me = view.seats[prompt.seat - 1]
        self.form = self.me.general
        self.hand = self.me.hand or ()
        self.rivals = [seat for seat in view.seats if seat.alive and seat is not self.me]
        self.in_reach = [seat for seat in self.rivals if self.distance(self.me, seat) <= 0]
        self.attack_cards = self.held("attack")
        self.seeks_sync = not self.me.synced and self.me.progress < self.me.goal

    def seat(self, seat: Seat | None) -> SeatView:
        return self.me if seat is None else self.view.seats[seat - 1]

    def designs(self, cards: Iterable[Card]) -> list[Design]:
        return [self.deck[card.name] for card in cards]

    def held(self, kind: str) -> list[Card]:
        return [card for card in self.hand if self.deck[card.name].kind == kind]

    @staticmethod
    def distance(attacker: SeatView, target: SeatView) -> int:
        return attacker.distances[target.seat - 1] or 0

    @cached_property
    def can_attack(self) -> bool:
        """Whether this turn's first attack is still to come, and possible."""
        ahead = self.view.phase not in ("main2", "end") and not self.view.battle_given_up
        return ahead and bool(self.attack_cards and self.in_reach) and self.me.ap > 0

    @cached_property
    def bonus(self) -> int:
        return self.view.boost + sum(design.damage for design in self.designs(self.me.equipment))

    @cached_property
    def best_damage(self) -> int:
        return max((d.damage for d in self.designs(self.attack_cards)), default=0) + self.bonus

    @cached_property
    def further_attacks(self) -> int:
        return self.view.extra_attacks + sum(d.attacks for d in self.designs(self.me.equipment))

    @cached_property
    def burst_danger(self) -> float:
        """How much it matters, from 0 to 1, to be ready for 破穹之镰."""
        forms = [rival.general for rival in self.rivals]
        if "dm_synced" in forms:
            return 1.0
        if "dm" not in forms or len(self.rivals) < 2:
            return 0.0
        return 0.8 if len(self.rivals) == 2 else 0.45

    @cached_property
    def guard_odds(self) -> float:
        """The chance that a set trap stops an attack, from the traps not yet accounted for."""
        seen = Counter(self.view.graveyard)
        seen.update(card.name for card in self.hand + (self.me.traps or ()))
        left = [(d, d.count - seen[d.id]) for d in self.deck.values() if d.kind == "trap"]
        guards = sum(count for design, count in left if design.when == "attack")
        return guards / max(1, sum(count for _, count in left))

    def lands(self, target: SeatView) -> float:
        """The chance that an attack on `target` gets through."""
        odds = (1 - self.guard_odds * 0.8) ** target.trap_count if target.ap else 1.0
        return odds * 0.7**target.hand_count if target.general == "brs" else odds

    def menace(self, rival: SeatView) -> float:
        reaches_me = 0.1 if self.distance(rival, self.me) <= 0 else 0.0
        armed = 0.04 * rival.hand_count + 0.05 * len(rival.equipment)
        # The dice break ties, which would otherwise always fall on the same seat.
        tie_break = self.rng.random() / 1000
        return _MENACE.get(rival.general or "", 1.0) + reaches_me + armed + tie_break

    @cached_property
    def sparing(self) -> bool:
        """Short of a win, it puts nobody out in the opening: that is no game for them.

        It ends for all seats at once, or the last seat would have the first pick of the kills.
        """
        return self.view.round <= _OPENING_ROUNDS and len(self.rivals) > 1

    def too_soon(self, target: SeatView, damage: int) -> bool:
        """Whether this damage would put out a rival whom it spares."""
        return damage >= target.hp and self.sparing

    def harm(self, target: SeatView, damage: int) -> float:
        """Hurting a rival is worth less the more rivals there are to profit from it."""
        if damage <= 0:
            return 0.0
        if self.too_soon(target, damage):
            return -KILL
        taken: float = min(damage, target.hp)
        if self.sparing:
            # No kill can follow yet, so the opening's blows do more to whoever has the most HP.
            taken -= sum(_SPREAD / left for left in range(target.hp - damage, target.hp))
        value = taken * (5 + 5 / len(self.rivals))
        if damage >= target.hp:
            value += KILL * (10 if len(self.rivals) == 1 else 1)
        return value * self.menace(target)

    def hurt(self, damage: int) -> float:
        """What it costs to take this damage."""
        if damage >= self.me.hp:
            return 500.0
        return damage * (7 + 8 / (self.me.hp - damage))

    def relief(self, amount: int) -> float:
        return min(amount, self.me.max_hp - self.me.hp) * (6 + 8 / self.me.hp)
