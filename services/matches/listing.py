"""Lists of unfinished matches. They show nobody's prompt but the caller's own."""

from typing import Final

from domain.games import game_named
from domain.match.clocks import extended
from domain.match.missing_pack import MissingPackView
from domain.match.times import iso
from infra import match_heads
from infra.match_heads import Listing
from infra.players import Player
from services.context import Context
from services.matches.shapes import ListedMatch, ListedMember

MAX_OPEN_TABLES: Final = 100


async def open_tables(
    context: Context, player: Player | None, game: str | None
) -> list[ListedMatch]:
    game_id = game_named(game).id if game else None
    listings = await match_heads.open_public(context.db, game_id, MAX_OPEN_TABLES)
    return [_listed(context, listing, player) for listing in listings]


async def my_matches(context: Context, player: Player) -> list[ListedMatch]:
    """Those that wait for the player come first, nearest deadline first; then the newest."""
    listings = await match_heads.unfinished_of(context.db, player.id)
    matches = [_listed(context, listing, player) for listing in listings]
    return sorted(matches, key=lambda each: (not each.waiting, not each.deadline, each.deadline))


async def club_tables(context: Context, player: Player, club_id: str) -> list[ListedMatch]:
    """For a member. The unfinished ones, newest first."""
    listings = await match_heads.of_club(context.db, club_id)
    return [_listed(context, listing, player) for listing in listings]


async def pending(context: Context, player: Player) -> list[ListedMatch]:
    return [match for match in await my_matches(context, player) if match.waiting]


def _listed(context: Context, listing: Listing, player: Player | None) -> ListedMatch:
    header, status, roster, all_waiting = listing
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
    )
