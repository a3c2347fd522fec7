"""The open event streams of one process. Each is a cursor into a cached match, and no more."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncGenerator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Final

from domain.kernel.cards import Viewer
from domain.match.match import Match
from domain.match.watchers import Visitor, may_watch
from infra import clubs, match_heads, sessions
from infra.database import Database
from infra.pubsub import UNSEATED, Changes
from services.background import attempt
from services.errors import TooMany
from services.matches.cache import Held, MatchCache

MAX_PER_PLAYER: Final = 30
MAX_PER_ADDRESS: Final = 100
"""For spectators who are not signed in."""
POLL_SECONDS: Final = 1
PING_SECONDS: Final = 10
CHECK_SECONDS: Final = 1
TRUST_SECONDS: Final = 2.5
"""How long a token's last check holds. Then its stream waits, until Postgres can be asked again."""
_CHUNK_EVENTS: Final = 200

_CHAT: Final = b"event: chat\ndata: {}\n\n"
_RESEATED: Final = b"event: reseated\ndata: {}\n\n"
_PING: Final = b"event: ping\ndata: {}\n\n"
_COMMENT: Final = b":\n\n"


@dataclass(eq=False, slots=True, kw_only=True)
class Reader:
    player: str | None
    token: str | None
    checked_at: float
    """A monotonic time at which the token was still good."""
    address: str
    after: int
    invite: str | None = None
    in_club: str | None = None
    """As in `Visitor`. It is checked along with the token."""
    viewer: Viewer | None = None
    """Whose events `after` counts. Until the start that is the same for everyone."""
    wants_chat: bool = False
    wants_ping: bool = False
    chat_due: bool = False
    ping_due: bool = True
    ended: bool = False
    woken: asyncio.Event = field(default_factory=asyncio.Event)

    def is_trusted(self) -> bool:
        return self.token is None or time.monotonic() - self.checked_at < TRUST_SECONDS

    def is_reseated(self, match: Match) -> bool:
        """Whether the player has given up a seat, or taken one over, since the stream began."""
        if match.room.status == "open":
            return False
        viewer = match.room.viewer(self.player)
        if self.viewer is None:
            self.viewer = viewer
        return viewer != self.viewer

    def end(self) -> None:
        self.ended = True
        self.woken.set()


@dataclass(eq=False, slots=True)
class _Audience:
    held: Held
    readers: set[Reader] = field(default_factory=set)
    wanted: int = 0
    """The highest `seq` that the match is known to have reached."""
    announced: int = 0
    fetching: asyncio.Task[None] | None = None
    chunks: dict[tuple[Viewer, int], tuple[bytes, int]] = field(default_factory=dict)
    """The latest news as already encoded, which all spectators share."""

    @property
    def club(self) -> str | None:
        """If being in it decides who may watch."""
        terms = self.held.match.header.terms
        return None if terms.watchers == "anyone" else terms.club

    def wake(self) -> None:
        self.announced = self.held.match.seq
        self.chunks.clear()
        for reader in self.readers:
            reader.woken.set()

    def next_chunk(self, reader: Reader) -> bytes:
        match = self.held.match
        viewer, after = match.room.viewer(reader.player), reader.after
        chunk, count = self.chunks.get((viewer, after), (b"", 0))
        if not count:
            page = match.feed(viewer).page(after, _CHUNK_EVENTS)
            count = len(page)
            chunk = b"".join(
                [b"id: %d\ndata: %b\n\n" % each for each in enumerate(page, after + 1)]
            )
            if count and len(self.chunks) < 16:
                self.chunks[viewer, after] = (chunk, count)
        reader.after += count
        return chunk


