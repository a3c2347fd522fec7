"""The standing orders that each player keeps for a family of games."""

from collections.abc import Sequence

import msgspec

from domain.match.kept_orders import KeptOrders
from infra.database import Database


async def of_player(db: Database, player_id: str) -> dict[str, KeptOrders]:
    """By family."""
    query = "select family, orders from kept_orders where player_id = %s order by family"
    return _decoded(await db.fetch_all(query, [player_id]))


async def of_players(db: Database, player_ids: Sequence[str], family: str) -> dict[str, KeptOrders]:
    """By player."""
    query = "select player_id, orders from kept_orders where player_id = any (%s) and family = %s"
    return _decoded(await db.fetch_all(query, [list(player_ids), family]))


async def save(db: Database, player_id: str, family: str, orders: KeptOrders) -> None:
    query = """insert into kept_orders select id, %s, %s::jsonb from players where id = %s
               for key share
               on conflict (player_id, family) do update set orders = excluded.orders"""
    await db.execute(query, [family, msgspec.json.encode(orders).decode(), player_id])


async def remove(db: Database, player_id: str, family: str | None) -> None:
    """None stands for every family."""
    query = "delete from kept_orders where player_id = %s and family = coalesce(%s, family)"
    await db.execute(query, [player_id, family])


def _decoded(rows: Sequence[Sequence[object]]) -> dict[str, KeptOrders]:
    return {str(key): msgspec.convert(orders, KeptOrders) for key, orders in rows}
