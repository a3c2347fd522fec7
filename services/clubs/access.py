"""Who may see and change a club. To a stranger it is just as if it did not exist."""

import hashlib
import secrets
import unicodedata
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Final

import msgspec

from domain.kernel.causes import because
from domain.kernel.errors import BadInput
from infra import clubs
from infra.clubs import Standing
from infra.database import Connection
from infra.players import Player, name_key
from services import rates
from services.context import Context
from services.errors import Forbidden, NotFound
from services.players.names import has_control_characters
from services.request_keys import check_key

MAX_TITLE_CHARS: Final = 32


def require_member(standing: Standing | None) -> None:
    if standing is None:
        raise NotFound("unknown_club", "you are in no such club")


def require_organiser(standing: Standing | None) -> None:
    require_member(standing)
    if standing != "organiser":
        raise Forbidden("not_organiser", "only an organiser of the club can do this")


async def admit_reader(context: Context, player: Player, club_id: str) -> None:
    await context.limiter.take(rates.CLUB_READS, player.id)
    require_member(await clubs.standing(context.db, club_id, player.id))


@asynccontextmanager
async def changing(
    context: Context, player: Player, club_id: str
) -> AsyncIterator[tuple[Connection, Standing | None]]:
    """A transaction in which the club's members, and so the caller's standing, hold still."""
    await context.limiter.take(rates.CLUB_CHANGES, player.id)
    async with context.db.transaction() as connection:
        await clubs.lock(connection, club_id)
        yield connection, await clubs.standing_in(connection, club_id, player.id)


def clean_title(typed: str) -> str:
    """A club's or a season's name, as it is kept."""
    title = " ".join(unicodedata.normalize("NFC", typed).split())
    if len(title) > MAX_TITLE_CHARS or has_control_characters(title) or not name_key(title):
        raise BadInput(because("bad_club_title", n=MAX_TITLE_CHARS))
    return title


def new_id(player: Player, key: str | None, *request: object) -> str:
    """A request that is sent again under its `Idempotency-Key` names the same thing."""
    if key is None:
        return secrets.token_hex(12)
    check_key(key)
    return hashlib.sha256(msgspec.json.encode([player.id, key, request])).hexdigest()[:24]
