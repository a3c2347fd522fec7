"""What a route can learn about the server that it runs in."""

from services.api.limits import AnyRequest
from services.context import Context
from services.errors import Malformed


def context_of(request: AnyRequest) -> Context:
    context: Context = request.app.state["context"]
    return context


def public_origin(request: AnyRequest) -> str:
    """What a link to this server starts with, without a final slash."""
    try:
        return context_of(request).settings.public_url or str(request.base_url).rstrip("/")
    except ValueError:
        raise Malformed("bad_host", "the Host header is not a host and port") from None
