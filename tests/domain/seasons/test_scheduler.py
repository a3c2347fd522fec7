from collections import Counter
from itertools import combinations, islice
from random import Random

import pytest

from domain.seasons.scheduler import plan_round, table_sizes


def names(count):
    return [f"p{index}" for index in range(count)]


def season(people, seats, rounds, remainder="bots", seed="s"):
    plans = []
    for _ in range(rounds):
        past = [plan.tables for plan in plans]
        plans.append(plan_round(people, seats, remainder, past, seed))
    return plans


def meetings(tables):
    return Counter(frozenset(pair) for table in tables for pair in combinations(table, 2))


def spread(counts, people):
    return max(counts[each] for each in people) - min(counts[each] for each in people)


@pytest.mark.parametrize("seats", [2, 3, 5, 8])
@pytest.mark.parametrize("remainder", ["bots", "byes"])
def test_everyone_has_one_place_and_the_remainder_is_shared_fairly(seats, remainder):
    for count in range(1 if remainder == "bots" else seats, 18, 2):
        people, byes, with_bots = names(count), Counter(), Counter()
        for tables, resting in season(people, seats, 5, remainder):
            assert sorted([*resting, *(x for table in tables for x in table)]) == sorted(people)
            sizes = list(map(len, tables))
            assert max(sizes) <= seats and max(sizes) - min(sizes) <= 1
            if remainder == "bots":
                assert not resting and len(tables) * seats - count < seats
            else:
                assert min(sizes) == seats and len(resting) < seats
            byes.update(resting)
            with_bots.update(x for table in tables if len(table) < seats for x in table)
            assert spread(byes, people) <= 1 and spread(with_bots, people) <= 2


@pytest.mark.parametrize("count", [4, 6, 7, 10, 15])
@pytest.mark.parametrize("remainder", ["bots", "byes"])
def test_tables_of_two_are_a_whole_round_robin(count, remainder):
    plans = season(names(count), 2, count - 1 + count % 2, remainder)
    met = meetings(table for plan in plans for table in plan.tables)
    assert len(met) == count * (count - 1) // 2 and set(met.values()) == {1}


@pytest.mark.parametrize(
    ("seats", "rounds", "planned", "by_lot"),
    [(3, 5, 0, 19), (5, 3, 17, 23), (5, 6, 78, 89), (8, 3, 51, 58)],
)
def test_fifteen_people_meet_again_less_often_than_by_lot(seats, rounds, planned, by_lot):
    """docs/clubs.md has these figures."""
    people, random = names(15), Random(1)

    def repeats(tables):
        return sum(times - 1 for times in meetings(tables).values())

    def drawn():
        for _ in range(rounds):
            order = iter(random.sample(people, len(people)))
            yield from (list(islice(order, size)) for size in table_sizes(15, seats, "bots"))

    ours = [
        repeats(table for plan in season(people, seats, rounds, seed=seed) for table in plan.tables)
        for seed in "abcde"
    ]
    assert round(sum(repeats(drawn()) for _ in range(1000)) / 1000) == by_lot
    assert round(sum(ours) / len(ours)) == planned


def test_a_plan_follows_from_the_seed_and_not_from_the_order_of_names():
    people = names(11)
    assert season(people, 4, 3) == season(people[::-1], 4, 3) != season(people, 4, 3, seed="t")


def test_a_latecomer_is_seated_and_a_leaver_is_not():
    past = [plan.tables for plan in season(names(5), 2, 2, "byes")]
    tables, byes = plan_round([*names(4), "late"], 2, "byes", past, "s")
    assert sorted([*byes, *tables[0], *tables[1]]) == ["late", *names(4)] and byes != ["late"]
