"""Inviting a substitute. Taking the seat is a join."""

from collections.abc import Callable
from functools import partial

from domain.kernel.cards import Seat
from domain.match import substitutes
from domain.match.match import Match
from infra import clubs
from infra.players import Player
from services import rates
from services.context import Context
from services.errors import Conflict
from services.matches.changing import change
from services.matches.shapes import SeatInvitation


async def organises(context: Context, match: Match, player: Player | None) -> bool:
    """Whether the player is an organiser of the club whose running match this is."""
    club = match.header.terms.club
    if club is None or player is None or match.room.status != "playing":
        return False
    return await clubs.standing(context.db, club, player.id) == "organiser"


async def invite(context: Context, player: Player, match_id: str, seat: Seat) -> SeatInvitation:
    match = await _as_offerer(context, player, match_id, seat, substitutes.offer)
    member = match.room.at(seat)
    offer = member.offer_by("owner" if member.player == player.id else "host")
    if offer is None:
        raise Conflict("seat_not_left", "the seat has just been taken")
    return SeatInvitation(substitutes.invite_for(match.seed, offer))


async def revoke(context: Context, player: Player, match_id: str, seat: Seat) -> None:
    await _as_offerer(context, player, match_id, seat, substitutes.withdraw)


async def _as_offerer(
    context: Context, player: Player, match_id: str, seat: Seat, action: Callable[..., None]
) -> Match:
    await context.limiter.take(rates.TABLE_ACTIONS, player.id)
    is_organiser = await organises(context, await context.matches.load(match_id), player)
    decide = partial(action, player=player.id, seat=seat, organises=is_organiser)
    return await change(context, match_id, decide)
