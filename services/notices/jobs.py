"""Delivers the outbox. It runs beside the games, which only ever insert rows."""

import asyncio
from datetime import datetime, timedelta
from functools import partial
from typing import Final

import structlog
from msgspec.structs import replace

from domain.games import game_named
from domain.kernel.texts import Text
from domain.match import clocks
from domain.match.head import reminder_due, waiting_in
from domain.match.match import Match
from domain.match.room import Room
from domain.match.times import SECOND, millis, moment
from infra import notice_channels, outbox
from infra.errors import Unavailable
from infra.notice_channels import Channel
from infra.outbox import Pending
from infra.uptime import OUTAGE_SECONDS
from services.background import attempt, stop
from services.context import Context
from services.notices.messages import Notice, Outcome, body_of, title_of
from services.notices.sending import PATIENCE_SECONDS, send
from services.notices.watching import watching_until

GRACE: Final = timedelta(seconds=5)
"""Time for a page to open, or for a standing order to answer, before anyone is disturbed."""
LAST_CALL: Final = timedelta(seconds=20)
"""This close to the deadline, a reminder goes even to a player who seems to be watching."""
SHORTEST_PAUSE: Final = timedelta(seconds=1)
FIRST_RETRY: Final = timedelta(seconds=30)
MAX_ATTEMPTS: Final = 10
LEASE: Final = timedelta(minutes=2)
POLL_SECONDS: Final = 1
_BATCH: Final = 32
_LOOKS: Final = 15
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
    await outbox.catch_up(context.db, context.now(), _BATCH, GRACE)
    while True:
        now = context.now()
        batch = await outbox.claim(context.db, now, now + LEASE, _BATCH, GRACE)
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
    if channel is None or pending.kind not in channel.kinds:
        await outbox.remove(context.db, pending)
    else:
        match = await context.matches.load(pending.match_id)
        tell = _tell_news if pending.prompt_id is None else _tell_of_move
        await tell(context, pending, channel, match)


async def _tell_news(context: Context, pending: Pending, channel: Channel, match: Match) -> None:
    """A start or an end. Acting does not show that a person saw it: a program may be playing."""
    activity = await context.presence.activity(match.id, channel.player_id)
    room, now = match.room, context.now()
    if (
        room.place_of(channel.player_id) is None
        or (pending.kind == "started" and room.status != "playing")
        or (activity.looked is not None and activity.looked >= pending.since)
    ):
        await outbox.remove(context.db, pending)
    elif now < (until := watching_until(activity._replace(acted=None), now)):
        await outbox.postpone(context.db, pending, until)
    else:
        await _send(context, pending, channel, match)


async def _tell_of_move(context: Context, pending: Pending, channel: Channel, match: Match) -> None:
    player, is_reminder = channel.player_id, pending.kind == "reminder"
    activity = await context.presence.activity(match.id, player)
    timers = {(each.player, each.prompt): each.timer for each in waiting_in(match.state)}
    timer = timers.get((player, pending.prompt_id or ""))
    # A deadline that the log has moved has a reminder of its own.
    if (player, pending.prompt_id) not in timers or (
        is_reminder and (timer is None or moment(timer.deadline) != pending.deadline)
    ):
        await outbox.remove(context.db, pending)
        return

    is_down = timer is not None and not await _hears_a_heartbeat(context)
    now, since, deadline = context.now(), pending.since, None
    held_until = watching_until(activity, now)
    if timer is not None:
        extended = clocks.extended(timer, context.uptime.outages).deadline
        deadline = moment(extended)
        if is_reminder:
            since = moment(reminder_due(match.state, player, extended))
            held_until = max(since, min(held_until, deadline - LAST_CALL))
        # An outage moves the deadline only once it is over. Until then no notice can name it.
        if deadline <= now or (is_reminder and is_down):
            # Slow tables are many, and in no hurry.
            pause = timedelta(milliseconds=timer.deadline - timer.since) / 50
            held_until = max(held_until, now + min(max(pause, SHORTEST_PAUSE), FIRST_RETRY))

    if now < held_until:
        await outbox.postpone(context.db, pending, held_until)
    elif await outbox.reserve(context.db, pending, player, since=since, now=now):
        await _send(context, pending, channel, match, None if is_down else deadline)
    else:
        await outbox.remove(context.db, pending)


async def _hears_a_heartbeat(context: Context) -> bool:
    """Waits for the next one, since the last may have been the start of an outage."""
    asked_at = millis(context.now())
    for _ in range(_LOOKS):
        silence = asked_at - context.uptime.up_until
        if not 0 < silence <= OUTAGE_SECONDS * SECOND:
            return silence <= 0
        await asyncio.sleep(OUTAGE_SECONDS / _LOOKS)
    return False


async def _send(
    context: Context,
    pending: Pending,
    channel: Channel,
    match: Match,
    deadline: datetime | None = None,
) -> None:
    kind, room, setup = pending.kind, match.room, match.header.setup
    seat = room.place_of(channel.player_id)
    body = body_of(
        channel.language,
        game=game_named(setup.game).title,
        seats=setup.seats,
        task=_task(match, pending.prompt_id),
        now=context.now(),
        deadline=deadline,
        outcome=_outcome(room, seat) if seat is not None and kind == "ended" else None,
    )
    url = f"{context.settings.public_url or channel.origin}/matches/{match.id}"
    title = title_of(kind, channel.language)
    notice = Notice(f"{channel.id}-{pending.id}", kind, title, body, url, match.id, deadline)
    if await send(context, channel, notice) is None:
        await outbox.remove(context.db, pending)
    else:
        await _retry_later(context, pending, deadline)


async def _retry_later(
    context: Context, pending: Pending, deadline: datetime | None = None
) -> None:
    failed, now = replace(pending, attempts=pending.attempts + 1), context.now()
    pause = FIRST_RETRY * 2**pending.attempts
    if deadline is not None:
        pause = min(pause, max((deadline - now) / 2, SHORTEST_PAUSE))
    if failed.attempts < MAX_ATTEMPTS:
        await outbox.postpone(context.db, failed, now + pause)
    else:
        log.warning("notice_given_up", match=pending.match_id, channel=pending.channel_id)
        await outbox.remove(context.db, pending)


def _task(match: Match, prompt_id: str | None) -> Text | None:
    """What is asked, if the game has words for it and spectators see the prompt's kind too."""
    for prompt in match.state.flow.prompts:
        if prompt.id == prompt_id and not prompt.secret:
            return match.game.catalog(match.header.setup).texts.get(f"notice.{prompt.kind}")
    return None


def _outcome(room: Room, seat: int) -> Outcome:
    if room.result == "victory":
        return "won" if seat in (room.winners or ()) else "lost"
    return "undecided"
