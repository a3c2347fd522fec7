"""Completes litestar's OpenAPI document with what it cannot see: sign-in and errors."""

from copy import deepcopy
from functools import lru_cache
from importlib.metadata import version
from typing import Any, Final

import msgspec
from litestar import Litestar
from litestar.openapi import OpenAPIConfig
from litestar.openapi.plugins import JsonRenderPlugin

from services.api.cookies import CSRF_HEADER, SESSION_COOKIE
from services.api.problems import MEDIA_TYPE, ProblemDocument
from services.api.schemas import REFERENCES, StructCollector, allow_null, schemas_of

_DESCRIPTION: Final = f"""\
Sign up with `POST /api/players`, then send the token as `Authorization: Bearer TOKEN`.
Create a match, read its view, and answer the view's `prompt` until the match is `finished`.
A client needs no rules: whatever it picks within an option's bounds, without repeats, is legal.

A browser sends `X-Session: cookie` when it signs in, and gets cookies. It then repeats the CSRF
cookie in the `{CSRF_HEADER}` header of every request that changes something.

Every error is an RFC 9457 problem document with a stable `code`.
"""
_SECURITY_SCHEMES: Final = {
    "token": {"type": "http", "scheme": "bearer"},
    "cookie": {"type": "apiKey", "in": "cookie", "name": SESSION_COOKIE},
}
# By the ends of their paths. Otherwise a GET is for anyone and a change needs a caller.
_OPEN_TO_ALL: Final = (
    *("/players", "/login", "/preview", "/redeem"),
    *("/games", "/catalog", "/readings", "/audit"),
    *("/run", "/play", "/compare", "/text"),
)
_PERSONAL: Final = ("/channel", "/nudge", "/since", "/hint", "/rematch", "/replays")
_SIGNED_IN: Final = ("/api/me", "/api/clubs", "/api/seasons", "/api/admin")
_RETRY_AFTER: Final = {"description": "Seconds to wait.", "schema": {"type": "integer"}}


def config() -> OpenAPIConfig:
    return OpenAPIConfig(
        title="Shiguan",
        version=version("shiguan"),
        description=_DESCRIPTION,
        use_handler_docstrings=True,
        operation_id_creator=lambda handler, _method, _path: handler.handler_name,
        render_plugins=[JsonRenderPlugin()],
    )


@lru_cache(maxsize=1)
def encoded_document(app: Litestar) -> bytes:
    document = deepcopy(app.openapi_schema.to_schema())
    components = document["components"]
    components["securitySchemes"] = _SECURITY_SCHEMES
    components["schemas"] = schemas_of([*app.plugins.get(StructCollector).structs, ProblemDocument])
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            _complete(operation, method, path)
            for body in operation.get("requestBody", {}).get("content", {}).values():
                allow_null(body["schema"], components["schemas"])
                # litestar calls every body required.
                if {"type": "null"} in body["schema"].get("oneOf", ()):
                    operation["requestBody"]["required"] = False
    _describe_raw_bodies(document["paths"])
    del document["servers"]
    return msgspec.json.encode(document)


def _describe_raw_bodies(paths: dict[str, Any]) -> None:
    """These handlers read or write their bytes themselves."""
    upload = paths["/api/replays"]["post"]
    file = {"schema": {"type": "string", "format": "binary"}}
    for operation in (upload, paths["/api/scenarios/text"]["post"]):
        operation["requestBody"] = {"required": True, "content": {"application/octet-stream": file}}
    upload["responses"]["200"] = {**upload["responses"]["201"], "description": "Stored already."}
    schema = paths["/api/replay.schema.json"]["get"]["responses"]["200"]
    schema["content"] = {"application/json": {"schema": {"type": "object"}}}
    paths["/api/matches/{match_id}/stream"]["get"]["responses"]["200"] = {
        "description": "Server-sent events.",
        "content": {"text/event-stream": {"schema": {"type": "string"}}},
    }


def _complete(operation: dict[str, Any], method: str, path: str) -> None:
    responses = operation["responses"]
    # litestar's own account of an invalid request, which is not the shape that we send.
    responses.pop("400", None)
    responses.get("204", {}).pop("content", None)
    for content in responses.get("200", {}).get("content", {}).values():
        # A reply may fit several of a union's shapes, when one has all the fields of another.
        if "oneOf" in (schema := content.get("schema", {})):
            schema["anyOf"] = schema.pop("oneOf")
    responses["4XX"] = _problem("Refused: `code`, `detail` and `cause` say why.")
    responses["503"] = _problem("The database is away or busy.")
    if not path.startswith("/api/"):
        return
    responses["429"] = _problem("Past a rate limit.")
    for status in ("429", "503"):
        responses[status]["headers"] = {"Retry-After": _RETRY_AFTER}
    if path.startswith("/api/admin") or not path.endswith(_OPEN_TO_ALL):
        signed_in: list[dict[str, list[str]]] = [{name: []} for name in _SECURITY_SCHEMES]
        operation["security"] = signed_in if _needs_caller(method, path) else [*signed_in, {}]


def _needs_caller(method: str, path: str) -> bool:
    return method != "get" or path.startswith(_SIGNED_IN) or path.endswith(_PERSONAL)


def _problem(description: str) -> dict[str, Any]:
    schema = {"$ref": f"{REFERENCES}ProblemDocument"}
    return {"description": description, "content": {MEDIA_TYPE: {"schema": schema}}}
