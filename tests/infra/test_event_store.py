import asyncio

import psycopg
import pytest

from domain.kernel.prompts import timeout_answer
from domain.match.draft import Draft
from domain.match.log import decode_header
from infra import event_store, match_heads, players
from infra.database import Database
from infra.event_store import Append, append
from tests.support.tables import Table


@pytest.fixture
async def db(settings):
    async with Database(settings) as db:
        yield db


@pytest.fixture
async def table(db):
    table = Table(3)
    async with db.connection() as connection:
        creator = await players.insert(connection, "creator", None)
    header = decode_header(table.header)
    await event_store.create(
        db, header, table.seed, table.entries, table.head, [], creator=creator.id
    )
    return table


async def test_entries_come_back_byte_for_byte(db, table):
    assert await event_store.read_entries(db, "ab") == table.entries
    assert await event_store.read_entries(db, "ab", after=3) == table.entries[3:]
    stored = await event_store.read_match(db, "ab")
    assert stored == (table.header, table.seed, "playing", len(table.entries))


async def test_of_racing_appends_exactly_one_is_stored(db, table):
    def attempt(number):
        draft = Draft(table.rebuilt(), table.now + number)
        prompt = table.prompts[0]
        draft.answer(prompt.seat, timeout_answer(prompt), "player")
        return draft.seal()

    rivals = [attempt(number) for number in range(8)]
    won = await asyncio.gather(*(append(db, Append("ab", r, table.head)) for r in rivals))
    assert sum(won) == 1
    assert await event_store.read_entries(db, "ab") == table.entries + rivals[won.index(True)]


@pytest.mark.parametrize(
    "statement",
    [
        "update events set at = 0",
        "delete from events",
        "truncate events",
        "update matches set seed = ''",
        "delete from matches",
        "truncate matches cascade",
    ],
)
async def test_the_database_refuses_to_change_the_record(db, table, statement):
    with pytest.raises(psycopg.errors.RestrictViolation):
        await db.execute(statement)
    assert await event_store.read_entries(db, "ab") == table.entries


async def test_a_match_is_listed_for_its_players_until_it_is_over(db, table):
    assert await match_heads.count_unfinished(db, "p2") == 1
    stored = len(table.entries)
    table.play_until(lambda _: False)
    assert await append(db, Append("ab", table.entries[stored:], table.head))
    assert await match_heads.unfinished_of(db, "p2") == []