class Streams:
    def __init__(self, db: Database, cache: MatchCache, *, limited: bool) -> None:
        self._db = db
        self._cache = cache
        self._limited = limited
        self._audiences: dict[str, _Audience] = {}
        self._counts: Counter[str] = Counter()
        self._closed = False

    def __len__(self) -> int:
        return self._counts.total()

    @contextmanager
    def opened(self, held: Held, reader: Reader) -> Iterator[AsyncGenerator[bytes, None]]:
        """The stream's bytes, as server-sent events. Raises `TooMany`."""
        who, match_id = reader.player or reader.address, held.match.id
        most = MAX_PER_PLAYER if reader.player else MAX_PER_ADDRESS
        if self._limited and self._counts[who] >= most:
            raise TooMany("too_many_streams", f"at most {most} streams can be open at once", 5)
        audience = self._audiences.setdefault(match_id, _Audience(held))
        audience.readers.add(reader)
        self._counts[who] += 1
        try:
            yield self._follow(audience, reader)
        finally:
            self._counts[who] -= 1
            if not self._counts[who]:
                del self._counts[who]
            audience.readers.remove(reader)
            if not audience.readers:
                del self._audiences[match_id]

    def hear(self, changes: Changes) -> None:
        for match_id, seq in changes.logs.items():
            audience = self._audiences.get(match_id)
            if audience is None:
                continue
            if seq > audience.held.match.seq:
                audience.wanted = max(audience.wanted, seq)
                if audience.fetching is None or audience.fetching.done():
                    fetch = attempt("stream", partial(self._fetch, audience), match=match_id)
                    audience.fetching = asyncio.create_task(fetch)
            elif seq > audience.announced:
                audience.wake()
        private = changes.private_chats
        for match_id in (changes.chats | {each for each, _ in private}) & self._audiences.keys():
            audience = self._audiences[match_id]
            room = audience.held.match.room
            for reader in audience.readers:
                is_unseated = reader.player is not None and room.place_of(reader.player) is None
                addressed = (match_id, UNSEATED if is_unseated else reader.player)
                if match_id in changes.chats or addressed in private:
                    reader.chat_due = reader.wants_chat
                    reader.woken.set()

    async def poll(self) -> None:
        """Makes up for wake-ups that were lost, or that Redis was not there to carry."""
        if self._audiences:
            self.hear(Changes("", await match_heads.last_seqs(self._db, list(self._audiences))))

    async def end_revoked(self) -> set[str]:
        """Checks every stream's token in one query, and returns those that were revoked."""
        readers = [r for audience in self._audiences.values() for r in audience.readers if r.token]
        if not readers:
            return set()
        asked_at = time.monotonic()
        revoked = await sessions.revoked_among(self._db, {r.token for r in readers if r.token})
        await self._recheck_clubs()
        for reader in readers:
            if reader.token in revoked:
                reader.end()
                continue
            if not reader.is_trusted():
                reader.woken.set()
            reader.checked_at = asked_at
        return revoked

    def ping(self) -> None:
        """On the process's own beat: a timer that secret events reset would betray them."""
        for audience in self._audiences.values():
            for reader in audience.readers:
                reader.ping_due = True
                reader.woken.set()

    def close(self) -> None:
        """Ends every stream, which would otherwise hold up a shutdown."""
        self._closed = True
        for audience in self._audiences.values():
            audience.wake()

    async def _recheck_clubs(self) -> None:
        watching = [
            (reader, (club, reader.player))
            for audience in self._audiences.values()
            if (club := audience.club) is not None
            for reader in audience.readers
            if reader.player is not None
        ]
        pairs = {pair for _, pair in watching}
        standings = await clubs.standings_among(self._db, pairs) if pairs else {}
        for reader, pair in watching:
            if reader.in_club != standings.get(pair):
                reader.in_club = standings.get(pair)
                reader.woken.set()

    async def _fetch(self, audience: _Audience) -> None:
        while (seq := audience.held.match.seq) < audience.wanted:
            wanted = audience.wanted
            await self._cache.catch_up(audience.held.match)
            if (audience.held.match.seq, audience.wanted) == (seq, wanted):
                return
            audience.wake()

    async def _follow(self, audience: _Audience, reader: Reader) -> AsyncGenerator[bytes, None]:
        while not (self._closed or reader.ended):
            reader.woken.clear()
            match = audience.held.match
            if reader.is_reseated(match):
                yield _RESEATED
                return
            if not may_watch(match, Visitor(reader.player, reader.invite, reader.in_club)):
                if match.room.status != "finished":
                    return
                reader.wants_chat = reader.chat_due = False
            is_trusted, after = reader.is_trusted(), reader.after
            chunk = audience.next_chunk(reader) if is_trusted else b""
            if reader.chat_due:
                chunk, reader.chat_due = chunk + _CHAT, False
            if reader.ping_due:
                chunk, reader.ping_due = chunk + (_PING if reader.wants_ping else _COMMENT), False
            if chunk:
                yield chunk
                if reader.after - after == _CHUNK_EVENTS:
                    # Sending waits only for a slow reader, and a whole log may follow.
                    await self._cache.pause()
            elif is_trusted and match.is_over and not reader.wants_chat:
                return
            else:
                await reader.woken.wait()
