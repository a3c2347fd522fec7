"""Who is what, inferred from public acts by Bayes' rule.

A player acts on their own role and on what the whole table can see, so each act is evidence about
its actor alone. The role counts then tie the seats together, and are applied exactly.
"""

from collections.abc import Mapping
from functools import lru_cache
from math import exp
from random import Random
from typing import Final, TypeAlias

from domain.bots.sanguosha.lore import HIDDEN_ROLES, dealt
from domain.kernel.cards import Seat

Odds: TypeAlias = tuple[float, float, float]
"""For loyalist, rebel and renegade."""

_CERTAIN: Final[dict[str, Odds]] = {
    "loyalist": (1.0, 0.0, 0.0),
    "rebel": (0.0, 1.0, 0.0),
    "renegade": (0.0, 0.0, 1.0),
}
_PUBLIC_ROLE: Final[Odds] = (0.0, 0.0, 0.0)
_NO_EVIDENCE: Final[Odds] = (1.0, 1.0, 1.0)
_SHARPNESS: Final = 3.2
_SLIP: Final = 0.025
"""How often a player does the opposite of what their role wants."""
_ERRATIC: Final = 0.03
"""The prior chance that a player's acts mean nothing at all."""
_FLOOR: Final = 1e-5


class RoleBelief:
    def __init__(self, seats: int) -> None:
        self.counts = dealt(seats)
        self.lord: Seat = 1
        self.dead: set[Seat] = set()
        self.shown: dict[Seat, str] = {}
        """Roles that everyone knows."""
        self.private: dict[Seat, str] = {}
        """Roles that this seat knows, or takes as given."""
        self._fit: dict[Seat, Odds] = dict.fromkeys(range(1, seats + 1), _NO_EVIDENCE)
        """How likely each seat's acts are under each role, against acting at random."""
        self._public: Mapping[Seat, Odds] | None = None
        self._own: Mapping[Seat, Odds] | None = None

    def learn(self, seat: Seat, role: str, *, public: bool) -> None:
        (self.shown if public else self.private)[seat] = role
        if role == "lord":
            self.lord = seat
        self._public = self._own = None

    def assume(self, roles: Mapping[Seat, str]) -> None:
        """Takes guesses as true, except where the truth is known."""
        for seat, role in roles.items():
            if role in HIDDEN_ROLES and seat in self._fit and seat not in self.private:
                self.learn(seat, role, public=False)

    def public(self) -> Mapping[Seat, Odds]:
        """What a spectator would believe."""
        if self._public is None:
            self._public = self._given(self.shown)
        return self._public

    def own(self) -> Mapping[Seat, Odds]:
        if self._own is None:
            self._own = self._given(self.private | self.shown)
        return self._own

    def sample(self, rng: Random) -> dict[Seat, str]:
        """Every seat's role, drawn as this seat believes them to lie."""
        dealt = self.private | self.shown
        for seat in self._fit:
            if seat not in dealt:
                dealt[seat] = rng.choices(HIDDEN_ROLES, self._given(dealt)[seat])[0]
        return dealt

    def has_acted(self, seat: Seat) -> bool:
        """For or against anyone."""
        return self._fit[seat] != _NO_EVIDENCE

    def living(self) -> tuple[int, int, int]:
        """How many of each hidden role are alive."""
        if not self.dead:
            return self.counts
        gone = [self.shown.get(seat) for seat in self.dead]
        loyal, rebel, renegade = (
            max(0, count - gone.count(role))
            for role, count in zip(HIDDEN_ROLES, self.counts, strict=True)
        )
        return loyal, rebel, renegade

    def witness(self, actor: Seat, target: Seat, kindness: float, rebels_lead: float) -> None:
        """`kindness` runs from -1 for a plain attack to 1 for a plain favour, or beyond."""
        if actor == target or actor in self.shown or target in self.dead:
            return
        strength = min(1.0, abs(kindness))
        slope = _SHARPNESS * (kindness / strength)
        loyal, rebel, renegade = (
            max(
                _FLOOR,
                fit * (2 * (_SLIP + (1 - 2 * _SLIP) / (1 + exp(-slope * stance)))) ** strength,
            )
            for fit, stance in zip(
                self._fit[actor], self._stances(target, rebels_lead), strict=True
            )
        )
        # Capped, so that a long show of loyalty can still be undone.
        scale = min(1.0, 1e3 / max(loyal, rebel, renegade))
        self._fit[actor] = (loyal * scale, rebel * scale, renegade * scale)
        self._public = self._own = None

    def _stances(self, target: Seat, rebels_lead: float) -> Odds:
        """How a player of each role would feel about the target, from -1 to 1."""
        loyalists, rebels, _ = self.living()
        if target == self.lord:
            return 1.3, -1.0, 0.6 if rebels_lead > 0 or not rebels else 0.45
        loyal, rebel, renegade = self.public()[target]
        if not rebels:
            return (loyal - renegade if loyalists > 1 else -1.0), 0.0, -1.0
        # An actor of some role fills one of its places, and so expects fewer of it elsewhere.
        mate = loyal * (loyalists - 1) / loyalists if loyalists else 0.0
        comrade = rebel * (rebels - 1) / rebels
        lean = max(-0.5, min(0.6, 1.5 * rebels_lead + 0.1))
        return (
            (mate - rebel - 0.1 * renegade) / (mate + rebel + renegade + _FLOOR),
            (comrade - loyal - 0.3 * renegade) / (comrade + loyal + renegade + _FLOOR),
            (lean * (loyal - rebel) - 0.25) / (loyal + rebel + _FLOOR) * (1 - renegade),
        )

    def _given(self, known: Mapping[Seat, str]) -> Mapping[Seat, Odds]:
        return _odds_given(tuple(known.items()), tuple(self._fit.values()), self.counts)


