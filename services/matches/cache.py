"""The matches that a process has in memory. One may lag behind Postgres, but is never ahead."""

import asyncio
import re
import time
from collections import OrderedDict
from collections.abc import AsyncIterator, Iterable, Iterator
from functools import partial
from itertools import tee
from typing import Final
from weakref import WeakValueDictionary

from domain.kernel.cards import SPECTATOR
from domain.match.log import Entry
from domain.match.match import Match
from domain.replay.reader import Reading
from infra import deletions, event_store, imports
from infra.batches import Batches
from infra.database import Database
from services.errors import NotFound

MAX_BYTES: Final = 64 * 2**20
"""For unfinished matches. Those that are over, which anyone can upload, get a quarter as much."""
_BYTES_OF_A_MATCH: Final = 60_000
_BYTES_PER_LOGGED_BYTE: Final = 3
"""What an event takes once it is decoded and indexed."""
_PAGE: Final = 500
_STEP_BYTES: Final = 24_000
"""Of the log: a millisecond or two of folding."""
_ORDINARY_BYTES: Final = 2**20
_REST_SECONDS: Final = 0.005
_LONG: Final = 4000
"""Events, from which on a viewer's first look would hold up the process."""
_NAMES_SECONDS: Final = 3
"""For which an account that another process has deleted may still show its name."""
_ID: Final = re.compile(r"[0-9a-f]{1,64}")


class Held:
    """A match with the lock that this process's writers take turns on. Readers need none."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self.lock = asyncio.Lock()
        self.names_hold_until = 0.0


class _Shelf:
    """The latest match stays whatever it weighs, or each request for it would fold it again."""

    def __init__(self, max_bytes: int) -> None:
        self._free = max_bytes
        self._recent: OrderedDict[str, tuple[Held, int]] = OrderedDict()

    def put(self, held: Held) -> None:
        self.remove(held.match.id)
        weight = _BYTES_OF_A_MATCH + held.match.logged_bytes * _BYTES_PER_LOGGED_BYTE
        while self._recent and weight > self._free:
            self.remove(next(iter(self._recent)))
        self._recent[held.match.id] = (held, weight)
        self._free -= weight

    def remove(self, match_id: str) -> None:
        self._free += self._recent.pop(match_id, (None, 0))[1]


class MatchCache:
    def __init__(self, db: Database, max_bytes: int = MAX_BYTES) -> None:
        self._db = db
        self._news = Batches(partial(event_store.read_news, db))
        self._unfinished = _Shelf(max_bytes)
        self._over = _Shelf(max_bytes // 4)
        # A match that a stream or a request still holds is found again after its eviction.
        self._in_use: WeakValueDictionary[str, Held] = WeakValueDictionary()
        self._reading: dict[str, asyncio.Task[Match]] = {}
        self.lacking: set[str] = set()
        """The unfinished matches known to need a pack that this process lacks."""
        self._stepping = asyncio.Lock()
        self._resting = asyncio.Lock()

    async def load(self, match_id: str) -> Match:
        """Up to date. Raises `NotFound`."""
        may_lag = match_id in self._in_use or match_id in self._reading
        held = await self.hold(match_id)
        if may_lag:
            await self.catch_up(held.match)
        if (now := time.monotonic()) >= held.names_hold_until:
            await self._learn_deleted(held.match)
            held.names_hold_until = now + _NAMES_SECONDS
        return held.match

    def peek(self, match_id: str) -> Match | None:
        """As this process last saw it, if it has it in memory."""
        held = self._in_use.get(match_id)
        return None if held is None else held.match

    def recheck_deleted(self) -> None:
        for held in self._in_use.values():
            held.names_hold_until = 0

    async def _learn_deleted(self, match: Match) -> None:
        if match.people:
            gone = await deletions.among(self._db, set(match.people.values()))
            match.deleted |= {number for number, each in match.people.items() if each in gone}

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
            held.match, held.names_hold_until = match, 0
        self._touch(held)
        return held

    async def read(self, match_id: str) -> Match:
        """From Postgres alone."""
        is_id = _ID.fullmatch(match_id) is not None
        if is_id and (stored := await event_store.read_match(self._db, match_id)):
            match = Match(stored.header, stored.seed)
            await self._absorb(match, self._pages(match_id), can_wait=stored.status == "finished")
        elif is_id and (file := await imports.read(self._db, match_id)):
            reading = Reading(file)
            match = Match(reading.header, reading.seed)
            await self._absorb(match, _as_one_page(reading), can_wait=True)
            match.mark_imported(match_id)
        else:
            raise NotFound("unknown_match", "there is no such match")
        return match

    async def take_in(self, match: Match, entries: Iterable[Entry]) -> list[Entry]:
        """In short steps, for a match that nobody else has yet. Gives the entries back."""
        taken, kept = tee(entries)
        await self._absorb(match, _as_one_page(taken))
        return list(kept)

    async def catch_up(self, match: Match) -> None:
        if match.is_over:
            return
        if news := await self._news.add((match.id, match.seq)):
            await self._absorb(match, self._starting_with(news, match.id), is_shared=True)
        await self.in_steps(match.runner.prepare_script())
        if (held := self._in_use.get(match.id)) is not None:
            self._touch(held)

    async def in_steps(self, steps: Iterator[None]) -> None:
        """Lets the process's other work run between the steps."""
        for _ in steps:
            await self.pause()

    async def pause(self) -> None:
        """However many long tasks are under way, a turn of the event loop has one step of them."""
        async with self._stepping:
            await asyncio.sleep(0)

    async def _starting_with(
        self, news: list[Entry], match_id: str
    ) -> AsyncIterator[Iterable[Entry]]:
        yield news
        if len(news) == event_store.MAX_NEWS:
            async for page in self._pages(match_id, news[-1].seq):
                yield page

    async def _pages(self, match_id: str, after: int = 0) -> AsyncIterator[Iterable[Entry]]:
        while page := await event_store.read_entries(self._db, match_id, after, _PAGE):
            yield page
            if len(page) < _PAGE:
                return
            after = page[-1].seq

    async def _absorb(
        self,
        match: Match,
        pages: AsyncIterator[Iterable[Entry]],
        *,
        is_shared: bool = False,
        can_wait: bool = False,
    ) -> None:
        """Others may look at a shared match between two steps, so none ends inside an append."""
        step: list[Entry] = []
        size, long_at = 0, match.seq + _LONG
        async for page in pages:
            for entry in page:
                # The entries of one append have one time.
                if size > _STEP_BYTES and not (is_shared and entry.at == step[-1].at):
                    match.absorb(step)
                    step, size = [], 0
                    await self.pause()
                    if can_wait and match.logged_bytes > _ORDINARY_BYTES:
                        # Anyone may ask for these over and over, and no clock runs for them.
                        async with self._resting:
                            await asyncio.sleep(_REST_SECONDS)
                    if match.seq > long_at:
                        await self.in_steps(_index_feeds(match))
                step.append(entry)
                size += len(entry.body)
        match.absorb(step)

    def _touch(self, held: Held) -> None:
        if held.match.is_over:
            self._unfinished.remove(held.match.id)
            self.lacking.discard(held.match.id)
        elif held.match.lacking is not None:
            self.lacking.add(held.match.id)
        (self._over if held.match.is_over else self._unfinished).put(held)


async def _as_one_page(entries: Iterable[Entry]) -> AsyncIterator[Iterable[Entry]]:
    yield entries


def _index_feeds(match: Match) -> Iterator[None]:
    for viewer in {SPECTATOR, *(match.room.viewer(each.player) for each in match.room.members)}:
        match.feed(viewer).positions()
        yield
