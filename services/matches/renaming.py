"""Carrying a player's new name to the tables at which they already sit."""

from functools import partial

from domain.match import actions
from infra import match_heads, players
from services.background import attempt
from services.context import Context
from services.matches.changing import change


async def rename_everywhere(context: Context, player_id: str, name: str) -> None:
    """The account has the name by now, so a table that cannot take it fails nothing else."""
    for table in await match_heads.unfinished_of(context.db, player_id):
        if any(each.player == player_id and each.name != name for each in table.roster.members):
            match_id = table.header.id
            await attempt(
                "rename", partial(rename_at, context, player_id, match_id), match=match_id
            )


async def rename_at(context: Context, player_id: str, match_id: str) -> None:
    """Reads the name afresh, since a cached session may still hold the one before."""
    name = await players.find_name(context.db, player_id)
    assert name is not None
    await change(context, match_id, partial(actions.rename, player=player_id, name=name))
    context.wakeups.chat(match_id)