@lru_cache(maxsize=512)
def _odds_given(
    known: tuple[tuple[Seat, str], ...], fits: tuple[Odds, ...], counts: tuple[int, int, int]
) -> Mapping[Seat, Odds]:
    """Every seat of a table reads the same acts, so one works out what is public for all."""
    odds = {seat: _CERTAIN.get(role, _PUBLIC_ROLE) for seat, role in known}
    hidden, weights = [], []
    for seat, (a, b, c) in enumerate(fits, 1):
        if seat not in odds:
            hidden.append(seat)
            weights.append((a + _ERRATIC, b + _ERRATIC, c + _ERRATIC))
    taken = [role for _, role in known]
    loyal, rebel, renegade = [n - taken.count(x) for x, n in zip(HIDDEN_ROLES, counts, strict=True)]
    odds.update(zip(hidden, marginals(tuple(weights), (loyal, rebel, renegade)), strict=True))
    return odds


@lru_cache(maxsize=256)
def marginals(weights: tuple[Odds, ...], left: tuple[int, int, int]) -> list[Odds]:
    """Each seat's odds, summed over every way to share out the roles that are left."""
    if min(left) < 0 or sum(left) != len(weights):
        # Guesses, or a scenario's table, that the counts rule out: judge each seat alone.
        prior = [max(count, 0) + 0.1 for count in left]
        return [_normal(a * prior[0], b * prior[1], c * prior[2]) for a, b, c in weights]
    loyalists, _, renegades = left
    before = _partial_sums(weights, loyalists, renegades)
    after = _partial_sums(weights[::-1], loyalists, renegades)[::-1]
    odds = []
    for index, (a, b, c) in enumerate(weights):
        rest = after[index + 1]
        loyal = rebel = renegade = 0.0
        for (x, y), weight in before[index].items():
            x, y = loyalists - x, renegades - y
            loyal += weight * rest.get((x - 1, y), 0.0)
            rebel += weight * rest.get((x, y), 0.0)
            renegade += weight * rest.get((x, y - 1), 0.0)
        odds.append(_normal(a * loyal, b * rebel, c * renegade))
    return odds


def _partial_sums(
    weights: tuple[Odds, ...], loyalists: int, renegades: int
) -> list[dict[tuple[int, int], float]]:
    """For each first few seats, the weight of their holding so many loyalists and renegades."""
    sums = [{(0, 0): 1.0}]
    for loyal, rebel, renegade in weights:
        step = {held: weight * rebel for held, weight in sums[-1].items()}
        for (x, y), weight in sums[-1].items():
            if x < loyalists:
                step[x + 1, y] = step.get((x + 1, y), 0.0) + weight * loyal
            if y < renegades:
                step[x, y + 1] = step.get((x, y + 1), 0.0) + weight * renegade
        sums.append(step)
    return sums


def _normal(loyal: float, rebel: float, renegade: float) -> Odds:
    total = loyal + rebel + renegade
    return loyal / total, rebel / total, renegade / total
