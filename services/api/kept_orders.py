"""Standing orders that are kept from match to match."""

from typing import Annotated, Final

from litestar import Router, delete, get, post, put
from litestar.params import FromPath, JSONBody, QueryParameter

from domain.match.kept_orders import KeptOrders
from services.api.auth import require_caller
from services.api.limits import AnyRequest
from services.api.state import context_of
from services.players import kept_orders
from services.players.kept_orders import AllKeptOrders

_GAME: Final = QueryParameter(description="A game, or its family.", max_length=60)


@get("/me/orders", summary="Get the standing orders that I keep")
async def list_kept_orders(request: AnyRequest) -> AllKeptOrders:
    return await kept_orders.of(context_of(request), await require_caller(request))


@put("/me/orders", summary="Keep standing orders for my next matches")
async def set_kept_orders(
    request: AnyRequest, data: JSONBody[KeptOrders], game: Annotated[str, _GAME] = ""
) -> AllKeptOrders:
    """They serve every game of the family of `game`, which must be given. The caller's seat gets
    them as a match starts."""
    return await kept_orders.save(context_of(request), await require_caller(request), game, data)


@delete("/me/orders", summary="Forget the standing orders that I keep")
async def forget_kept_orders(
    request: AnyRequest, game: Annotated[str | None, _GAME] = None
) -> None:
    """Without `game`, those of every family. Running matches keep theirs."""
    await kept_orders.forget(context_of(request), await require_caller(request), game)


@post("/matches/{match_id:str}/orders/keep", summary="Keep this seat's orders", status_code=200)
async def keep_orders(request: AnyRequest, match_id: FromPath[str]) -> AllKeptOrders:
    """For the caller's next matches, without the plan and rules that lapse or name other seats."""
    return await kept_orders.take_from(context_of(request), await require_caller(request), match_id)


router: Final = Router(
    "/api",
    route_handlers=[list_kept_orders, set_kept_orders, forget_kept_orders, keep_orders],
    tags=["Slow play"],
)
