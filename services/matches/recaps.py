"""What happened since a player's last move. It folds the whole log, so it runs in the lane."""

from msgspec import Struct

from domain.match.recap import Recap, recap_for
from infra.database import Database
from services.errors import Conflict, Forbidden
from services.matches.cache import MatchCache


class RecapCounts(Struct, frozen=True):
    after: int
    events: int
    turns: int


async def recap(db: Database, match_id: str, player_id: str) -> Recap:
    match = await MatchCache(db).load(match_id)
    if match.room.place_of(player_id) is None:
        raise Forbidden("not_seated", "you are not at this table")
    if match.room.status in ("open", "cancelled"):
        raise Conflict("not_started", "this match has not started")
    return recap_for(match, player_id)


async def counts(db: Database, match_id: str, player_id: str) -> RecapCounts:
    whole = await recap(db, match_id, player_id)
    return RecapCounts(whole.after, whole.events, whole.turns)
