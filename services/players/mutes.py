"""Muting: a player stops getting another's chat and invitations, at every table."""

from typing import Final

from msgspec import Struct

from infra import mutes, players
from infra.players import Player
from services import rates
from services.context import Context
from services.errors import Conflict, Invalid, NotFound

MAX_MUTES: Final = 500


class Mutes(Struct, frozen=True):
    names: list[str]


async def muted_by(context: Context, player: Player) -> Mutes:
    return Mutes(list((await mutes.of_player(context.db, player.id)).values()))


async def mute(context: Context, player: Player, name: str) -> None:
    other = await _named(context, player, name)
    if other.id == player.id:
        raise Invalid("own_name", "you cannot mute yourself")
    muted = await mutes.of_player(context.db, player.id)
    if other.id not in muted and len(muted) >= MAX_MUTES:
        raise Conflict("too_many_mutes", f"you have muted {MAX_MUTES} players: unmute one first")
    await mutes.add(context.db, player.id, other.id)


async def unmute(context: Context, player: Player, name: str) -> None:
    await mutes.remove(context.db, player.id, (await _named(context, player, name)).id)


async def _named(context: Context, caller: Player, name: str) -> Player:
    await context.limiter.take(rates.TABLE_ACTIONS, caller.id)
    if (other := await players.find_by_name(context.db, name)) is None:
        raise NotFound("unknown_player", "there is no player of that name")
    return other
