"""Moving a match on when no person does. Every job reloads first, so it is harmless twice."""

from typing import Final

from domain.match import upkeep
from domain.match.draft import Draft
from domain.match.head import head_of
from domain.match.match import Match
from domain.match.times import millis
from infra import event_store
from services.context import Context
from services.matches.changing import change

_RUNS_PER_JOB: Final = 10


async def advance(context: Context, match_id: str) -> Match:
    """Fires what is due, and plays the bots until a person is needed."""

    def attend(draft: Draft) -> None:
        upkeep.run_clocks(draft, context.uptime.up_until)
        upkeep.run_bots(draft)

    match = await change(context, match_id, attend, wake_bots=False)
    for run in range(1, _RUNS_PER_JOB + 1):
        if match.state.prompts_for("bot"):
            # After the last run, what is left goes to the back of the queue.
            match = await change(context, match_id, attend, wake_bots=run == _RUNS_PER_JOB)
    return match


async def attend_claimed(context: Context, match_id: str) -> None:
    """The sweep's claim has put off the match's due times, so they are set again in any case."""
    match = await advance(context, match_id)
    head = head_of(match.state, match.times[-1], context.uptime.outages)
    await event_store.reschedule(context.db, match_id, match.seq, head, millis(context.now()))
