"""Downloading one's data, and deleting one's account."""

from typing import Any

from litestar import Response, delete, get
from litestar.params import JSONBody
from msgspec import Struct

from services import rates
from services.api import auth, cookies
from services.api.downloads import attachment
from services.api.heavy import in_lane
from services.api.limits import AnyRequest
from services.api.state import context_of, public_origin
from services.players import deletion, export


class Farewell(Struct, frozen=True, forbid_unknown_fields=True):
    password: str | None = None
    """If the account has one."""


@get("/me/export", summary="Download my data")
async def export_data(request: AnyRequest) -> Response[dict[str, Any]]:
    """One JSON file. It holds no password, token or notice address, and nothing that is secret in
    a running match."""
    context, caller = context_of(request), await auth.require_caller(request)
    await context.limiter.take(rates.DATA_DOWNLOADS, caller.id)
    file: Any = await in_lane(request, export.data_file, caller.id, public_origin(request))
    return Response(file, headers=attachment(f"shiguan-{caller.name}.json"))


@delete("/me", summary="Delete my account")
async def delete_account(
    request: AnyRequest, data: JSONBody[Farewell | None] = None
) -> Response[None]:
    """For good. The caller leaves open tables and concedes running matches, and their name becomes
    free. Matches' logs, and so their replay files, keep the name that they have."""
    session, response = await auth.require_session(request), Response(None)
    await deletion.delete_own_account(context_of(request), session, data.password if data else None)
    await cookies.sign_out(request, response)
    return response
