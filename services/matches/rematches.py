"""Gathering again after a match. The first to ask opens a table, and the others join it."""

from typing import Final

from domain.match import lobby
from domain.match.draft import Draft
from domain.match.match import Match
from domain.match.members import Member
from domain.match.seating import free_seats
from infra import match_heads
from infra.event_store import Rematch, RematchExists
from infra.match_heads import Listing
from infra.players import Player
from services.context import Context
from services.errors import Conflict, Forbidden
from services.matches.arriving import rest_of
from services.matches.forks import fork_again, seat_in
from services.matches.shapes import Invitation, Joining
from services.matches.tables import invitation_to, join_match, open_table
from services.matches.terms import terms_for_rematch

_NO_LONGER_JOINABLE: Final = ("table_closed", "already_started", "table_full", "seat_taken")


async def find_rematch(context: Context, player: Player, match_id: str) -> str | None:
    await _played_by(context, player, match_id)
    return _table_for(player, await match_heads.rematches_of(context.db, match_id))


async def rematch(
    context: Context, player: Player, match_id: str, *, sends_randomness: bool
) -> Invitation:
    """Looks again whenever the tables have changed between its look and its write."""
    old = await _played_by(context, player, match_id)
    place = old.room.place_of(player.id) or 0
    preset, fork = old.room.at(place).preset, old.header.fork
    partner = old.state.partner_at(place) if fork is None else None
    while True:
        tables = await match_heads.rematches_of(context.db, match_id)
        next_id = _table_for(player, tables)
        try:
            if next_id is None:
                opened = await _open_again(
                    context,
                    player,
                    old,
                    len(tables),
                    partner=partner,
                    preset=preset,
                    sends_randomness=sends_randomness,
                )
                return invitation_to(opened)
            table = await context.matches.load(next_id)
            invite, seat = lobby.invite_code(table.seed), seat_in(old, player)
            is_kept = fork is not None and seat in free_seats(table.room, table.header.setup.seats)
            joining = Joining(invite, preset, None, sends_randomness, seat if is_kept else None)
            await join_match(context, player, next_id, joining, partner.player if partner else None)
            return Invitation(next_id, invite)
        except RematchExists:
            continue
        except Conflict as conflict:
            if conflict.code not in _NO_LONGER_JOINABLE:
                raise


async def _played_by(context: Context, player: Player, match_id: str) -> Match:
    match = await context.matches.load(match_id)
    if match.room.place_of(player.id) is None:
        raise Forbidden("not_seated", "only those who played this match can have a rematch")
    if not match.is_over:
        raise Conflict("not_finished", "this match is not over yet")
    return match


def _table_for(player: Player, tables: list[Listing]) -> str | None:
    """The unfinished one that the player is at already, or else an open one with a free seat."""
    unfinished = [table for table in tables if table.status in ("open", "playing")]
    own = [t for t in unfinished if any(member.player == player.id for member in t.roster.members)]
    found = own or [table for table in unfinished if _has_room(table)]
    return found[0].header.id if found else None


def _has_room(table: Listing) -> bool:
    return table.status == "open" and len(table.roster.members) < table.header.setup.seats


async def _open_again(
    context: Context,
    player: Player,
    old: Match,
    number: int,
    *,
    partner: Member | None,
    preset: bool,
    sends_randomness: bool,
) -> Match:
    if (fork := old.header.fork) is not None:
        return await fork_again(
            context,
            player,
            old,
            fork,
            Rematch(old.id, number),
            preset=preset,
            sends_randomness=sends_randomness,
        )
    bots = [member for member in old.room.members if member.bot and not member.house]
    # The partner comes first, since the last bot may start the match.
    bots.sort(key=lambda bot: bot != partner)
    rest = await rest_of(context, player.id)

    def set_up(draft: Draft) -> None:
        lobby.set_up(
            draft,
            player.id,
            player.name,
            bots=0,
            kind=old.room.bot_kind,
            preset=preset,
            sends_randomness=sends_randomness,
            pairs_with=partner.player if partner else None,
            rest=rest,
        )
        for bot in bots:
            lobby.add_bots(draft, player.id, 1, bot.bot)
            if bot == partner:
                lobby.choose_partner(draft, player.id, draft.room.arrivals)

    return await open_table(
        context,
        player,
        old.header.setup,
        old.room.clock,
        set_up,
        hold=old.header.hold,
        terms=await terms_for_rematch(context, player, old.header.terms),
        rematch=Rematch(old.id, number),
    )
