"""Who sits with whom in a season's next round.

Seating someone costs one for each earlier meeting with each of their table-mates, which keeps the
numbers of meetings as even as it can. The cheapest seating is sought by swapping people, from
several starts. The same arguments always give the same round.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import combinations, islice, permutations
from random import Random
from typing import Final, Literal, NamedTuple, TypeAlias

Remainder: TypeAlias = Literal["bots", "byes"]
Table: TypeAlias = Sequence[str]

_BOTS_AGAIN: Final = 2
"""What a table with bots costs, in meetings, for one who has had one more of them than someone
else. Only a lead of two is a last resort: else two tables would just trade their bots from round
to round, and never mix."""
_LAST_RESORT: Final = 10**6
_PAIRS_TRIED: Final = 10_000
_MOST_STARTS: Final = 60


class Round(NamedTuple):
    tables: list[list[str]]
    byes: list[str]


def table_sizes(people: int, seats: int, remainder: Remainder) -> list[int]:
    """How many people each table has. Bots are shared out evenly."""
    if remainder == "byes":
        return [seats] * (people // seats)
    tables = -(-people // seats)
    return [(people + index) // tables for index in reversed(range(tables))]


def plan_round(
    entrants: Collection[str],
    seats: int,
    remainder: Remainder,
    past: Sequence[Sequence[Table]],
    seed: str,
) -> Round:
    """`past` has the tables of each earlier round, with whoever has left since."""
    people = sorted(entrants, key=lambda person: Random(f"{seed}:{person}").random())
    sizes = table_sizes(len(people), seats, remainder)
    tables = [table for earlier in past for table in earlier]
    meetings = Counter(pair for table in tables for pair in permutations(table, 2))
    played = Counter(person for table in tables for person in table)
    with_bots = Counter(person for table in tables if len(table) < seats for person in table)
    met = [[meetings[one, other] for other in people] for one in people]
    fewest = min((with_bots[person] for person in people), default=0)

    def prices_for(person: str) -> list[int]:
        lead = with_bots[person] - fewest
        bots = lead * (_BOTS_AGAIN if lead < 2 else _LAST_RESORT)
        # The last group sits out. Whoever has played most goes there first.
        return [*(bots if size < seats else 0 for size in sizes), -_LAST_RESORT * played[person]]

    prices = list(map(prices_for, people))
    orders = _starts(len(people), len(past), Random(f"{seed}:{len(past)}"))
    count = max(2, min(_MOST_STARTS, _PAIRS_TRIED // (len(people) ** 2 or 1)))
    seatings = (_Seating(order, sizes, met, prices).improved() for order in islice(orders, count))
    best = min(seatings, key=_Seating.cost)
    groups: list[list[str]] = [[] for _ in range(len(sizes) + 1)]
    for person, group in zip(people, best.group_of, strict=True):
        groups[group].append(person)
    return Round(groups[:-1], groups[-1])


def _starts(people: int, rounds_past: int, random: Random) -> Iterator[list[int]]:
    """First the round robin's own pairs, which no search of one round could be sure to complete."""
    turning = people - 1 + people % 2
    pivot = rounds_past % max(turning, 1)
    steps = (side * step for step in range(1, turning // 2 + 1) for side in (1, -1))
    yield [*((pivot + step) % turning for step in steps), pivot, turning][:people]
    while True:
        yield random.sample(range(people), people)


class _Seating:
    """People are numbers here. Each is in a group: a table, or after those the byes."""

    def __init__(
        self, order: list[int], sizes: list[int], met: list[list[int]], prices: list[list[int]]
    ) -> None:
        self._met, self._prices, self._byes = met, prices, len(sizes)
        self.group_of = [self._byes] * len(order)
        self._costs = [list(each) for each in prices]
        """What each person would cost in each group, as the others now sit."""
        places = (group for group, size in enumerate(sizes) for _ in range(size))
        for person, group in zip(order, places, strict=False):
            self._move(person, group)

    def cost(self) -> int:
        """Doubled, since each meeting is in the costs of both."""
        seated = enumerate(self.group_of)
        return sum(self._costs[x][group] + self._prices[x][group] for x, group in seated)

    def improved(self) -> "_Seating":
        while sum(self._swap_if_cheaper(*pair) for pair in combinations(range(len(self._met)), 2)):
            pass
        return self

    def _swap_if_cheaper(self, one: int, other: int) -> bool:
        here, there = self.group_of[one], self.group_of[other]
        if here == there:
            return False
        ones, others = self._costs[one], self._costs[other]
        not_meeting = self._met[one][other] * (1 if self._byes in (here, there) else 2)
        if ones[there] + others[here] - not_meeting >= ones[here] + others[there]:
            return False
        self._move(one, there)
        self._move(other, here)
        return True

    def _move(self, person: int, group: int) -> None:
        for changed, sign in ((self.group_of[person], -1), (group, 1)):
            if changed != self._byes:
                for costs, times in zip(self._costs, self._met[person], strict=True):
                    costs[changed] += sign * times
        self.group_of[person] = group
