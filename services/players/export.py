"""All that the server keeps of a player, as one file."""

import msgspec
from msgspec.structs import asdict

from infra import personal_data
from infra.database import Database
from projections.history import Filters
from services.history.queries import HistoryQuery, all_pages


async def data_file(db: Database, player_id: str, origin: str) -> bytes:
    """For the lane."""
    matches = [
        asdict(entry) | {"replay": f"{origin}/api/matches/{entry.id}/replay.jsonl"}
        async for page in all_pages(db, HistoryQuery(player_id, player_id, Filters()))
        for entry in page.matches
    ]
    stored = await personal_data.read(db, player_id, origin)
    data = {"server": origin, **stored, "matches": matches}
    return msgspec.json.format(msgspec.json.encode(data), indent=2)
