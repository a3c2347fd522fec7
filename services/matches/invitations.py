"""Who is invited to a table, and what they have said to it."""

from typing import Literal

from msgspec import Struct

from domain.match.watchers import may_join
from infra import clubs, invitations, players
from infra.players import Player
from services import rates
from services.context import Context
from services.matches.shapes import TableClub
from services.matches.watchers import visitor_at


class Invited(Struct, frozen=True):
    name: str
    answer: Literal["seated", "declined"] | None
    you: bool


class GuestList(Struct, frozen=True):
    may_join: bool
    """The table is open, and the caller has what it asks for. It may still be full."""
    organiser: str | None
    club: TableClub | None
    """For its members."""
    invited: list[Invited]


async def guest_list(
    context: Context, match_id: str, caller: Player | None, invite: str | None
) -> GuestList:
    match, caller_id = await context.matches.load(match_id), caller.id if caller else None
    room, terms = match.room, match.header.terms
    visitor = await visitor_at(context, match, caller_id, invite)
    own = await clubs.of_player(context.db, caller_id) if caller_id and visitor.in_club else []
    club = next((TableClub(each.id, each.name) for each in own if each.id == terms.club), None)
    is_welcome = may_join(match, visitor) and caller_id not in room.removed
    if room.status != "open" or not (is_welcome or room.has_held(caller_id)):
        return GuestList(False, None, club, [])
    invited = [
        Invited(
            name,
            "seated" if room.has_held(player_id) else "declined" if declined else None,
            you=player_id == caller_id,
        )
        for player_id, name, declined in await invitations.invitees(
            context.db, match.id, list(terms.invited)
        )
    ]
    organiser = await players.find_name(context.db, terms.organiser) if terms.organiser else None
    return GuestList(is_welcome, organiser, club, invited)


async def decline(context: Context, player: Player, match_id: str) -> None:
    await context.limiter.take(rates.TABLE_ACTIONS, player.id)
    await invitations.decline(context.db, match_id, player.id)
