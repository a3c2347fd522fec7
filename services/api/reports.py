"""Reports to the operator."""

from typing import Final

from litestar import Router, post
from litestar.params import JSONBody

from services.api.auth import require_caller
from services.api.limits import AnyRequest, client_address
from services.api.state import context_of
from services.players import reports
from services.players.reports import Filed, NewReport


@post("/reports", summary="Report a player, a table or a message")
async def file_report(request: AnyRequest, data: JSONBody[NewReport]) -> Filed:
    """Only admins see it, with the caller's name and a copy of the message."""
    reporter, address = await require_caller(request), client_address(request)
    return await reports.file_report(context_of(request), reporter, address, data)


router: Final = Router("/api", route_handlers=[file_report], tags=["Players"])
