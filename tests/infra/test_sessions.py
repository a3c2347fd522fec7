import asyncio

from infra import players, sessions
from infra.database import Database


async def sign_up(db, sessions_opened):
    async with db.connection() as connection:
        player = await players.insert(connection, "阿青", None)
        return [await sessions.open_session(connection, player.id) for _ in range(sessions_opened)]


async def test_a_logout_in_another_process_is_noticed_soon(settings, clock):
    async with Database(settings) as db:
        (token,) = await sign_up(db, 1)
        cache = sessions.SessionCache(db, lambda: clock().timestamp())
        assert (await cache.account(token)).player.name == "阿青"
        await sessions.close_session(db, token)
        clock.advance(sessions.CACHE_SECONDS)
        assert await cache.account(token) is None


async def test_sessions_in_use_are_renewed_by_the_query_of_another(settings, clock):
    async with Database(settings) as db:
        used, idle, closed, forgotten, newcomer = await sign_up(db, 5)
        cache = sessions.SessionCache(db, lambda: clock().timestamp())
        for token in (used, idle, closed, forgotten):
            await cache.account(token)
        clock.advance(sessions.CACHE_SECONDS - 1)
        for token in (used, closed, forgotten):
            await cache.account(token)
        await sessions.close_session(db, closed)
        arriving = asyncio.create_task(cache.account(newcomer))
        await asyncio.sleep(0)
        cache.forget(forgotten)
        await arriving

        # From here on, only the cache can vouch for a token.
        await db.execute("delete from sessions")
        clock.advance(1)
        vouched = [x for x in (used, idle, closed, forgotten) if await cache.account(x)]
        assert vouched == [used]
        clock.advance(sessions.CACHE_SECONDS - 1)
        assert await cache.account(used) is None


async def test_the_oldest_session_makes_way(settings, monkeypatch):
    monkeypatch.setattr(sessions, "MAX_SESSIONS", 2)
    async with Database(settings) as db:
        cache = sessions.SessionCache(db)
        found = [await cache.account(token) is not None for token in await sign_up(db, 3)]
    assert found == [False, True, True]
