"""How many days a slow match takes, and what they are spent waiting for."""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import sqrt
from random import Random
from statistics import mean, median
from typing import NamedTuple

from msgspec.structs import replace

from benchmarks.foresight import Foresight
from benchmarks.harness import is_quick, method, percentile, report
from domain.match import actions
from domain.match.orders import SEASON_PRESET
from tests.support.sanguosha import IDENTITY, SMALL_MODES
from tests.support.tables import Table, hint

TARGET = 12
LOOK_INS = ((7, 10), (18, 23))
FIRST_SEED = 10_000
"""The orders and the simulated people were worked out on lower ones."""
START_OF_TURN = "the start of an own turn"


class Habits(NamedTuple):
    name: str
    preset: bool = True
    season: bool = False
    """They keep the orders with which a season seats them."""
    kept: bool = False
    """They bring favourites, `save_me` and `skip_no_choice`, and rank their discards."""
    planners: float = 0
    """The share of people who plan their next turn whenever they look in."""
    floor: bool = False
    """Nothing but the start of an own turn waits for anyone, as if by magic."""


HABITS = (
    Habits("without orders", preset=False),
    Habits("with the preset"),
    Habits("at a season's table", season=True),
    Habits("the floor without plans", floor=True),
    Habits("with kept orders", kept=True),
    Habits("and half of them plan", kept=True, planners=0.5),
    Habits("and all of them plan", kept=True, planners=1),
)


class Count(NamedTuple):
    days: float
    waits: Counter
    """Days, by their cause."""
    turns: int
    unattended: int
    """Turns in which their own player gave no answer in person."""


class SlowMatch:
    def __init__(self, seed, habits, game, seats):
        self.table = table = Table(seats, game=game, seed=seed, preset=habits.preset)
        self.habits, self.rng = habits, Random(seed)
        self.waits, self.last_answer = Counter(), 0.0
        self.attended = set()
        """The turns in which their own player answered in person."""
        self.people = {}
        if habits.season:
            for member in table.room.members:
                table.do(actions.set_orders, member.player, SEASON_PRESET)
        if habits.kept:
            self.people = {seat: Foresight(table, seat, seed) for seat in range(1, seats + 1)}
            kept = {seat: person.kept_orders() for seat, person in self.people.items()}
            for seat, orders in kept.items():
                table.do(actions.set_orders, table.player(seat), orders)

    @property
    def turn(self):
        return self.table.match.game.turn(self.table.match.state.table)

    def count(self):
        seats, day = len(self.table.room.members), 0
        self.answer_all(None, 0)
        while True:
            times = [(self.rng.uniform(*hours), x + 1) for hours in LOOK_INS for x in range(seats)]
            for hour, seat in sorted(times):
                self.visit(seat, day + hour / 24)
                if self.table.match.is_over:
                    turns = self.turn.count
                    return Count(day + hour / 24, self.waits, turns, turns - len(self.attended))
            day += 1

    def visit(self, seat, now):
        self.answer_all(seat, now)
        match = self.table.match
        is_under_way = self.turn.count and not match.is_over
        if self.people and is_under_way and seat in match.state.living_people():
            self.choose_ahead(seat)
            self.answer_all(seat, now)

    def answer_all(self, seat, now):
        table = self.table
        while True:
            table.run_bots()
            prompt = next((x for x in table.prompts if x.seat == seat or self.is_free(x)), None)
            if prompt is None:
                return
            self.waits[self.cause(prompt)] += now - self.last_answer
            self.last_answer = now
            if prompt.seat == self.turn.current:
                self.attended.add(self.turn.count)
                if prompt.seat in self.people:
                    self.people[prompt.seat].note(prompt)
            table.answer(prompt, hint(table.match, prompt).answer)

    def is_free(self, prompt):
        return self.habits.floor and self.cause(prompt) != START_OF_TURN

    def cause(self, prompt):
        turn = self.turn
        if not turn.count:
            return "the set-up"
        if turn.current != prompt.seat:
            return "a life at stake" if prompt.vital else "other responses"
        if turn.count in self.attended:
            return "a return to an own turn"
        return "a turn of discards alone" if prompt.kind == "discard" else START_OF_TURN

    def choose_ahead(self, seat):
        person, room = self.people[seat], self.table.room
        plans = room.at(seat).number <= self.habits.planners * len(room.members)
        plan = person.plan() if plans else None
        orders = replace(room.at(seat).orders, keep=person.keep(), plan=plan)
        self.table.do(actions.set_orders, self.table.player(seat), orders)


def count(seed, habits, game, seats):
    return SlowMatch(seed, habits, game, seats).count()


def median_interval(values):
    """At 95%, from the order statistics."""
    margin = 98 / sqrt(len(values))
    return percentile(values, max(0, 50 - margin)), percentile(values, min(100, 50 + margin))


def report_days(pool, matches, habits, game=IDENTITY.id, seats=8):
    seeds = range(FIRST_SEED, FIRST_SEED + matches)
    counts = list(pool.map(partial(count, habits=habits, game=game, seats=seats), seeds))
    days = [each.days for each in counts]
    low, high = median_interval(days)
    figure = f"median {median(days):.1f} ({low:.1f} to {high:.1f}), mean {mean(days):.1f}"
    is_judged = game == IDENTITY.id and (habits.season or habits.kept)
    report(
        f"Days for {seats} people in {game}, {habits.name}",
        f"{figure}, 90th percentile {percentile(days, 90):.1f}",
        *((f"at most {TARGET}", median(days) <= TARGET) if is_judged else ()),
    )
    waits = sum((each.waits for each in counts), Counter())
    report("  Waiting for", ", ".join(f"{why} {n / matches:.1f}" for why, n in waits.most_common()))
    turns, unattended = sum(x.turns for x in counts), sum(x.unattended for x in counts)
    report("  Turns", f"{turns / matches:.1f}, of which {unattended / turns:.0%} took no visit")


def main():
    matches, small = (3, 2) if is_quick() else (400, 100)
    with ProcessPoolExecutor() as pool:
        for habits in HABITS:
            report_days(pool, matches, habits)
        for game in SMALL_MODES:
            for habits in (*HABITS[:2], HABITS[-1]):
                report_days(pool, small, habits, game.id, game.default_seats)
    method(
        f"""{matches} seeded 8-seat identity matches with default options, and {small} of each other
        mode, through the service's own orders and without servers. Each person looks in at a random
        time between 7 and 10, and again between 18 and 23, and `smart` decides for them. It
        also makes their lists and plans, from the seat's view at that visit. A wait is counted for
        the prompt that ended it. The median's interval is at 95%."""
    )


if __name__ == "__main__":
    main()
