"""Nudging someone whom a table is seen to wait for. The reply tells nothing about them."""

from domain.kernel.cards import Seat
from domain.match.match import Match
from domain.match.public_waits import public_waits
from infra import group_channels, nudges
from infra.group_channels import Owner
from infra.players import Player
from services import rates
from services.context import Context
from services.errors import Conflict, Forbidden
from services.notices.groups import is_in_charge


async def nudge(context: Context, player: Player, match_id: str, seat: Seat) -> None:
    await context.limiter.take(rates.NUDGES, player.id)
    match = await _own_table(context, player, match_id)
    wait = next((each for each in public_waits(match.state) if each.seat == seat), None)
    if wait is None or wait.player == player.id:
        raise Conflict("not_awaited", "the table is not seen to wait for another person there")
    seq, now = match.seq, context.now()
    async with context.db.transaction() as connection:
        if not await nudges.add(connection, match_id, seq, wait, now):
            raise Conflict("already_nudged", "that seat has had its nudge for this wait")
        if wait.patience is not None:
            await group_channels.queue_looks(connection, Owner(match=match_id), now)


async def nudged_seats(context: Context, player: Player, match_id: str) -> list[Seat]:
    await context.limiter.take(rates.TABLE_ACTIONS, player.id)
    match = await _own_table(context, player, match_id)
    return await nudges.nudged_among(context.db, match_id, public_waits(match.state))


async def _own_table(context: Context, player: Player, match_id: str) -> Match:
    match = await context.matches.load(match_id)
    if match.room.place_of(player.id) is None and not await is_in_charge(context, player, match):
        raise Forbidden("not_seated", "only a table's players and its organiser can nudge")
    return match
