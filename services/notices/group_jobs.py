"""Delivers a group's rows of the outbox.

What is sent, and when, follows from what a spectator sees and from the rest of those who are seen
to be awaited. So nobody's activity holds a line back: it may be the answer to a secret prompt.
"""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Final, NamedTuple

from domain.match import clocks
from domain.match.head import reminder_due
from domain.match.match import Match
from domain.match.public_waits import PublicWait, beginnings, public_waits
from domain.match.times import moment
from infra import group_channels, nudges, outbox, rest
from infra.group_channels import Call, CallKind
from infra.notice_channels import Channel, wants
from infra.outbox import Pending
from services import rates
from services.context import Context
from services.errors import TooMany
from services.notices.group_lines import Called, call_line, news_line
from services.notices.messages import Notice, link_to, notice_id
from services.notices.putting_off import FIRST_RETRY, retry_later
from services.notices.sending import send
from services.players.rest import wakes_at

SPACING: Final = timedelta(minutes=15)
"""Between one table's lines, unless time runs short or someone is nudged."""
_MOST_URGENT_FIRST: Final[tuple[CallKind, ...]] = ("reminder", "nudge", "waiting")


class _Owed(NamedTuple):
    call: Call
    due_at: datetime
    player: str
    called: Called


async def tell_group(context: Context, pending: Pending, channel: Channel) -> None:
    if pending.kind == "look" and await outbox.has_newer_look(context.db, pending):
        await outbox.remove(context.db, pending)
        return
    match = await context.matches.load(pending.match_id)
    if await group_channels.serving(context.db, match.id, match.room.terms.club) != channel.id:
        await outbox.remove(context.db, pending)
    elif pending.kind == "look":
        await _look(context, pending, channel, match)
    else:
        await _tell_news(context, pending, channel, match)


async def _tell_news(context: Context, pending: Pending, channel: Channel, match: Match) -> None:
    is_true = match.room.status == ("playing" if pending.kind == "started" else "finished")
    if is_true and pending.kind != "look" and wants(channel, pending.kind):
        line, identity = news_line(match, channel.language), notice_id(channel, match, pending.kind)
        link = link_to(match, channel, context.settings.public_url)
        notice = Notice(identity, pending.kind, *line, link, match.id)
        if not await _sent(context, pending, channel, notice):
            return
    if pending.kind == "ended":
        await group_channels.forget_table(context.db, match.id)
    await outbox.remove(context.db, pending)


async def _look(context: Context, pending: Pending, channel: Channel, match: Match) -> None:
    """Sends all that is due as one line, and comes back when more is."""
    made = await group_channels.calls_made(context.db, channel.id, match.id)
    nudged = await nudges.nudged_among(context.db, match.id, public_waits(match.state))
    now, spaced = context.now(), max(made.values()) + SPACING if made else None
    owed = [
        each._replace(due_at=max(each.due_at, spaced))
        if spaced and each.call.kind == "waiting"
        else each
        for wait in public_waits(match.state)
        for each in _calls_for(context, match, wait, is_nudged=wait.seat in nudged)
        if each.call not in made and wants(channel, each.call.kind)
    ]
    awake_at = {
        player: wakes_at(await rest.of_player(context.db, player), now)
        for player in {each.player for each in owed}
    }
    owed = [each._replace(due_at=max(each.due_at, awake_at[each.player])) for each in owed]

    if due := [each for each in owed if each.due_at <= now]:
        if any(each.called.deadline and each.called.deadline <= now for each in due):
            # The clock is about to answer, or an outage to give time back.
            await outbox.postpone(context.db, pending, now + FIRST_RETRY)
            return
        notice = _notice_of(context, channel, match, due)
        if not await _sent(context, pending, channel, notice):
            return
        # Whoever was named, for whatever reason, is known to be awaited.
        seats = {each.call.seat for each in due}
        due += [each for each in owed if each.call.seat in seats and each.call.kind == "waiting"]
        calls = {each.call for each in due}
        await group_channels.note_calls(context.db, channel.id, match.id, calls, now)
    if later := [each for each in owed if each not in due]:
        resting = [player for player, at in awake_at.items() if at > now]
        await outbox.postpone(context.db, pending, min(each.due_at for each in later), resting)
    else:
        await outbox.remove(context.db, pending)


def _calls_for(
    context: Context, match: Match, wait: PublicWait, *, is_nudged: bool
) -> Iterator[_Owed]:
    if wait.patience is None:
        return
    state, began = match.state, beginnings(match, wait.seat)
    timer = wait.timer and clocks.extended(wait.timer, context.uptime.outages)
    called = Called(state.room.at(wait.seat).name, moment(timer.deadline) if timer else None)

    def owed(kind: CallKind, occasion: str, due_at: int) -> _Owed:
        call = Call(wait.seat, kind, f"{wait.player} {occasion}")
        return _Owed(call, moment(due_at), wait.player, called)

    spell = f"{state.game.turn(state.table).count} {began.spell}"
    yield owed("waiting", spell, began.wait + wait.patience)
    if is_nudged:
        yield owed("nudge", spell, began.wait)
    if timer is not None:
        yield owed("reminder", str(began.wait), reminder_due(state, wait.player, timer.deadline))


def _notice_of(context: Context, channel: Channel, match: Match, due: list[_Owed]) -> Notice:
    kind = min((each.call.kind for each in due), key=_MOST_URGENT_FIRST.index)
    called = list({each.call.seat: each.called for each in due}.values())
    line = call_line(match, kind, called, channel.language, channel.timezone, context.now())
    deadline = min((each.deadline for each in called if each.deadline), default=None)
    identity = notice_id(channel, match, *(each.call for each in due))
    return Notice(
        identity,
        kind,
        *line,
        link_to(match, channel, context.settings.public_url),
        match.id,
        deadline,
    )


async def _sent(context: Context, pending: Pending, channel: Channel, notice: Notice) -> bool:
    """If not, the row has been put off."""
    try:
        await context.limiter.take(rates.GROUP_LINES, channel.id)
    except TooMany as refusal:
        pause = timedelta(seconds=refusal.retry_after)
        await outbox.postpone(context.db, pending, context.now() + max(pause, FIRST_RETRY))
        return False
    if await send(context, channel, notice) is None:
        return True
    await retry_later(context, pending, notice.deadline)
    return False
