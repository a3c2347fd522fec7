"""The terms that a table's maker asks for, checked."""

import unicodedata
from datetime import datetime, timedelta
from typing import Final

from domain.kernel.causes import because
from domain.kernel.errors import BadInput
from domain.match.header import Terms, checked_vacation_days
from domain.match.times import millis
from infra import clubs, players
from infra.players import Player
from services.context import Context
from services.errors import NotFound
from services.matches.shapes import NewMatch
from services.players.names import has_control_characters

MAX_NAME_CHARS: Final = 60
MAX_INVITED: Final = 30
FURTHEST_START: Final = timedelta(days=60)


async def terms_for(context: Context, maker: Player, wanted: NewMatch) -> Terms:
    if wanted.club is not None and await clubs.standing(context.db, wanted.club, maker.id) is None:
        raise NotFound("unknown_club", "you are in no such club")
    watchers = wanted.watchers or ("anyone" if wanted.club is None else "club")
    if watchers == "club" and wanted.club is None:
        raise BadInput(because("watchers_need_club"))
    if wanted.public and (watchers != "anyone" or wanted.club is not None):
        raise BadInput(because("public_table_is_open"))
    return Terms(
        name=_clean_name(wanted.name or ""),
        starts_at=_checked_start(wanted.starts_at, context.now()) if wanted.starts_at else None,
        organiser=None if wanted.sit else maker.id,
        club=wanted.club,
        invited=await _ids_of(context, wanted.invited, but=maker.id),
        unrated=not wanted.rated,
        watchers=watchers,
        vacation_days=checked_vacation_days(wanted.vacation_days),
    )


async def terms_for_rematch(context: Context, maker: Player, old: Terms) -> Terms:
    """The occasion is over, so its name, time, season and guests do not carry over."""
    is_member = old.club is not None and await clubs.standing(context.db, old.club, maker.id)
    return Terms(
        club=old.club if is_member else None,
        unrated=old.unrated,
        watchers="players" if old.watchers == "club" and not is_member else old.watchers,
        vacation_days=old.vacation_days,
    )


def _clean_name(typed: str) -> str | None:
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    if len(name) > MAX_NAME_CHARS or has_control_characters(name):
        raise BadInput(because("bad_table_name", n=MAX_NAME_CHARS))
    return name or None


def _checked_start(starts_at: datetime, now: datetime) -> int:
    if not now < starts_at <= now + FURTHEST_START:
        raise BadInput(because("start_out_of_range", n=FURTHEST_START.days))
    return millis(starts_at)


async def _ids_of(context: Context, names: tuple[str, ...], *, but: str) -> tuple[str, ...]:
    if len(names) > MAX_INVITED:
        raise BadInput(because("too_many_invited", n=MAX_INVITED))
    ids = []
    for name in names:
        player = await players.find_by_name(context.db, name)
        if player is None:
            raise BadInput(because("invited_unknown", given=name))
        ids.append(player.id)
    return tuple(each for each in dict.fromkeys(ids) if each != but)
