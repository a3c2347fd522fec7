"""Appends that come in one turn of the event loop share a statement and its commit."""

import asyncio
from typing import Final

import psycopg

from infra import event_store
from infra.database import Database
from infra.event_store import Append

MAX_GROUP: Final = 16


class GroupCommit:
    """No append waits for company: on an idle server each is a group of one."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._gathering: list[Append] = []
        self._storing: asyncio.Task[list[int]] | None = None

    async def append(self, one: Append) -> bool:
        """`event_store.append`, for one that keeps its match's status and roster."""
        if self._storing is None or len(self._gathering) == MAX_GROUP:
            self._gathering = []
            self._storing = asyncio.create_task(self._store(self._gathering))
        place = len(self._gathering)
        self._gathering.append(one)
        if place in await asyncio.shield(self._storing):
            return True
        # Alone, it waits for its match's other writer, and so learns for sure whether it has lost.
        return await event_store.append(self._db, one)

    async def _store(self, group: list[Append]) -> list[int]:
        if group is self._gathering:
            self._storing = None
        try:
            return await event_store.append_together(self._db, group)
        except (psycopg.DataError, psycopg.IntegrityError):
            # Nothing was stored. Each tries alone, and only the one at fault fails.
            return []
