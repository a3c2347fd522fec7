"""The one door to every route and page of a match."""

from typing import Annotated, Final, TypeAlias

from litestar.params import QueryParameter

from services.api.auth import optional_caller
from services.api.limits import AnyRequest
from services.api.state import context_of
from services.matches.watchers import is_restricted, require_watcher

Invite: TypeAlias = Annotated[
    str | None, QueryParameter(description="Shows a table that not everyone may watch.")
]

_GUARDED: Final = ("/api/matches/{", "/matches/{")
_JOIN: Final = "/api/matches/{match_id}/join"
"""It has the invitation in its body, and replies with a view only to whom it has seated."""


async def keep_out_strangers(request: AnyRequest) -> None:
    route = request.scope["path_template"]
    if not route.startswith(_GUARDED) or route == _JOIN:
        return
    context = context_of(request)
    match_id = request.path_params.get("match_id") or request.path_params["match"]
    if await is_restricted(context, match_id):
        caller, invite = await optional_caller(request), request.query_params.get("invite")
        await require_watcher(context, match_id, caller.id if caller else None, invite)
