"""What a person's account brings to a table at which they sit down."""

from datetime import datetime

from domain.match.lobby import Brought
from domain.match.resting import Wishes
from infra import rest
from infra.rest import PlayerRest
from services.context import Context
from services.players.zones import hours_in_utc


async def brought_by(context: Context, player_id: str, game_id: str) -> Brought:
    return Brought(wishes_of(await rest.of_player(context.db, player_id), context.now()))


def wishes_of(own: PlayerRest, now: datetime) -> Wishes:
    until = own.vacations[-1].until if own.vacations else 0
    return Wishes(hours_in_utc(own.timezone, own.quiet, now), until)
