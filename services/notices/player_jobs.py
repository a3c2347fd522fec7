"""Delivers a player's own rows of the outbox: never in their rest, and only while still true."""

import asyncio
from datetime import datetime, timedelta
from typing import Final, NamedTuple

from domain.games import game_named
from domain.kernel.texts import Text
from domain.match import clocks
from domain.match.head import reminder_due, waiting_in
from domain.match.match import Match
from domain.match.room import Room
from domain.match.times import SECOND, millis, moment
from infra import outbox, rest
from infra.notice_channels import Channel, wants
from infra.outbox import Pending
from infra.rest import PlayerRest
from infra.uptime import OUTAGE_SECONDS
from services.context import Context
from services.notices.messages import (
    Notice,
    Outcome,
    SentKind,
    body_of,
    link_to,
    notice_id,
    title_of,
)
from services.notices.putting_off import FIRST_RETRY, SHORTEST_PAUSE, retry_later
from services.notices.sending import send
from services.notices.watching import watching_until
from services.players.rest import wakes_at

LAST_CALL: Final = timedelta(seconds=20)
"""This close to the deadline, a reminder goes even to a player who seems to be watching."""
_LOOKS: Final = 15


class _Errand(NamedTuple):
    pending: Pending
    kind: SentKind
    channel: Channel
    player: str
    rest: PlayerRest
    match: Match


async def tell_player(context: Context, pending: Pending, channel: Channel, player: str) -> None:
    if pending.kind == "look" or not wants(channel, pending.kind):
        await outbox.remove(context.db, pending)
        return
    match = await context.matches.load(pending.match_id)
    own_rest = await rest.of_player(context.db, player)
    tell = _tell_news if pending.prompt_id is None else _tell_of_move
    await tell(context, _Errand(pending, pending.kind, channel, player, own_rest, match))


async def _tell_news(context: Context, errand: _Errand) -> None:
    """A start or an end. Acting does not show that a person saw it: a program may be playing."""
    pending, player, match = errand.pending, errand.player, errand.match
    activity = await context.presence.activity(match.id, player)
    room, now = match.room, context.now()
    if (
        room.place_of(player) is None
        or (pending.kind == "started" and room.status != "playing")
        or (activity.looked is not None and activity.looked >= pending.since)
    ):
        await outbox.remove(context.db, pending)
    elif not await _is_held(context, errand, watching_until(activity._replace(acted=None), now)):
        await _send(context, errand)


async def _tell_of_move(context: Context, errand: _Errand) -> None:
    pending, player, match = errand.pending, errand.player, errand.match
    is_reminder = pending.kind == "reminder"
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

    if await _is_held(context, errand, held_until):
        return
    if await outbox.reserve(context.db, pending, player, since=since, now=now):
        await _send(context, errand, None if is_down else deadline)
    else:
        await outbox.remove(context.db, pending)


async def _is_held(context: Context, errand: _Errand, until: datetime) -> bool:
    """Puts it off until then, or until the player's rest ends, if either lies ahead."""
    now = context.now()
    if now < until:
        await outbox.postpone(context.db, errand.pending, until)
    elif now < (until := wakes_at(errand.rest, now)):
        await outbox.postpone(context.db, errand.pending, until, [errand.player])
    return now < until


async def _hears_a_heartbeat(context: Context) -> bool:
    """Waits for the next one, since the last may have been the start of an outage."""
    asked_at = millis(context.now())
    for _ in range(_LOOKS):
        silence = asked_at - context.uptime.up_until
        if not 0 < silence <= OUTAGE_SECONDS * SECOND:
            return silence <= 0
        await asyncio.sleep(OUTAGE_SECONDS / _LOOKS)
    return False


async def _send(context: Context, errand: _Errand, deadline: datetime | None = None) -> None:
    pending, kind, channel, player, own_rest, match = errand
    room, setup = match.room, match.header.setup
    seat = room.place_of(player)
    body = body_of(
        channel.language,
        game=game_named(setup.game).title,
        seats=setup.seats,
        task=_task(match, pending.prompt_id),
        now=context.now(),
        deadline=deadline,
        zone=own_rest.timezone or channel.timezone,
        outcome=_outcome(room, seat) if seat is not None and kind == "ended" else None,
    )
    url = link_to(match, channel, context.settings.public_url)
    title = title_of(kind, channel.language)
    identity = notice_id(channel, match, kind, pending.prompt_id, pending.deadline, pending.since)
    notice = Notice(identity, kind, title, body, url, match.id, deadline)
    if await send(context, channel, notice) is None:
        await outbox.remove(context.db, pending)
    else:
        await retry_later(context, pending, deadline)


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
