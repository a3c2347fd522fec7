"""Stuck matches. An admin may sit at one, so nothing here says whom it waits for, or since when."""

from datetime import datetime
from functools import partial
from typing import Final

from msgspec import Struct

from domain.match import actions
from domain.match.clocks import Outages
from infra import stuck_matches
from infra.database import Database
from infra.stuck_matches import Trouble
from services.admin.acting import Admin
from services.context import Context
from services.errors import Conflict, NotFound
from services.matches.changing import change

MAX_LISTED: Final = 100


class StuckMatch(Struct, frozen=True):
    id: str
    game: str
    created_at: datetime
    players: list[str]
    troubles: list[Trouble]
    """`overdue` is for a bot's move and a deadline alike: which it is may be secret."""
    pack: str | None
    """The one that is missing."""
    problem: str | None
    """Why a finished match could not be entered in the history."""


class StuckMatches(Struct, frozen=True):
    matches: list[StuckMatch]


async def list_stuck(db: Database, now: datetime, outages: Outages) -> StuckMatches:
    """For the lane, since it reads the end of every running log."""
    listed = []
    for each in await stuck_matches.find(db, now, outages, MAX_LISTED):
        names, pack = [member.name for member in each.roster.members], each.roster.missing_pack
        listed.append(
            StuckMatch(
                each.id, each.game, each.created_at, names, each.troubles, pack, each.problem
            )
        )
    return StuckMatches(listed)


async def wake(admin: Admin, match_id: str) -> None:
    async with admin.db.transaction() as connection:
        if not await stuck_matches.make_due(connection, match_id, admin.now()):
            raise NotFound("unknown_match", "there is no such match")
        await admin.log(connection, "wake_match", match=match_id)


async def end(context: Context, admin: Admin, match_id: str) -> None:
    """The page ends only a stuck match, so that it is no way out of a lost one."""
    if (await context.matches.load(match_id)).is_over:
        raise Conflict("match_over", "this match is over")
    if admin.id is not None:
        outages = context.uptime.outages
        if not await stuck_matches.find(admin.db, admin.now(), outages, 1, only=match_id):
            raise Conflict("not_stuck", "this match is not stuck: only the command line can end it")
    log = partial(admin.log, act="end_match", match=match_id)
    await change(context, match_id, actions.dissolve, along=log)
