"""Renders a page: the frame, the words in the visitor's language, and one module to start."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Final

import msgspec
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from litestar import Request, Response

from domain.games import GAMES
from infra.players import Player
from services.web.assets import asset_url, compressed, modules_behind, stylesheets
from services.web.brush import FIRST_CUT
from services.web.previews import Link, preview_of
from services.web.texts import LANGUAGE_COOKIE, choose_language, texts_for

HEADERS: Final = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "font-src 'self'; connect-src 'self'; manifest-src 'self'; worker-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    # A match's address, and the invitation in it, are what let people in.
    "Referrer-Policy": "same-origin",
}

TEMPLATES: Final = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.globals["asset"] = asset_url
TEMPLATES.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}


@dataclass(frozen=True)
class Page:
    title: str
    """The key of its title's text."""
    module: str
    """Below `static/js/`."""
    texts: tuple[str, ...] = ()
    """Areas in `texts/`."""
    styles: tuple[str, ...] = ("site",)
    """Folders in `static/css/`."""
    template: str = "site.html"
    section: str = ""
    """The entry of the menu that it belongs to."""
    ahead: tuple[str, ...] = ()
    """Modules that it is known to import once it runs."""

    def with_boards(self, game_ids: Iterable[str]) -> "Page":
        """With the sheets and words of these games: their families', and then their own."""
        names = dict.fromkeys(name for id in game_ids for name in (GAMES[id].family, id))
        return replace(
            self,
            texts=(*self.texts, *(f"board_{name}" for name in names)),
            styles=(*self.styles, *(f"games/{name}" for name in names)),
        )


TABLE: Final = Page("title.table", "table/main.js", ("table", "orders"), ("table",), "base.html")
VIEWER: Final = Page(
    "title.replay", "replay/main.js", ("table", "replay"), ("table", "replay"), "base.html"
)
REPLAY: Final = VIEWER.with_boards(GAMES)
"""Only the film says which game an imported match is of."""
ERROR: Final = Page("title.error", "site/error.js", ("site",))


def render_page(
    request: Request[Any, Any, Any],
    page: Page,
    me: Player | None,
    params: Mapping[str, object],
    status: int = 200,
    public_url: str = "",
    csrf_cookie: str = "",
    link: Link | None = None,
) -> Response[bytes]:
    entries = (f"js/{page.module}", *page.ahead)
    modules = tuple(dict.fromkeys(name for entry in entries for name in modules_behind(entry)))
    language = choose_language(
        request.cookies.get(LANGUAGE_COOKIE), request.headers.get("accept-language", "")
    )
    texts = texts_for(page.texts, [language])
    html = TEMPLATES.get_template(page.template).render(
        page=page,
        preview=preview_of(page.title, texts[language], language, link),
        language=language,
        t=texts[language].__getitem__,
        me=me,
        stylesheets=stylesheets(page.styles),
        modules=modules,
        boot={
            "language": language,
            "texts": texts,
            "me": msgspec.to_builtins(me),
            "params": params,
            "publicUrl": public_url,
            "csrfCookie": csrf_cookie,
            "brush": {"firstCut": FIRST_CUT, "url": asset_url("names.woff", root="cut")},
        },
    )
    return compressed(request, html.encode(), "text/html", HEADERS, status, keep=False)


def table_page(game_id: str) -> Page:
    return replace(TABLE.with_boards([game_id]), ahead=(game_module(game_id),))


def game_module(game_id: str) -> str:
    return f"js/games/{game_id}/index.js"


def wants_page(request: Request[Any, Any, Any]) -> bool:
    """Whether a browser is opening an address that is not the API's."""
    is_api = request.scope["path"].startswith("/api/")
    return not is_api and "text/html" in request.headers.get("accept", "")


def error_page(request: Request[Any, Any, Any], status: int, code: str) -> Response[bytes]:
    return render_page(request, ERROR, None, {"status": status, "code": code}, status)
