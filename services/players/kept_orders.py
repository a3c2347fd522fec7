"""The standing orders that a player keeps from match to match."""

from msgspec import Struct

from domain.games import families, game_named
from domain.match import kept_orders
from domain.match.kept_orders import NOTHING_KEPT, KeptOrders, family_vocabulary
from domain.match.order_checks import vocabulary_of
from infra import kept_orders as stored
from infra.players import Player
from services import rates
from services.context import Context
from services.errors import Forbidden


class AllKeptOrders(Struct, frozen=True):
    orders: dict[str, KeptOrders]
    """By family of games."""


async def of(context: Context, player: Player) -> AllKeptOrders:
    """Without the names of packs that have gone, so that what is read can be saved again."""
    kept = await stored.of_player(context.db, player.id)
    return AllKeptOrders({x: kept[x].within(family_vocabulary(x)) for x in kept if x in families()})


async def save(context: Context, player: Player, game: str, orders: KeptOrders) -> AllKeptOrders:
    await context.limiter.take(rates.TABLE_ACTIONS, player.id)
    family = _family(game)
    kept_orders.check(family, orders)
    if orders == NOTHING_KEPT:
        await stored.remove(context.db, player.id, family)
    else:
        await stored.save(context.db, player.id, family, orders)
    return await of(context, player)


async def forget(context: Context, player: Player, game: str | None) -> None:
    await context.limiter.take(rates.TABLE_ACTIONS, player.id)
    await stored.remove(context.db, player.id, None if game is None else _family(game))


async def take_from(context: Context, player: Player, match_id: str) -> AllKeptOrders:
    match = await context.matches.load(match_id)
    seat = match.room.viewer(player.id)
    if not seat:
        raise Forbidden("not_seated", "you have no seat in this match")
    family, known = match.game.family, vocabulary_of(match.header.setup, lean=True)
    old = (await of(context, player)).orders.get(family, NOTHING_KEPT)
    taken = kept_orders.taken_from(match.room, seat, known, old)
    return await save(context, player, family, taken.within(family_vocabulary(family)))


def _family(game: str) -> str:
    return game if game in families() else game_named(game).family
