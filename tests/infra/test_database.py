import asyncio

import pytest

from infra import database
from infra.database import Database
from infra.errors import Unavailable
from infra.settings import Settings
from tests.support.waiting import PATIENCE_SECONDS, eventually


async def test_the_pool_refuses_while_postgres_is_away_and_then_recovers(own_postgres, monkeypatch):
    """Stops run in a thread: Postgres would wait for a blocked loop's half-made connection."""

    async def first_query(db):
        # On a busy machine one attempt to connect may outlast a turn.
        with monkeypatch.context() as patient:
            patient.setattr(database, "_TURN_SECONDS", PATIENCE_SECONDS)
            return await db.fetch_one("select n from kept")

    async with Database(Settings(database_url=own_postgres.url)) as db:
        await db.execute("create table kept as select 7 as n")
        for take_away in (own_postgres.stop, own_postgres.kill):
            await asyncio.to_thread(take_away)
            own_postgres.start()
            assert await first_query(db) == (7,)

        await asyncio.to_thread(own_postgres.stop)
        # Far more than could each take a turn at the pool before being called "too busy".
        crowd = [db.fetch_one("select n from kept") for _ in range(500)]
        refusals = await asyncio.gather(*crowd, return_exceptions=True)
        assert {(type(each), str(each)) for each in refusals} == {
            (Unavailable, "the database is not accepting connections")
        }
        own_postgres.start()
        assert await first_query(db) == (7,)
        assert set(await asyncio.gather(*(db.fetch_one("select 1") for _ in range(50)))) == {(1,)}


async def test_a_statement_is_cut_off_only_once_it_has_outlasted_its_patience(
    settings, monkeypatch
):
    monkeypatch.setattr(database, "_STALL_SECONDS", 0)

    async def wait_for_the_lock(db, patience):
        async with db.connection(patience) as connection:
            return await (await connection.execute("select 7 from heartbeat")).fetchone()

    async def is_waiting(db):
        return (
            await db.fetch_one("select from pg_stat_activity where wait_event = 'relation'") == ()
        )

    async with Database(settings) as db:
        async with db.transaction() as holder:
            await holder.execute("lock heartbeat")
            patient = asyncio.create_task(wait_for_the_lock(db, PATIENCE_SECONDS))
            await eventually(lambda: is_waiting(db))
            await db.cut_off_hung()
        assert await patient == (7,)

        async with db.transaction() as holder:
            await holder.execute("lock heartbeat")
            # An idle machine can come to the cut within a millisecond.
            hasty = asyncio.create_task(wait_for_the_lock(db, 1e-9))
            await eventually(lambda: is_waiting(db))
            await db.cut_off_hung()
            with pytest.raises(Unavailable):
                await hasty

            async def has_let_go():
                return not await is_waiting(db)

            await eventually(has_let_go, "Postgres to end the abandoned statement")
