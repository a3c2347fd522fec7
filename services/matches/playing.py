"""Answering, acting at a table, and reading a match."""

import time
from collections.abc import Callable
from typing import Any, Final

from domain.kernel.errors import PromptClosed
from domain.kernel.prompts import Answer
from domain.match import actions, lobby, showing
from domain.match.draft import Draft
from domain.match.match import Match
from infra import metrics
from infra.players import Player
from services import rates
from services.context import Context
from services.errors import Forbidden
from services.matches.changing import change
from services.matches.receipts import change_under_key, signed

PAGE_SIZE: Final = 500


def view_for(
    context: Context, match: Match, player: Player | None, *, organises: bool = False
) -> dict[str, Any]:
    player_id = player.id if player else None
    return showing.view_of(match, player_id, context.uptime.outages, organises=organises)


async def answer(context: Context, player: Player, match_id: str, given: Answer) -> dict[str, Any]:
    """The view, with the answer's signed receipt."""
    began = time.perf_counter()
    await context.limiter.take(rates.ANSWERS, player.id)
    match = await change_under_key(
        context, match_id, lambda draft: actions.answer(draft, player.id, given)
    )
    context.presence.note("acted", match_id, player.id)
    receipt = match.receipt(match.room.viewer(player.id), given)
    if receipt is None:
        raise PromptClosed("the rules failed, and that prompt was withdrawn")
    metrics.ANSWER_SECONDS.observe(time.perf_counter() - began)
    return view_for(context, match, player) | await signed(context, match, receipt)


async def add_randomness(
    context: Context, player: Player, match_id: str, share: str
) -> dict[str, Any]:
    """The view, with the share's signed receipt."""
    await context.limiter.take(rates.TABLE_ACTIONS, player.id)
    match = await change_under_key(
        context, match_id, lambda draft: lobby.add_randomness(draft, player.id, share)
    )
    context.presence.note("acted", match_id, player.id)
    place = match.room.place_of(player.id)
    receipt = None if place is None else match.share_receipts.get(match.room.at(place).number)
    if receipt is None:
        raise Forbidden("not_seated", "you have left this table meanwhile")
    return view_for(context, match, player) | await signed(context, match, receipt)


async def act(
    context: Context, player: Player, match_id: str, action: Callable[[Draft, str], None]
) -> dict[str, Any]:
    """Runs one of `domain.match.lobby` or `domain.match.actions`, and gives the view after it."""
    await context.limiter.take(rates.TABLE_ACTIONS, player.id)
    match = await change(context, match_id, lambda draft: action(draft, player.id))
    context.presence.note("acted", match_id, player.id)
    return view_for(context, match, player)


async def events_after(
    context: Context, player: Player | None, match_id: str, after: int
) -> tuple[list[bytes], int | None]:
    """One page of JSON, and where the next begins."""
    match = await context.matches.load(match_id)
    feed = match.feed(match.room.viewer(player.id if player else None))
    return feed.page(after, PAGE_SIZE), after + PAGE_SIZE if after + PAGE_SIZE < feed.seq else None
