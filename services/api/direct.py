"""A short way through litestar, for the two routes that every move takes."""

from typing import Final, cast

import msgspec
from litestar.handlers import HTTPRouteHandler
from litestar.types import ASGIApp, Receive, Scope, Send

from services.api.limits import GuardedRequest

_encode: Final = msgspec.json.Encoder().encode


def called_directly(app: ASGIApp) -> ASGIApp:
    """Middleware that calls the handler itself, in place of `app`.

    litestar still routes the request and answers its errors, and `before_request` still runs. What
    is left out is the general means of parsing arguments and building a response. So the handler
    takes only the request, its path's strings and a JSON body, and returns the content of a 200.
    """

    async def respond(scope: Scope, receive: Receive, send: Send) -> None:
        handler = cast(HTTPRouteHandler, scope["route_handler"])
        request = GuardedRequest(scope, receive, send)
        if screen := handler.resolve_before_request():
            await screen(request)
        data = {} if handler.parsed_data_field is None else {"data": await request.json()}
        body = _encode(await handler.fn(request, **scope["path_params"], **data))
        headers = [(b"content-type", b"application/json"), (b"content-length", b"%d" % len(body))]
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        await send({"type": "http.response.body", "body": body, "more_body": False})

    return respond
