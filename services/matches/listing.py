"""Lists of unfinished matches. They show nobody's prompt but the caller's own."""

from typing import Final

from msgspec.structs import replace

from domain.games import game_named
from domain.match.clocks import extended
from domain.match.missing_pack import MissingPackView
from domain.match.origin import origin_of
from domain.match.times import iso
from infra import clubs, invitations, match_heads
from infra.clubs import Membership
from infra.match_heads import Listing
from infra.players import Player
from services.context import Context
from services.matches.shapes import ListedMatch, ListedMember, TableClub

MAX_LISTED: Final = 100


async def public_tables(
    context: Context, player: Player | None, game: str | None, status: str
) -> list[ListedMatch]:
    game_id = game_named(game).id if game else None
    listings = await match_heads.public(context.db, status, game_id, MAX_LISTED)
    return await _all_listed(context, listings, player)


async def my_matches(context: Context, player: Player) -> list[ListedMatch]:
    """Those that wait for the player come first, nearest deadline first; then the newest."""
    listings = await match_heads.joined_or_organised(context.db, player.id)
    matches = await _all_listed(context, listings, player)
    return sorted(matches, key=lambda each: (not each.waiting, not each.deadline, each.deadline))


async def invited_to(context: Context, player: Player) -> list[ListedMatch]:
    senders = await invitations.senders(context.db, player.id)
    listings = await match_heads.among(context.db, list(senders), MAX_LISTED) if senders else []
    matches = await _all_listed(context, listings, player)
    return [replace(match, invited_by=senders[match.id]) for match in matches]


async def club_tables(context: Context, player: Player, club_id: str) -> list[ListedMatch]:
    """For a member. The unfinished ones, newest first."""
    return await _all_listed(context, await match_heads.of_club(context.db, club_id), player)


async def pending(context: Context, player: Player) -> list[ListedMatch]:
    return [match for match in await my_matches(context, player) if match.waiting]


async def _all_listed(
    context: Context, listings: list[Listing], player: Player | None
) -> list[ListedMatch]:
    own: dict[str | None, Membership] = {}
    if player is not None and any(listing.header.terms.club for listing in listings):
        own = {club.id: club for club in await clubs.of_player(context.db, player.id)}
    return [_listed(context, each, player, own.get(each.header.terms.club)) for each in listings]


def _listed(
    context: Context, listing: Listing, player: Player | None, club: Membership | None
) -> ListedMatch:
    header, status, roster, all_waiting = listing
    terms = header.terms
    players = [member.player for member in roster.members]
    missing_pack = MissingPackView.of(header.setup, roster.missing_pack)
    own = (each for each in all_waiting if player and each.player == player.id)
    waiting = None if missing_pack else next(own, None)
    timer = waiting.timer if waiting else None
    return ListedMatch(
        id=header.id,
        game=header.setup.game,
        status=status,
        size=header.setup.seats,
        options=header.setup.options,
        public=header.public,
        created_at=header.created_at,
        members=[ListedMember(member.name, member.bot) for member in roster.members],
        clock_seconds=roster.clock.seconds,
        response_seconds=roster.clock.response_seconds,
        paused=roster.paused,
        missing_pack=missing_pack,
        you=players.index(player.id) + 1 if player and player.id in players else None,
        waiting=waiting is not None,
        deadline=iso(extended(timer, context.uptime.outages).deadline) if timer else None,
        name=terms.name,
        starts_at=None if terms.starts_at is None else iso(terms.starts_at),
        club=TableClub(club.id, club.name) if club else None,
        season=terms.season if club else None,
        rated=not terms.unrated and all(member.bot is None for member in roster.members),
        watchers=terms.watchers,
        vacation_days=terms.vacation_days,
        organising=player is not None and player.id == terms.organiser,
        fork=origin_of(header),
    )
