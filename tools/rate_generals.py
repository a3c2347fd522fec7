"""Measures every built-in general in each mode with open sides, and writes the bots' table.

python -m tools.rate_generals --games 6000
"""

import argparse
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from math import exp
from pathlib import Path
from random import Random
from typing import Final, NamedTuple, TypeAlias

from domain.bots.sanguosha.smart import choosing, measured
from domain.bots.sanguosha.smart.bot import SmartBot
from domain.bots.sanguosha.smart.memory import Memory
from domain.bots.selfplay import play_out
from domain.games import GAMES
from domain.kernel.game import Setup
from domain.kernel.prompts import Answer, Prompt
from domain.kernel.randomness import simulation_seed
from domain.sanguosha.packs import built_in_packs
from domain.sanguosha.state.events import LinedUp
from domain.sanguosha.state.view import View

MODES: Final = ("one_on_one", "landlord", "doubles")
ANY_PART: Final = "any"
SPREADS: Final = {ANY_PART: 0.4, "edge": 10.0} | dict.fromkeys(measured.PARTS, 0.25)
"""The prior's standard deviations. A general's strength is what it has in any part, plus what it
has in this one, so that the games of one mode steady the figures of another."""
SWEEPS: Final = 40

Term: TypeAlias = tuple[str, str]
"""A part and a general, or `edge` and a mode: what moving first is worth in it."""


class Result(NamedTuple):
    terms: list[tuple[Term, int]]
    """Each with 1 if it counts for the side that moves first, and -1 if against."""
    won: bool


class BlindPicker(SmartBot):
    """Chooses generals by lot, so that the old table has no say in the new."""

    def decide(self, memory: Memory, view: View, prompt: Prompt, rng: Random) -> Answer:
        if prompt.kind in choosing.JUDGES:
            return Answer(prompt.id, rng.randrange(len(prompt.options)))
        return super().decide(memory, view, prompt, rng)


@cache
def table(mode: str, all_packs: bool) -> Setup:
    options = {"packs": [pack.id for pack in built_in_packs()]} if all_packs else {}
    return GAMES[mode].settle(GAMES[mode].default_seats, options, None)


def play(mode: str, seed: int, number: int) -> Result | None:
    """One game in four has the default packs, whose generals are met most. None for a draw."""
    game, setup = GAMES[mode], table(mode, number % 4 > 0)
    secret = simulation_seed(seed, number)
    played, events = play_out(game, setup, secret, [BlindPicker()] * setup.seats, strict=True)
    if played.flow.end is None or not played.flow.end.winners:
        return None
    # A reserve who never enters counts too: only those of a side in trouble do.
    line_ups = {event.seat: event.generals for event in events if type(event) is LinedUp}
    leaders, terms = set(), [(("edge", mode), 1)]
    for player in played.table.players:
        leads = player.role == game.catalog(setup).roles[0]
        leaders |= {player.seat} if leads else set()
        part = player.role if player.role in measured.PARTS else mode
        for general in line_ups.get(player.seat, (player.general,)):
            terms += [((each, general), 1 if leads else -1) for each in (part, ANY_PART)]
    return Result(terms, not leaders.isdisjoint(played.flow.end.winners))


def fit(results: list[Result]) -> dict[Term, float]:
    """Logistic regression with a normal prior, by Newton's method on one term at a time."""
    games_of: dict[Term, list[tuple[int, int]]] = defaultdict(list)
    for index, result in enumerate(results):
        for term, sign in result.terms:
            games_of[term].append((index, sign))
    values, log_odds = dict.fromkeys(games_of, 0.0), [0.0] * len(results)
    for _ in range(SWEEPS):
        for term, games in games_of.items():
            curvature = SPREADS[term[0]] ** -2
            slope = -values[term] * curvature
            for index, sign in games:
                chance = 1 / (1 + exp(-log_odds[index]))
                slope += sign * (results[index].won - chance)
                curvature += chance * (1 - chance)
            values[term] += slope / curvature
            for index, sign in games:
                log_odds[index] += sign * slope / curvature
    return values


def source(values: dict[Term, float]) -> str:
    """The text of `measured.py`, with each part's average at 0."""
    generals = sorted(general for part, general in values if part == ANY_PART)
    raw = {
        part: [values[ANY_PART, x] + values.get((part, x), 0.0) for x in generals]
        for part in measured.PARTS
    }
    means = {part: sum(column) / len(column) for part, column in raw.items()}
    rows = "".join(
        f'    "{general}": {tuple(round(raw[x][at] - means[x], 2) + 0.0 for x in raw)},\n'
        for at, general in enumerate(generals)
    )
    parts = ", ".join(f'"{part}"' for part in measured.PARTS)
    return f'''"""{measured.__doc__}"""

from typing import Final

PARTS: Final = ({parts})
STRENGTHS: Final[dict[str, tuple[float, ...]]] = {{
{rows}}}
"""For each of `PARTS`, what a general adds to its side's log-odds of winning."""
'''


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=6000, help="in each mode")
    parser.add_argument("--seed", type=int, default=1, choices=range(1000), metavar="0-999")
    parser.add_argument("--jobs", type=int, help="processes; by default one for each core")
    parser.add_argument("--out", type=Path, default=Path(measured.__file__))
    given = parser.parse_args()
    results: list[Result] = []
    with ProcessPoolExecutor(given.jobs) as pool:
        for mode in MODES:
            games = pool.map(partial(play, mode, given.seed), range(given.games), chunksize=50)
            decided = [result for result in games if result is not None]
            wins = sum(result.won for result in decided)
            print(f"{mode}: the side that moves first won {wins} of {len(decided)}", flush=True)
            results += decided
    given.out.write_text(source(fit(results)), encoding="utf-8")


if __name__ == "__main__":
    main()
