"""The Postgres connection pool. It fails fast while Postgres is away, and recovers by itself."""

import asyncio
import os
import select
import socket
import time
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any, Self

import psycopg
from psycopg.abc import QueryNoTemplate
from psycopg.rows import TupleRow
from psycopg_pool import AsyncConnectionPool, PoolTimeout

from domain.kernel.errors import BadInput
from infra.errors import Unavailable, first_line
from infra.settings import Settings

Connection = psycopg.AsyncConnection[TupleRow]
Params = Sequence[Any] | Mapping[str, Any] | None

# A caller waits in short turns, so that it can give up as soon as Postgres is known to be away.
_TURN_SECONDS = 0.25
_BUSY_SECONDS = 5.0
_STALL_SECONDS = 2.0
_BUSY = "the database is too busy"
_REFUSING = "the database is not accepting connections"
_CONNECTION_OPTIONS: dict[str, Any] = {
    "autocommit": True,
    "application_name": "shiguan",
    "client_encoding": "utf8",
    "connect_timeout": 3,
    # Notice within seconds a server that vanished without closing its sockets.
    "keepalives_idle": 10,
    "keepalives_interval": 2,
    "tcp_user_timeout": 10_000,
}


class Database:
    """Open it with `async with`. Every method raises `Unavailable` while Postgres is away.

    Connections are in autocommit: a single statement is its own transaction and one round trip.
    """

    def __init__(self, settings: Settings) -> None:
        self._url = settings.database_url
        self._refusing = False
        self._lent_at: dict[Connection, float] = {}
        # Callers queue here, which costs far less than waiting inside the pool.
        self._places = asyncio.Semaphore(settings.database_pool_size)
        self._pool: AsyncConnectionPool[Connection] = AsyncConnectionPool(
            settings.database_url,
            kwargs=_CONNECTION_OPTIONS,
            min_size=1,
            max_size=settings.database_pool_size,
            open=False,
            configure=self._note_accepted,
            # No back-off: the next caller makes the next attempt, so recovery is immediate.
            reconnect_timeout=0,
            reconnect_failed=self._note_refused,
        )

    async def __aenter__(self) -> Self:
        await self._pool.open()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._pool.close()

    @asynccontextmanager
    async def connection(self) -> AsyncIterator[Connection]:
        await self._queue()
        try:
            connection = await self._take()
            self._lent_at[connection] = time.monotonic()
            try:
                yield connection
            except psycopg.Error as error:
                if connection.closed:
                    raise Unavailable("the connection to the database was lost") from error
                raise
            finally:
                del self._lent_at[connection]
                await self._pool.putconn(connection)
        finally:
            self._places.release()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Connection]:
        async with self.connection() as connection, connection.transaction():
            yield connection

    async def execute(self, query: QueryNoTemplate, params: Params = None) -> int:
        """Run one statement and return the number of rows it touched."""
        async with self.connection() as connection:
            return (await connection.execute(query, params)).rowcount

    async def fetch_one(self, query: QueryNoTemplate, params: Params = None) -> TupleRow | None:
        async with self.connection() as connection:
            return await (await connection.execute(query, params)).fetchone()

    async def fetch_all(self, query: QueryNoTemplate, params: Params = None) -> list[TupleRow]:
        async with self.connection() as connection:
            return await (await connection.execute(query, params)).fetchall()

    async def cut_off_if_frozen(self) -> None:
        """Call it now and then: a frozen server keeps its sockets open, and callers would hang.

        A slow statement is left alone for as long as the server greets a new connection.
        """
        stalled_since = time.monotonic() - _STALL_SECONDS
        if all(at > stalled_since for at in self._lent_at.values()) or await _greets(self._url):
            return
        self._refusing = True
        for connection in self._lent_at:
            _cut(connection)
        await self._pool.drain()

    async def _queue(self) -> None:
        if not self._places.locked():
            await self._places.acquire()
            return
        try:
            async with asyncio.timeout(_BUSY_SECONDS):
                await self._places.acquire()
        except TimeoutError:
            raise Unavailable(_BUSY) from None
        if self._refusing:
            # Those ahead have just tried. If each waiter took a turn, the last would wait long.
            self._places.release()
            raise Unavailable(_REFUSING)

    async def _take(self) -> Connection:
        give_up_at = time.monotonic() + _BUSY_SECONDS
        while time.monotonic() < give_up_at:
            with suppress(PoolTimeout):
                connection = await self._pool.getconn(_TURN_SECONDS)
                if not _has_hung_up(connection):
                    return connection
                await connection.close()
                await self._pool.putconn(connection)
                continue
            if self._refusing:
                raise Unavailable(_REFUSING)
        raise Unavailable(_BUSY)

    async def _note_accepted(self, _: Connection) -> None:
        self._refusing = False

    async def _note_refused(self, _: object) -> None:
        self._refusing = True


def _has_hung_up(connection: Connection) -> bool:
    """An idle connection has something to read only if the server said goodbye: no round trip."""
    poller = select.poll()
    poller.register(connection.fileno(), select.POLLIN)
    return bool(poller.poll(0))


async def _greets(database_url: str) -> bool:
    """A refusal counts: a server with no connection to spare is still at work."""
    try:
        await (await psycopg.AsyncConnection.connect(database_url, **_CONNECTION_OPTIONS)).close()
    except psycopg.OperationalError as error:
        return not isinstance(error, psycopg.errors.ConnectionTimeout)
    return True


def _cut(connection: Connection) -> None:
    """Unlike closing the connection, this wakes the task that waits on it."""
    with (
        suppress(OSError, psycopg.OperationalError),
        socket.socket(fileno=os.dup(connection.fileno())) as twin,
    ):
        twin.shutdown(socket.SHUT_RDWR)


def connect(database_url: str) -> psycopg.Connection[TupleRow]:
    """One blocking connection, for commands and start-up."""
    try:
        return psycopg.connect(database_url, **_CONNECTION_OPTIONS)
    except psycopg.OperationalError as error:
        reason = first_line(error).removeprefix("connection failed: ")
        raise Unavailable(f"cannot reach the database: {reason}") from None
    except psycopg.ProgrammingError:
        # libpq's own message would quote the password.
        raise BadInput(
            "SHIGUAN_DATABASE_URL must be an address like postgresql://USER:PASSWORD@HOST:PORT/NAME"
        ) from None
