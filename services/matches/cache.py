"""The matches that a process has in memory. One may lag behind Postgres, but is never ahead."""

import asyncio
import re
from collections import OrderedDict
from typing import Final
from weakref import WeakValueDictionary

from domain.match.match import Match
from domain.replay.reader import read_replay
from infra import event_store, imports
from infra.database import Database
from services.errors import NotFound

MAX_WEIGHT: Final = 250_000
"""In events, which is most of what a match holds."""
_WEIGHT_OF_A_MATCH: Final = 200
_ID: Final = re.compile(r"[0-9a-f]{1,64}")


class Held:
    """A match with the lock that this process's writers take turns on. Readers need none."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self.lock = asyncio.Lock()
        self.weight = 0


class MatchCache:
    def __init__(self, db: Database, max_weight: int = MAX_WEIGHT) -> None:
        self._db = db
        self._max_weight = max_weight
        self._recent: OrderedDict[str, Held] = OrderedDict()
        self._weight = 0
        # A match that a stream or a request still holds is found again after its eviction.
        self._in_use: WeakValueDictionary[str, Held] = WeakValueDictionary()
        self._reading: dict[str, asyncio.Task[Match]] = {}

    async def load(self, match_id: str) -> Match:
        """Up to date. Raises `NotFound`."""
        may_lag = match_id in self._in_use or match_id in self._reading
        held = await self.hold(match_id)
        if may_lag:
            await self.catch_up(held.match)
        return held.match

    async def hold(self, match_id: str) -> Held:
        """As this process last saw it. Raises `NotFound`."""
        held = self._in_use.get(match_id)
        if held is not None:
            self._touch(held)
            return held
        # After a restart a whole table reconnects at once, and one read serves them all.
        reading = self._reading.get(match_id)
        if reading is None or reading.done():
            reading = self._reading[match_id] = asyncio.create_task(self.read(match_id))
        try:
            return self.keep(await asyncio.shield(reading))
        finally:
            if self._reading.get(match_id) is reading:
                del self._reading[match_id]

    def keep(self, match: Match) -> Held:
        held = self._in_use.setdefault(match.id, Held(match))
        if held.match.seq < match.seq:
            held.match = match
        self._touch(held)
        return held

    async def read(self, match_id: str) -> Match:
        """From Postgres alone."""
        is_id = _ID.fullmatch(match_id) is not None
        stored = await event_store.read_match(self._db, match_id) if is_id else None
        if stored is None:
            file = await imports.read(self._db, match_id) if is_id else None
            if file is None:
                raise NotFound("unknown_match", "there is no such match")
            return await asyncio.to_thread(_imported, file, match_id)
        match = Match(stored.header, stored.seed)
        await self.catch_up(match)
        return match

    async def catch_up(self, match: Match) -> None:
        if not match.is_over:
            match.absorb(await event_store.read_entries(self._db, match.id, match.seq))

    def _touch(self, held: Held) -> None:
        match_id, weight = held.match.id, held.match.seq + _WEIGHT_OF_A_MATCH
        self._weight += weight - held.weight
        held.weight = weight
        self._recent[match_id] = held
        self._recent.move_to_end(match_id)
        while self._weight > self._max_weight:
            _, evicted = self._recent.popitem(last=False)
            self._weight -= evicted.weight
            evicted.weight = 0


def _imported(file: bytes, digest: str) -> Match:
    sealed = read_replay(file).sealed
    match = Match(sealed.header, sealed.seed)
    match.absorb(sealed.entries)
    match.mark_imported(digest)
    return match
