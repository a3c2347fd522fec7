"""What a person's account brings to a table at which they sit down."""

from domain.match import kept_orders
from domain.match.draft import Draft
from domain.match.resting import Wishes
from infra import rest
from infra.kept_orders import of_players
from services.context import Context
from services.players.zones import hours_in_utc


async def rest_of(context: Context, player_id: str) -> Wishes:
    own = await rest.of_player(context.db, player_id)
    until = own.vacations[-1].until if own.vacations else 0
    return Wishes(hours_in_utc(own.timezone, own.quiet, context.now()), until)


async def give_kept_orders(context: Context, draft: Draft) -> None:
    """They are read as the match starts, which may be days after its people sat down."""
    if players := list(kept_orders.newly_seated(draft).values()):
        kept_orders.give(draft, await of_players(context.db, players, draft.match.game.family))
