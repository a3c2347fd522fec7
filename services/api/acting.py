"""What the routes share that do one thing at a table and reply with the view."""

from collections.abc import Callable

from litestar import Response

from domain.match.draft import Draft
from domain.match.views import View
from services.api.auth import require_caller
from services.api.limits import AnyRequest
from services.api.matches import as_json
from services.api.state import context_of
from services.matches import playing


async def act(
    request: AnyRequest, match_id: str, action: Callable[[Draft, str], None]
) -> Response[View]:
    caller = await require_caller(request)
    return as_json(await playing.act(context_of(request), caller, match_id, action))
