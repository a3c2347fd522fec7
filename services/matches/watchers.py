"""Keeping a table to those who may watch it. A finished match's record is open to all."""

from domain.match.log import decode_header
from domain.match.match import Match
from domain.match.watchers import Visitor, may_watch
from infra import clubs, event_store
from services.context import Context
from services.errors import Forbidden


async def is_restricted(context: Context, match_id: str) -> bool:
    """It folds no log, and asks Postgres only about a match that is not in memory."""
    if (match := context.matches.peek(match_id)) is not None:
        return match.header.terms.watchers != "anyone" and match.room.status != "finished"
    stored = await event_store.read_match(context.db, match_id)
    if stored is None or stored.status == "finished":
        return False
    return decode_header(stored.header).terms.watchers != "anyone"


async def require_watcher(
    context: Context, match_id: str, player_id: str | None, invite: str | None
) -> None:
    match = (await context.matches.hold(match_id)).match
    if match.room.status == "playing" and match.room.has_held(player_id):
        # That never lapses, so an answer costs no further query.
        return
    await context.matches.catch_up(match)
    if match.room.status != "finished" and not await admits(context, match, player_id, invite):
        raise Forbidden("not_a_watcher", "this table is not open to spectators such as you")


async def admits(
    context: Context, match: Match, player_id: str | None, invite: str | None = None
) -> bool:
    return may_watch(match, Visitor(player_id, invite)) or may_watch(
        match, await visitor_at(context, match, player_id, invite)
    )


async def visitor_at(
    context: Context, match: Match, player_id: str | None, invite: str | None
) -> Visitor:
    club = match.header.terms.club
    in_club = await clubs.standing(context.db, club, player_id) if club and player_id else None
    return Visitor(player_id, invite, in_club)
