"""Hints, which the strongest bot gives in the time that answers leave."""

from typing import Final

from domain.bots.kinds import best_kind
from domain.kernel.packs import MissingPack
from domain.match import actions, showing
from domain.match.errors import Refused
from domain.match.hints import advise
from infra.players import Player
from services import rates
from services.context import Context
from services.errors import Conflict, Forbidden, TooMany
from services.matches.changing import refusal_for
from services.matches.shapes import Hint

MOST_AT_ONCE: Final = 16
"""Of one address, on one process."""


async def hint(context: Context, player: Player, match_id: str, address: str) -> Hint:
    """Addresses take turns, and not players, since guests are free."""
    await context.limiter.take(rates.HEAVY_READS, player.id)
    cache = context.matches
    match = await cache.load(match_id)
    try:
        actions.seat_of(match.room, player.id)
    except Refused as refused:
        raise refusal_for(refused) from None
    if match.room.rated:
        raise Forbidden("rated", "there are no hints at a rated table")
    seat, kind = match.room.viewer(player.id), best_kind(match.game.id)
    if match.room.status == "playing":
        if match.lacking is not None:
            raise MissingPack(match.lacking)
        await cache.in_steps(match.runner.brief(match.room, [seat], kind))
    if context.settings.rate_limits and context.thinker.under_way(address) >= MOST_AT_ONCE:
        raise TooMany("rate_limited", "too many hints are under way for this address", 1)
    prompt = showing.own_prompt(match.state, seat)
    advice = await context.thinker.run(address, advise(match, prompt, kind)) if prompt else None
    if advice is None:
        raise Conflict("no_prompt", "this match is not waiting for you")
    # A follow-up has used up the script, and the answer is about to need it.
    await cache.in_steps(match.runner.prepare_script())
    return Hint(*advice)
