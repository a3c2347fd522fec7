"""Whose match a worker moves next.

Deadlines, and tables at which a person waits, come first. Matches of bots alone get the time that
is left. Within each kind the owners take turns, so one owner's many tables delay only each other.
A bot that thinks does so between its match's turns, and holds no place meanwhile.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import timedelta
from functools import partial
from typing import Final, Self
from weakref import WeakValueDictionary

from domain.bots.thought import Thought
from domain.match.times import millis, moment
from domain.match.upkeep import thought_in
from infra import match_heads
from services.background import attempt, stop
from services.context import Context
from services.matches.cache import Held
from services.worker.jobs import advance, hand_back, paced_until

SWEEP_SECONDS: Final = 0.2
LEASE: Final = timedelta(seconds=5)
"""After this, a match that a dead or failing worker claimed is tried again."""
_BATCH: Final = 64
_AT_ONCE: Final = 8
_MOST_WAITING: Final = 2000
"""Past this the sweep leaves what is due to other workers."""
_UNATTENDED_RUNS: Final = 10
_UNATTENDED_SWEEP_SECONDS: Final = 1
_BREATH_SECONDS: Final = 0.002
"""Lets a job's several round trips to Redis pass between two unattended runs."""
_MOST_YIELD_SECONDS: Final = 0.25
_BOTS_ALONE: Final = "bots alone"
"""Their matches together think as much as one owner's."""


class Schedule:
    """Open it with `async with`. Whatever it has not done on closing, a sweep finds again."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._tasks: set[asyncio.Task[None]] = set()
        self._waiting: dict[str, bool] = {}
        """The matches whose turn has not begun, and whether each was claimed."""
        self._thinking: dict[Thought, Held] = {}
        self._thought_out: dict[str, Held] = {}
        """A thought is lost with its match, so that is held until the turn which plays it."""
        self._owners: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._places = asyncio.Semaphore(_AT_ONCE)
        self._idle = asyncio.Event()
        self._idle.set()
        self._last_owner = ""
        self._left_to_bots = asyncio.Event()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await stop(self._tasks)

    async def until_idle(self) -> None:
        await self._idle.wait()

    async def attend(self, match_id: str, owner: str = "", *, claimed: bool = False) -> None:
        """Gives the match a turn soon. It returns at once, so that no backlog forms in arq's
        queue, which is first come, first served."""
        if match_id not in self._waiting:
            self._begin(partial(self._take_turn, match_id, owner), match_id)
        self._waiting[match_id] = claimed or self._waiting.get(match_id, False)

    async def sweep(self) -> None:
        """Finds in Postgres what is due, so that a lost job or an emptied Redis loses nothing."""
        context = self._context
        await context.uptime.refresh()
        await self._renew_claims()
        while len(self._waiting) < _MOST_WAITING:
            now = context.now()
            due = await match_heads.claim_due(
                context.db,
                now=now,
                clocks_at=min(now, moment(context.uptime.up_until)),
                until=now + LEASE,
                era=context.uptime.era,
                limit=_BATCH,
            )
            for match_id, creator in due:
                await self.attend(match_id, creator, claimed=True)
            if len(due) < _BATCH:
                return

    async def keep_playing_unattended(self) -> None:
        while True:
            self._left_to_bots.clear()
            await attempt("unattended", self.play_unattended)
            with suppress(TimeoutError):
                async with asyncio.timeout(_UNATTENDED_SWEEP_SECONDS):
                    await self._left_to_bots.wait()

    async def play_unattended(self) -> None:
        """One match at a time, until none is due."""
        context = self._context
        while True:
            now, after = context.now(), self._last_owner
            found = await match_heads.claim_unattended(
                context.db, now=now, until=now + LEASE, era=context.uptime.era, after=after
            )
            self._last_owner = found.creator if found else ""
            if found:
                play = partial(self._play_in_spare_time, found.match_id)
                await attempt("advance", play, match=found.match_id)
            elif not after:
                return

    async def _take_turn(self, match_id: str, owner: str) -> None:
        context = self._context
        # Each owner has one match at most in the queue for a place, which makes it a round robin.
        async with self._owners.setdefault(owner, asyncio.Lock()), self._places:
            claimed = self._waiting.pop(match_id)
            held = self._thought_out.pop(match_id, None) or await context.matches.hold(match_id)
            match = await advance(context, match_id)
            needs_bot = bool(match.state.prompts_for("bot"))
            if not needs_bot or not match.room.is_attended or await paced_until(context, match):
                if needs_bot or claimed:
                    await hand_back(context, match)
                if needs_bot:
                    self._left_to_bots.set()
            elif (thought := thought_in(match)) is None:
                await self.attend(match_id, owner)
            else:
                if claimed:
                    # A person's deadline may fall while the bot thinks.
                    await hand_back(context, match, millis(context.now() + LEASE))
                if thought not in self._thinking:
                    self._thinking[thought] = held
                    self._begin(partial(self._think_and_attend, held, thought, owner), match_id)

    async def _think_and_attend(self, held: Held, thought: Thought, owner: str) -> None:
        await self._think(thought, owner)
        self._thought_out[held.match.id] = held
        await self.attend(held.match.id, owner)

    async def _think(self, thought: Thought, owner: str) -> None:
        try:
            await self._context.thinker.run(owner, thought.steps())
        finally:
            self._thinking.pop(thought, None)

    async def _renew_claims(self) -> None:
        """However long a thought waits for its owner's others, no other worker begins it too."""
        if self._thinking:
            context = self._context
            seqs = {each.match.id: each.match.seq for each in self._thinking.values()}
            now, era = context.now(), context.uptime.era
            await match_heads.renew_claims(
                context.db, seqs, lapsing_by=now + LEASE / 2, until=now + LEASE, era=era
            )

    async def _play_in_spare_time(self, match_id: str) -> None:
        held, has_thought = await self._context.matches.hold(match_id), False
        for _ in range(_UNATTENDED_RUNS):
            await asyncio.sleep(_BREATH_SECONDS)
            with suppress(TimeoutError):
                async with asyncio.timeout(_MOST_YIELD_SECONDS):
                    await self.until_idle()
            match = await advance(self._context, match_id)
            if not match.state.prompts_for("bot") or await paced_until(self._context, match):
                break
            # A thought may take as long as all the runs, so the next owner waits for one at most.
            if has_thought:
                break
            if (thought := thought_in(match)) is not None:
                has_thought, self._thinking[thought] = True, held
                await self._think(thought, _BOTS_ALONE)
        await hand_back(self._context, match)

    def _begin(self, work: Callable[[], Awaitable[None]], match_id: str) -> None:
        task = asyncio.create_task(attempt("advance", work, match=match_id))
        task.add_done_callback(self._forget)
        self._tasks.add(task)
        self._idle.clear()

    def _forget(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not self._tasks:
            self._idle.set()
