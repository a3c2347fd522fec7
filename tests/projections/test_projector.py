import asyncio
from random import Random

import pytest

from domain.games import GAMES
from domain.kernel.events import Finished
from infra.database import Database
from projections import history, projector, ratings
from projections.projector import Outcome, project_next, rebuild
from projections.skill import Skill, after_match
from tests.support.records import (
    FIRST_GAME,
    NEW_YEAR,
    bodies_of,
    bot_game,
    new_players,
    overwrite,
    projected_rows,
    rechained,
    sealed_match,
    store_match,
)


@pytest.fixture(autouse=True)
def small_steps(monkeypatch):
    monkeypatch.setattr(projector, "BATCH", 3)
    monkeypatch.setattr(ratings, "MATCHES_PER_STEP", 2)


@pytest.fixture
async def people(db):
    return await new_players(db, "Ann", "Bo", "Cy", "Di")


async def catch_up(db):
    outcome = Outcome()
    while await project_next(db, outcome):
        pass
    return outcome


def season(people, count):
    """Rated matches of three games, oldest first. Some finish in the same millisecond."""
    rng, games = Random(1), list(GAMES)
    return [
        sealed_match(
            bot_game(games[number % 3], 2),
            rng.sample(people, 2),
            id=f"m{number:02}",
            at=NEW_YEAR + number // 2,
        )
        for number in range(count)
    ]


async def test_ratings_fold_in_order_of_finish_however_matches_arrive(db, people):
    played = bot_game(seats=2)
    (winner,) = played[2][-1].winners
    rng, skills, matches = Random(2), dict.fromkeys(people, Skill()), []
    for number in range(9):
        pair = rng.sample(people, 2)
        results = ["win" if seat == winner else "loss" for seat in (1, 2)]
        skills |= zip(pair, after_match([skills[each] for each in pair], results), strict=True)
        matches.append(sealed_match(played, pair, id=f"m{9 - number}", at=NEW_YEAR + number))
    for sealed in rng.sample(matches, len(matches)):
        await store_match(db, sealed)
        await catch_up(db)
    board = await ratings.leaderboard(db, FIRST_GAME, 10)
    assert [(each.name, each.mu, each.sigma) for each in board.players] == [
        (player.name, *skill)
        for player, skill in sorted(skills.items(), key=lambda pair: -pair[1].rating)
    ]
    assert (
        sum(each.played for each in board.players) == 2 * sum(p.wins for p in board.players) == 18
    )


async def test_a_rebuild_gives_exactly_the_live_rows_and_mends_any_damage(db, people):
    for sealed in Random(3).sample(season(people, 10), 10):
        await store_match(db, sealed)
        await catch_up(db)
    live = await projected_rows(db)
    assert len(live["history_seats"]) == len(live["ratings"]) == 20

    for damage in (
        "select",
        "truncate history_matches, history_seats, ratings",
        "update ratings set mu = 99, result = 'win'; update history_seats set kills = 9",
        "insert into ratings select 'gone', player_id, game, finished_at, result from ratings"
        " limit 1",
    ):
        await db.execute(damage)
        assert (await rebuild(db)).matches == 10
        assert await projected_rows(db) == live


async def test_a_rebuild_beside_two_workers_hides_no_match_from_readers(db, settings, people):
    matches = season(people, 14)
    for sealed in matches[6:]:
        await store_match(db, sealed)
    await catch_up(db)

    async def listed():
        page = await history.page_of(db, people[0].id, None, history.Filters(), 50)
        return {entry.id for entry in page.matches}

    async def finish(some):
        async with Database(settings) as worker:
            for sealed in some:
                await store_match(worker, sealed)
                await catch_up(worker)

    before = await listed()
    work = asyncio.gather(rebuild(db), finish(matches[:3]), finish(matches[3:6]))
    while not work.done():
        assert before <= await listed()
    await work
    await catch_up(db)
    raced = await projected_rows(db)
    await db.execute("truncate history_matches, history_seats, ratings")
    await rebuild(db)
    assert len(raced["history_matches"]) == 14
    assert await projected_rows(db) == raced


def with_unknown_event(sealed):
    return rechained(sealed, [{"type": "from_the_future"}, *bodies_of(sealed)])


def with_a_gap(sealed):
    return sealed._replace(entries=sealed.entries[:20] + sealed.entries[21:])


def with_a_name_that_postgres_refuses(sealed):
    first, *rest = bodies_of(sealed)
    return rechained(sealed, [first | {"name": "\0"}, *rest])


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (with_unknown_event, "event 1: this release cannot read"),
        (with_a_gap, "event 21: missing"),
        (with_a_name_that_postgres_refuses, "its rows cannot be stored"),
    ],
)
async def test_a_broken_match_is_reported_and_blocks_no_other(db, people, damage, cause):
    first, second, third = season(people, 3)
    for sealed in (first, damage(second), third):
        await store_match(db, sealed)
    outcome = await catch_up(db)
    assert (outcome.matches, list(outcome.broken)) == (2, ["m01"])
    assert outcome.broken["m01"].startswith(cause)
    assert await catch_up(db) == Outcome()
    live = await projected_rows(db)
    assert (await rebuild(db)).broken == outcome.broken
    assert await projected_rows(db) == live

    await overwrite(db, "m01", second)
    assert (await rebuild(db)).matches == 3
    assert await db.fetch_all("select * from projection_backlog") == []


async def test_a_match_is_projected_only_once_it_has_finished(db, people):
    await store_match(db, season(people, 1)[0], status="playing")
    assert (await catch_up(db)).matches == (await rebuild(db)).matches == 0
    await db.execute("update matches set status = 'finished'")
    assert (await catch_up(db)).matches == 1


async def test_bots_and_aborted_matches_are_unrated_and_conceding_is_a_loss(db, people):
    setup, seed, events = played = bot_game(seats=2)
    (winner,) = events[-1].winners
    aborted = (setup, seed, (*events[:-1], Finished((), "aborted")))
    await store_match(db, sealed_match(played, people[:1], id="bot"))
    await store_match(db, sealed_match(aborted, people[:2], id="aborted"))
    await store_match(db, sealed_match(played, people[:2], id="conceded", conceding=winner))
    await catch_up(db)
    rated = await db.fetch_all("select match_id, result, mu > 25 from ratings order by result")
    assert rated == [("conceded", "conceded", False), ("conceded", "win", True)]
