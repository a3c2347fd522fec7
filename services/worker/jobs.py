"""Moving a match on when no person does. Every step reloads first, so it is harmless twice."""

from domain.match import upkeep
from domain.match.clocks import PACK_WAIT, is_ahead
from domain.match.draft import Draft
from domain.match.head import head_of
from domain.match.match import Match
from domain.match.times import Millis, millis
from infra import event_store
from services.context import Context
from services.matches import attendance
from services.matches.changing import change


async def advance(context: Context, match_id: str) -> Match:
    """Fires what is due, and plays a run of the bots' decisions. That is one append, and a second
    if the last person turns out to be away: only then does it matter who has the table open."""

    async def attend(with_table_open: list[str] | None) -> Match:
        def decide(draft: Draft) -> None:
            upkeep.run_clocks(draft, context.uptime.up_until)
            upkeep.run_bots(draft, with_table_open)

        return await change(context, match_id, decide, by_worker=True)

    match = (await context.matches.hold(match_id)).match
    await context.matches.in_steps(upkeep.brief_bots(match))
    if not upkeep.depends_on_attendance(match.state):
        match = await attend(None)
    if upkeep.depends_on_attendance(match.state):
        match = await attend(await attendance.with_table_open(context, match_id))
    return match


async def paced_until(context: Context, match: Match) -> Millis | None:
    """When the bots go on, if they wait for someone on autopilot to see what they have done."""
    until = match.played_back_at() - upkeep.AUTOPILOT_LEAD if match.state.on_autopilot() else 0
    if until <= millis(context.now()):
        return None
    is_watched = upkeep.is_watched(match.state, await attendance.with_table_open(context, match.id))
    return until if is_watched else None


async def hand_back(context: Context, match: Match, bots_at: Millis | None = None) -> None:
    """A claim puts off the match's due times, and so does an append. This sets them again."""
    bots_at = bots_at or await paced_until(context, match)
    uptime, now = context.uptime, millis(context.now())
    # If the clock was set back meanwhile, that has made the match due at once.
    if not is_ahead(match.times[-1], now):
        head = head_of(match.state, match.times[-1], uptime.outages)
        if match.room.missing_pack is not None:
            head = head._replace(due_at=now + PACK_WAIT)
        await event_store.reschedule(context.db, match, head, bots_at or now, uptime.era)
