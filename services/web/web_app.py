"""What lets a browser install the site: its manifest, and its service worker."""

from functools import cache
from typing import Final

import msgspec
from litestar import Response, get
from litestar.params import FromQuery

from domain.kernel.texts import LANGUAGES
from services.api.limits import AnyRequest
from services.web.assets import asset_url, compressed, read_asset
from services.web.pages import TEMPLATES
from services.web.texts import LANGUAGE_COOKIE, area_texts, choose_language

_PAPER: Final = "#f2ead8"
_DARK_PAPER: Final = "#171513"
_ICONS: Final = (("icon-192", 192, "any"), ("icon-512", 512, "any"), ("maskable", 512, "maskable"))


@get("/manifest.webmanifest")
async def manifest(request: AnyRequest, language: FromQuery[str | None] = None) -> Response[bytes]:
    """A page names its language, since a browser asks for this without cookies."""
    wish = language or request.cookies.get(LANGUAGE_COOKIE)
    chosen = choose_language(wish, request.headers.get("accept-language", ""))
    name, tagline = (area_texts("common")[key] for key in ("site.name", "site.tagline"))
    content = {
        "id": "/",
        "lang": chosen,
        "name": name[chosen],
        "name_localized": {each: name[each] for each in LANGUAGES},
        "short_name": name[chosen],
        "description": tagline[chosen],
        "description_localized": {each: tagline[each] for each in LANGUAGES},
        "start_url": "/",
        "scope": "/",
        "display": "standalone",
        "background_color": _PAPER,
        "theme_color": _PAPER,
        "categories": ["games"],
        "icons": [
            {
                "src": asset_url(f"art/{file}.png"),
                "sizes": f"{size}x{size}",
                "type": "image/png",
                "purpose": purpose,
            }
            for file, size, purpose in _ICONS
        ],
    }
    encoded = msgspec.json.encode(content)
    return compressed(request, encoded, "application/manifest+json", {})


@get("/service-worker.js")
async def service_worker(request: AnyRequest) -> Response[bytes]:
    """At the root, since a worker's scope is its folder."""
    policy = "default-src 'none'; connect-src 'self'; img-src 'self'"
    headers = {"Cache-Control": "no-cache", "Content-Security-Policy": policy}
    return compressed(request, _worker_source(), "text/javascript", headers)


@cache
def _worker_source() -> bytes:
    given = {
        "offlinePage": TEMPLATES.get_template("unreachable.html").render(
            texts=area_texts("common") | area_texts("web_app"),
            seal=read_asset("art/seal.svg"),
            paper=_PAPER,
            dark_paper=_DARK_PAPER,
        ),
        "icon": asset_url("art/icon-192.png"),
        "badge": asset_url("art/badge.png"),
    }
    source = read_asset("js/service-worker.js").encode()
    return b"self.shiguan = %b;%b" % (msgspec.json.encode(given), source)
