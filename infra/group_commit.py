"""Appends that come at about the same time share a statement and its commit."""

import psycopg

from infra import event_store
from infra.batches import Batches
from infra.database import Database
from infra.event_store import Append


class GroupCommit:
    """No append waits for company: on an idle server each is a group of one."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._groups = Batches(self._store)

    async def append(self, one: Append) -> bool:
        """`event_store.append`, for one that keeps its match's status and roster."""
        # Alone, it waits for its match's other writer, and so learns for sure whether it has lost.
        return await self._groups.add(one) or await event_store.append(self._db, one)

    async def _store(self, group: list[Append]) -> list[bool]:
        try:
            stored = await event_store.append_together(self._db, group)
        except (psycopg.DataError, psycopg.IntegrityError):
            # Nothing was stored. Each tries alone, and only the one at fault fails.
            stored = []
        return [place in stored for place in range(len(group))]
