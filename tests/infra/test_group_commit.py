import asyncio
from functools import partial

import psycopg
import pytest
from msgspec.structs import replace

from domain.kernel.prompts import timeout_answer
from domain.match.draft import Draft
from domain.match.events import Joined
from domain.match.head import Notice
from domain.match.log import decode_header, seal
from domain.match.times import moment
from infra import event_store, notice_channels, players
from infra.batches import MAX_BATCH
from infra.database import Database
from infra.event_store import Append
from infra.group_commit import GroupCommit
from infra.notice_channels import Channel
from tests.support.tables import Table


class Store:
    """Copies of one table, each under an id of its own."""

    def __init__(self, db, creator):
        self.db, self.creator, self.table = db, creator, Table(3)
        self.append = GroupCommit(db).append

    async def matches(self, count):
        table, ids = self.table, [f"{number:x}" for number in range(count)]
        for match_id in ids:
            header = replace(decode_header(table.header), id=match_id)
            await event_store.create(
                self.db, header, table.seed, table.entries, table.head, [], creator=self.creator
            )
        return ids

    def answer(self, match_id, delay=0):
        """Answers at different times have different digests."""
        draft, prompt = Draft(self.table.rebuilt(), self.table.now + delay), self.table.prompts[0]
        draft.answer(prompt.seat, timeout_answer(prompt), "player")
        return Append(match_id, draft.seal(), self.table.head)

    async def appended(self, match_id):
        return await event_store.read_entries(self.db, match_id, len(self.table.entries))


@pytest.fixture
async def store(settings):
    async with Database(settings) as db:
        async with db.connection() as connection:
            creator = await players.insert(connection, "creator", None)
        yield Store(db, creator.id)


async def test_appends_at_once_share_commits_and_each_reaches_its_own_match(store):
    ids = await store.matches(MAX_BATCH + 2)
    appends = [store.answer(match_id, delay) for delay, match_id in enumerate(ids)]
    assert all(await asyncio.gather(*map(store.append, appends)))
    assert [await store.appended(match_id) for match_id in ids] == [a.entries for a in appends]
    query = "select count(distinct xmin::text) from events where seq > %s"
    assert await store.db.fetch_one(query, [len(store.table.entries)]) == (2,)


async def test_of_rivals_in_one_group_exactly_one_is_stored_with_its_notices(store):
    (match_id,) = await store.matches(1)
    async with store.db.connection() as connection:
        channel = Channel("c", store.creator, "url", None, "en", ["waiting"], "origin")
        await notice_channels.insert(connection, channel, moment(0))
    rivals = [
        store.answer(match_id, delay)._replace(
            notices=[Notice(store.creator, "waiting", 0, str(delay))]
        )
        for delay in range(4)
    ]
    won = await asyncio.gather(*map(store.append, rivals))
    assert sum(won) == 1
    assert await store.appended(match_id) == rivals[won.index(True)].entries
    assert await store.db.fetch_all("select prompt_id from outbox") == [(str(won.index(True)),)]


async def test_any_text_is_stored_byte_for_byte_together_or_alone(store):
    (match_id,) = await store.matches(1)
    text = "\"a\" 'b' \\ \\n \\u0000 \n\r\t\u2028 %s $1 {1,2} 阿青 👨\u200d👧 \U0010ffff"
    seq, expected = len(store.table.entries), []
    for append in (store.append, partial(event_store.append, store.db)):
        entries = seal(store.table.seed, seq + len(expected), b"", 0, [Joined(9, text)] * 2)
        assert await append(Append(match_id, entries, store.table.head))
        expected += entries
    assert await store.appended(match_id) == expected


async def test_a_locked_match_holds_up_no_other_and_is_stored_in_its_turn(store):
    locked, free = await store.matches(2)
    async with store.db.transaction() as connection:
        await connection.execute("select from matches where id = %s for update", [locked])
        waiting, passing = (
            asyncio.create_task(store.append(store.answer(each))) for each in (locked, free)
        )
        assert await passing
        assert not waiting.done()
    assert await waiting
    assert await store.appended(locked) == await store.appended(free) != []


async def test_an_append_that_cannot_be_stored_fails_alone(store):
    broken, sound = map(store.answer, await store.matches(2))
    broken.entries[0] = broken.entries[0]._replace(body=b"{")
    failure, is_stored = await asyncio.gather(
        store.append(broken), store.append(sound), return_exceptions=True
    )
    assert isinstance(failure, psycopg.DataError)
    assert is_stored is True
    assert await store.appended(broken.match_id) == []


async def test_a_cancelled_append_takes_no_other_with_it(store):
    first, second = (
        asyncio.create_task(store.append(store.answer(each))) for each in await store.matches(2)
    )
    await asyncio.sleep(0)
    first.cancel()
    assert await second


async def test_one_read_gives_each_caller_the_news_of_their_own_match(store):
    moved, still = await store.matches(2)
    append, old = store.answer(moved), store.table.entries
    assert await store.append(append)
    known = [(moved, len(old)), (still, len(old)), ("none", 0), (moved, len(old) - 1), (still, 0)]
    news = [append.entries, [], [], [old[-1], *append.entries], old]
    assert await event_store.read_news(store.db, known) == news
