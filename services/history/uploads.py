"""The replays that one player has uploaded, newest first."""

from datetime import datetime

from msgspec import Struct

from domain.replay.reader import Reading
from infra import imports
from infra.database import Database
from projections.cursors import cursor_after, place_of


class Upload(Struct, frozen=True):
    id: str
    uploaded_at: datetime
    game: str
    players: list[str]
    """Names in seat order, as the file gives them. They are nobody's on this server."""


class UploadPage(Struct, frozen=True):
    replays: list[Upload]
    next: str | None
    """The `cursor` of the next page; null on the last."""


async def uploads_of(db: Database, player_id: str, limit: int, cursor: str | None) -> UploadPage:
    rows = await imports.uploads_of(db, player_id, limit + 1, place_of(cursor) if cursor else None)
    replays = []
    for uploaded_at, import_id in rows[:limit]:
        line = Reading(await imports.read_opening(db, import_id)).first_line
        names = [player.name for player in line.players]
        replays.append(Upload(import_id, uploaded_at, line.game, names))
    return UploadPage(replays, cursor_after(*rows[limit - 1]) if len(rows) > limit else None)
