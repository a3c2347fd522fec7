"""Delivers the outbox. It runs beside the games, which only ever insert rows."""

import asyncio
from datetime import datetime, timedelta
from functools import partial
from typing import Final

import structlog
from msgspec.structs import replace

from domain.games import game_named
from domain.match.room import Room
from domain.match.times import moment
from infra import notice_channels, outbox
from infra.errors import Unavailable
from infra.notice_channels import Channel
from infra.outbox import Pending
from services.background import attempt, stop
from services.context import Context
from services.matches.lookups import is_waiting, is_watching
from services.notices.messages import Notice, Outcome, body_of, title_of
from services.notices.sending import PATIENCE_SECONDS, send

GRACE: Final = timedelta(seconds=5)
"""Time for a page to open, or for a standing order to answer, before anyone is disturbed."""
LOOK_AGAIN: Final = timedelta(minutes=1)
FIRST_RETRY: Final = timedelta(seconds=30)
MAX_ATTEMPTS: Final = 10
LEASE: Final = timedelta(minutes=2)
POLL_SECONDS: Final = 1
_BATCH: Final = 32
_MAX_RUNS: Final = PATIENCE_SECONDS // POLL_SECONDS + 1

log = structlog.get_logger()


async def keep_delivering(context: Context) -> None:
    """Runs overlap, so that a receiver that hangs holds up no later notice."""
    runs: set[asyncio.Task[None]] = set()
    try:
        while True:
            runs = {run for run in runs if not run.done()}
            if len(runs) < _MAX_RUNS:
                runs.add(asyncio.create_task(attempt("deliver_due", partial(deliver_due, context))))
            await asyncio.sleep(POLL_SECONDS)
    finally:
        await stop(runs)


async def deliver_due(context: Context) -> None:
    """Any number of these may run at once."""
    while True:
        now = context.now()
        batch = await outbox.claim(context.db, now - GRACE, now + LEASE, _BATCH)
        await asyncio.gather(*(_settle(context, pending) for pending in batch))
        if len(batch) < _BATCH:
            return


async def _settle(context: Context, pending: Pending) -> None:
    try:
        await _deliver(context, pending)
    except Unavailable:
        log.warning("notice_interrupted", match=pending.match_id)
    except Exception:
        # One broken match must not hold up the notices of others.
        log.exception("notice_failed", match=pending.match_id)
        await _retry_later(context, pending)


async def _deliver(context: Context, pending: Pending) -> None:
    channel = await notice_channels.find(context.db, pending.channel_id)
    notice = await _notice_if_still_true(context, pending, channel) if channel else None
    if channel is None or notice is None:
        await outbox.remove(context.db, pending)
    elif await is_watching(context, pending.match_id, channel.player_id):
        if pending.prompt_id is None:
            await outbox.remove(context.db, pending)
        else:
            # They may yet leave the table without answering.
            await outbox.postpone(context.db, pending, context.now() + LOOK_AGAIN)
    elif await send(context, channel, notice) is None:
        await outbox.remove(context.db, pending)
    else:
        await _retry_later(context, pending)


async def _retry_later(context: Context, pending: Pending) -> None:
    failed = replace(pending, attempts=pending.attempts + 1)
    if failed.attempts < MAX_ATTEMPTS:
        await outbox.postpone(context.db, failed, context.now() + FIRST_RETRY * 2**pending.attempts)
    else:
        log.warning("notice_given_up", match=pending.match_id, channel=pending.channel_id)
        await outbox.remove(context.db, pending)


async def _notice_if_still_true(
    context: Context, pending: Pending, channel: Channel
) -> Notice | None:
    kind, match_id = pending.kind, pending.match_id
    if kind not in channel.kinds or (
        pending.prompt_id is not None
        and not await is_waiting(context, match_id, channel.player_id, pending.prompt_id)
    ):
        return None
    match = await context.matches.load(match_id)
    room, setup, now = match.room, match.header.setup, context.now()
    seat = room.place_of(channel.player_id)
    if seat is None or (kind == "started" and room.status != "playing"):
        return None
    deadline = _deadline(room, seat) if pending.prompt_id is not None else None
    # A deadline that has moved has a reminder of its own.
    if (kind == "reminder" and deadline != pending.deadline) or (deadline and deadline <= now):
        return None
    body = body_of(
        channel.language,
        game=game_named(setup.game).title,
        seats=setup.seats,
        now=now,
        deadline=deadline,
        outcome=_outcome(room, seat) if kind == "ended" else None,
    )
    url = f"{context.settings.public_url or channel.origin}/matches/{match_id}"
    title = title_of(kind, channel.language)
    return Notice(f"{channel.id}-{pending.id}", kind, title, body, url, match_id, deadline)


def _deadline(room: Room, seat: int) -> datetime | None:
    timer = room.at(seat).timer
    return None if timer is None else moment(timer.deadline)


def _outcome(room: Room, seat: int) -> Outcome:
    if room.result == "victory":
        return "won" if seat in (room.winners or ()) else "lost"
    return "undecided"
