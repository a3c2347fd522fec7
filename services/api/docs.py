"""The OpenAPI document, and the page that shows it."""

import gzip
from functools import cache
from pathlib import Path
from typing import Final

from litestar import Response, Router, get
from litestar.exceptions import NotFoundException
from litestar.params import FromPath

from services.api.limits import AnyRequest
from services.api.openapi import encoded_document
from services.web.assets import compressed

_FOLDER: Final = Path(__file__).parent / "swagger_ui"
_FILES: Final = {
    "start.js": ("start.js", "text/javascript"),
    "swagger-ui-bundle.js": ("swagger-ui-bundle.js.gz", "text/javascript"),
    "swagger-ui.css": ("swagger-ui.css.gz", "text/css"),
}
_POLICY: Final = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data:; connect-src 'self'; base-uri 'none'; frame-ancestors 'none'"
)


@get("/docs")
async def docs_page(request: AnyRequest) -> Response[bytes]:
    headers = {"Content-Security-Policy": _POLICY}
    return compressed(request, _read("index.html"), "text/html", headers)


@get("/docs/{name:str}")
async def docs_file(request: AnyRequest, name: FromPath[str]) -> Response[bytes]:
    if name not in _FILES:
        raise NotFoundException("there is no such file")
    file_name, media_type = _FILES[name]
    headers = {"Cache-Control": "public, max-age=3600"}
    return compressed(request, _read(file_name), media_type, headers)


@get("/openapi.json")
async def openapi_document(request: AnyRequest) -> Response[bytes]:
    return compressed(request, encoded_document(request.app), "application/json", {})


@cache
def _read(file_name: str) -> bytes:
    content = (_FOLDER / file_name).read_bytes()
    return gzip.decompress(content) if file_name.endswith(".gz") else content


router: Final = Router(
    "/", route_handlers=[docs_page, docs_file, openapi_document], include_in_schema=False
)
