"""The model of `domain/bots/sanguosha/odds/model.py` on arrays, and the search for its weights."""

from array import array
from collections.abc import Iterable
from itertools import pairwise
from typing import Any, Final, NamedTuple, TypeAlias

import numpy as np
from scipy.optimize import minimize

from domain.bots.sanguosha.odds.features import GUESSES
from domain.bots.sanguosha.odds.sides import PARTS, THRONE, Side
from domain.kernel.cards import Seat

Array: TypeAlias = Any

SPREADS: Final = {"part": 0.7, "feature": 0.6, "own": 0.25, "edge": 2.0, "general": 0.3}
"""The priors' standard deviations. A weight is its guess times `exp(part + feature + own)`, so it
keeps its sign, and only much evidence parts it from the same feature's in other parts."""
UNSIGNED: Final = {"alive": 3.0, "reserve": 6.0}
"""A weight without a guess is `feature + own` times this, or else times 0.2."""
TRUST: Final = 0.8
"""The λ of TD(λ). Each position is fitted to a mean of the later estimates and the result, in which
each turn counts this much less than the one before. The result alone is mostly later luck."""
ROUNDS: Final = 4
STEPS: Final = 120
SOFTNESS: Final = 3.0


class Played(NamedTuple):
    table: str
    positions: list[list[Side]]
    """Before each turn."""
    winners: tuple[Seat, ...]


class Fit(NamedTuple):
    weights: Array
    """By part and feature."""
    edges: dict[str, float]
    softness: float


class Sample:
    """Games as flat arrays: a row for each side in each position, and one for each member."""

    def __init__(self, games: Iterable[Played]) -> None:
        self.edges: dict[str, int] = {}
        self.generals: dict[str | None, int] = {}
        features = {part: array("f") for part in PARTS}
        owners = {part: array("i") for part in PARTS}
        self.tables: list[str] = []
        rows = array("i")
        for game in games:
            latest: dict[Seat, int] = {}
            for sides in game.positions:
                for side in sides:
                    row, seat = len(rows) // 4, side.seats[0]
                    edge = self.edges.setdefault(side.edge, len(self.edges))
                    rows.extend(
                        (len(self.tables), edge, seat in game.winners, latest.get(seat, -1))
                    )
                    latest[seat] = row
                    for member in filter(None, (*side.members, side.target)):
                        general = self.generals.setdefault(member.general, len(self.generals))
                        features[member.part].extend(member.features)
                        owners[member.part].extend((row, general))
                self.tables.append(game.table)
        self.position, self.edge, self.won, self.before = np.array(rows).reshape(-1, 4).T.copy()
        self.features = [np.array(features[x]).reshape(-1, len(GUESSES)) for x in PARTS]
        self.row, self.general = np.concatenate([*owners.values()]).reshape(-1, 2).T.copy()
        self.bounds = np.cumsum([0, *map(len, self.features)])
        self.allies = self.bounds[PARTS.index(THRONE)]
        """The members before it count for their side, and the rest against."""

    def predict(self, fit: Fit, talents: Array = None) -> tuple[Array, Array, Array]:
        """Each side's chance, each member's share in its side, and the entropy of the shares."""
        weights, allies, count = fit.weights.astype("f"), self.allies, len(self.won)
        worths = np.concatenate([x @ w for x, w in zip(self.features, weights, strict=True)])
        worths, own = worths.astype("d"), self.row[:allies]
        if talents is not None:
            worths[:allies] += talents[self.general[:allies]]
        mights = np.exp(np.clip(worths[:allies] / fit.softness, -200, 200))
        totals = np.bincount(own, mights, count)
        totals[totals == 0] = 1
        shares, logs = mights / totals[own], np.log(totals)
        scores = fit.softness * logs - np.bincount(self.row[allies:], worths[allies:], count)
        scores += np.array([fit.edges.get(edge, 0.0) for edge in self.edges])[self.edge]
        odds = np.exp(np.clip(scores, -300, 300))
        chances = odds / np.bincount(self.position, odds)[self.position]
        entropy = logs - np.bincount(own, shares * worths[:allies], count) / fit.softness
        return chances, np.concatenate([shares, -np.ones(len(worths) - allies)]), entropy

    def targets(self, chances: Array) -> Array:
        targets, estimates, before = self.won.astype("d").tolist(), chances.tolist(), self.before
        for row, earlier in reversed(list(enumerate(before.tolist()))):
            if earlier >= 0:
                targets[earlier] = TRUST * targets[row] + (1 - TRUST) * estimates[row]
        # A side that drops out takes its estimate with it.
        return np.array(targets) / np.bincount(self.position, targets)[self.position]


def fit(sample: Sample) -> Fit:
    """Each general gets a talent, which is then dropped: without it, what strong generals tend to
    hold would be taken for the cause of their wins."""
    guesses = np.array([*GUESSES.values()])
    units = np.array([UNSIGNED.get(name, 0.2) for name in GUESSES])
    sizes = len(PARTS), len(GUESSES), len(PARTS) * len(GUESSES)
    sizes_of = (*sizes, len(sample.edges), len(sample.generals), 1)
    spreads = np.repeat([*SPREADS.values(), 0.5], sizes_of)
    # The prior counts for more at first, when all of a game's positions repeat one result.
    targets, evidence = sample.won, 0.1

    def unpacked(point: Array) -> tuple[Fit, Array]:
        part, feature, own, edges, talents, soft = np.split(
            point * spreads, np.cumsum(sizes_of)[:-1]
        )
        shared = feature + own.reshape(len(PARTS), -1)
        weights = np.where(guesses, guesses * np.exp(part[:, None] + shared), units * shared)
        named = dict(zip(sample.edges, edges.tolist(), strict=True))
        return Fit(weights, named, SOFTNESS * float(np.exp(soft[0]))), talents

    def loss(point: Array) -> tuple[float, Array]:
        model, talents = unpacked(point)
        chances, shares, entropy = sample.predict(model, talents)
        errors = evidence * (chances - targets)
        blames = errors[sample.row] * shares
        pairs = zip(sample.features, pairwise(sample.bounds), strict=True)
        slopes = np.array([blames[low:high].astype("f") @ x for x, (low, high) in pairs])
        slopes = slopes * np.where(guesses, model.weights, units)
        gradient = [
            slopes[:, guesses != 0].sum(1),
            slopes.sum(0),
            slopes.ravel(),
            np.bincount(sample.edge, errors),
            np.bincount(sample.general[: sample.allies], blames[: sample.allies], len(talents)),
            [errors @ entropy * model.softness],
        ]
        misfit = -evidence * targets @ np.log(chances + 1e-300)
        return misfit + point @ point / 2, np.concatenate(gradient) * spreads + point

    point = np.zeros(len(spreads))
    for _ in range(ROUNDS):
        point = minimize(loss, point, jac=True, method="L-BFGS-B", options={"maxiter": STEPS}).x
        targets, evidence = sample.targets(sample.predict(*unpacked(point))[0]), 0.4
    return unpacked(point)[0]
