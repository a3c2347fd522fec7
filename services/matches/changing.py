"""The one way in which a match changes: decide on what is cached, append, and retry if stale."""

import traceback
from collections.abc import Callable
from typing import Final

import psycopg
import structlog

from domain.games import place_in_pack
from domain.kernel.errors import BadInput, PromptClosed
from domain.kernel.events import Abandoned, Answered
from domain.kernel.packs import MissingPack
from domain.match.clocks import is_ahead
from domain.match.draft import Draft
from domain.match.errors import NotAllowed, Refused
from domain.match.events import PackMissed, PackReturned
from domain.match.head import Notice, head_of, notices_between, roster_of
from domain.match.log import Entry
from domain.match.match import Match
from domain.match.public_waits import GroupNotice, group_notices_between
from domain.match.times import millis
from infra import event_store, metrics
from infra.event_store import Along
from services.context import Context
from services.errors import Conflict, Forbidden, Unavailable
from services.matches.arriving import give_kept_orders

MAX_ATTEMPTS: Final = 40

log = structlog.get_logger()


async def change(
    context: Context,
    match_id: str,
    decide: Callable[[Draft], None],
    *,
    by_worker: bool = False,
    along: Along | None = None,
) -> Match:
    """With a current cache this is one round trip. A refusal writes nothing.

    `along` is written in the same transaction as the events.
    """
    cache, uptime = context.matches, context.uptime
    held = await cache.hold(match_id)
    async with held.lock:
        is_fresh = False
        for _ in range(MAX_ATTEMPTS):
            match = held.match
            now = millis(context.now())
            if match.times and is_ahead(match.times[-1], now):
                # The clock has jumped, and another process may have seen that first.
                await uptime.refresh()
                now = millis(context.now())
            era, draft = uptime.era, Draft(match, now, uptime.outages)
            entries = []
            if _decides(draft, decide, is_fresh=is_fresh):
                await give_kept_orders(context, draft)
                if match.seq != draft.seq:
                    # A reader caught the match up meanwhile.
                    continue
                entries = draft.seal()
            if entries:
                if await _append(context, draft, entries, era, along, wake_bots=not by_worker):
                    return match
            # A person who repeats themselves is told that it is done, so it must be durable.
            elif is_fresh and (by_worker or await event_store.confirm(context.db, match)):
                return match
            await cache.catch_up(match)
            if (entries or is_fresh) and match.seq == draft.seq:
                # The era is over, or the store is behind this cache, as after a restore.
                await uptime.refresh()
                held.match = await cache.read(match_id)
            is_fresh = True
    raise Unavailable("match_busy", "this match is changing too fast: try again", 1)


def _decides(draft: Draft, decide: Callable[[Draft], None], *, is_fresh: bool) -> bool:
    """Only a match that was just read can be sure of a refusal."""
    try:
        decide(draft)
    except (BadInput, MissingPack, PromptClosed, Refused) as refusal:
        if not is_fresh:
            return False
        if isinstance(refusal, Refused):
            raise refusal_for(refusal) from None
        raise
    return True


async def _append(
    context: Context,
    draft: Draft,
    entries: list[Entry],
    era: int,
    along: Along | None,
    *,
    wake_bots: bool,
) -> bool:
    head, before = head_of(draft.state, draft.now, draft.outages), draft.before.room
    append = event_store.Append(draft.match.id, entries, head, notices_of(draft), era)
    try:
        if along is not None:
            is_stored = await event_store.append_along(context.db, append, along)
        elif draft.room is before or (head.status, head.roster) == (
            before.status,
            roster_of(before),
        ):
            is_stored = await context.group_commit.append(append)
        else:
            is_stored = await event_store.append(context.db, append)
    except psycopg.Error:
        # Whatever the error is called, it is an outage if no other answer would fare better.
        await context.uptime.probe.require_writable()
        raise
    if is_stored:
        committed(context, draft, entries, wake_bots=wake_bots and head.needs_bot)
    return is_stored


def refusal_for(refused: Refused) -> Forbidden | Conflict:
    kind = Forbidden if isinstance(refused, NotAllowed) else Conflict
    return kind(refused.code, str(refused))


def notices_of(draft: Draft) -> list[Notice | GroupNotice]:
    step = draft.before, draft.state, draft.now
    return [*notices_between(*step), *group_notices_between(*step)]


def committed(context: Context, draft: Draft, entries: list[Entry], *, wake_bots: bool) -> None:
    draft.commit(entries)
    match_id = draft.match.id
    context.wakeups.appended(match_id, entries[-1].seq)
    if wake_bots:
        owner = draft.room.hosted_by or draft.room.terms.season or ""
        context.wakeups.enqueue("advance", match_id, owner)
    if draft.room.status == "finished":
        context.wakeups.enqueue("project_due")
        metrics.count_finished(draft.match.events[draft.match.header.inherited :])
    for event in draft.events:
        if type(event) is Answered:
            metrics.ANSWERS_BY[event.by].inc()
        elif type(event) is Abandoned:
            metrics.ABANDONED_RESOLUTIONS.inc()
        elif type(event) is PackMissed:
            log.warning("match_waits_for_pack", match=match_id, pack=event.pack)
        elif type(event) is PackReturned:
            log.info("match_has_its_packs_again", match=match_id)
    for fault in draft.faults:
        # Without the message, which may quote a hand.
        where = "".join(traceback.format_tb(fault.__traceback__))
        error, place = type(fault).__name__, place_in_pack(fault)
        log.error("rules_or_bot_failed", match=match_id, error=error, in_pack=place, where=where)
