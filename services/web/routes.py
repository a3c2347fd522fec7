"""The addresses of the pages. Their data comes from the same API that any client uses."""

from collections.abc import Mapping
from typing import Annotated, Final
from urllib.parse import quote

import msgspec
from litestar import Response, Router, get
from litestar.exceptions import NotFoundException
from litestar.handlers import HTTPRouteHandler
from litestar.params import FromPath, FromQuery, QueryParameter
from litestar.response import Redirect

from domain.games import GAMES
from domain.kernel.texts import Language
from domain.match.log import decode_header
from infra.event_store import StoredMatch, read_match
from infra.media import load_media
from services import rates
from services.api import cookies
from services.api.auth import optional_caller, optional_session
from services.api.heavy import in_lane, match_file
from services.api.limits import AnyRequest, client_address
from services.api.state import context_of, public_origin
from services.history.files import beliefs_file, film_file
from services.history.records import require_import
from services.web import brush, web_app
from services.web.assets import FOR_GOOD, asset_response, caching, compressed, negotiated
from services.web.pages import REPLAY, Page, render_page, table_page
from services.web.people import follow_rename
from services.web.previews import Link, Outline
from services.web.texts import LATE_AREAS, area_causes, area_texts


async def _render(
    request: AnyRequest, page: Page, params: Mapping[str, object], stored: StoredMatch | None
) -> Response[bytes]:
    session = await optional_session(request, cached=page is not ADMIN)
    account = await context_of(request).sessions.account(session.token) if session else None
    is_admin = account is not None and account.admin
    response = render_page(
        request,
        page,
        session.player if session else None,
        {**params, "admin": True} if is_admin else params,
        status=403 if page is ADMIN and not is_admin else 200,
        public_url=context_of(request).settings.public_url,
        csrf_cookie=await cookies.own_csrf_cookie(request),
        link=Link(public_origin(request), stored and Outline.of(stored)),
    )
    if session:
        await cookies.adopt(request, response, session.token)
    return response


def _site_page(name: str, section: str, *texts: str) -> Page:
    return Page(f"title.{name}", f"site/{name}.js", ("site", *texts), section=section)


ADMIN: Final = _site_page("admin", "account", "records", "admin")
LAB: Final = Page(
    "title.lab",
    "lab/main.js",
    ("site", "lobby", "rules", "table", "orders", "lab"),
    ("site", "table", "lab"),
    section="lab",
).with_boards(GAMES)
PAGES: Final = {
    "/": _site_page("lobby", "lobby", "lobby"),
    "/learn": _site_page("learn", "learn", "learn"),
    "/rules": _site_page("rules", "rules", "rules"),
    "/lab": LAB,
    "/login": _site_page("login", "account", "account"),
    "/account": _site_page("account", "account", "account", "orders", "notices"),
    "/clubs": _site_page("clubs", "clubs", "clubs"),
    "/clubs/{club:str}": _site_page("club", "clubs", "clubs", "lobby", "records"),
    "/seasons/{season:str}": _site_page("season", "clubs", "clubs", "lobby", "records"),
    "/admin": ADMIN,
    "/players/{name:str}": _site_page("history", "records", "records"),
    "/stats": _site_page("stats", "records", "records"),
    "/leaderboard": _site_page("leaderboard", "records", "records"),
    "/upload": _site_page("upload", "records", "records"),
    "/matches/{match:str}/summary": _site_page("summary", "records", "records"),
    "/matches/{match:str}/audit": _site_page("audit", "records", "records", "audit"),
    "/matches/{match:str}/replay": REPLAY,
}


def _handler_for(path: str, page: Page) -> HTTPRouteHandler:
    @get(path, name=page.title)
    async def show(request: AnyRequest) -> Response[bytes]:
        if redirect := await follow_rename(request):
            return redirect
        match = request.path_params.get("match")
        stored = await read_match(context_of(request).db, match) if match else None
        return await _render(request, page, request.path_params, stored)

    return show


@get("/matches/{match:str}")
async def match_page(request: AnyRequest, match: FromPath[str]) -> Response[bytes]:
    db = context_of(request).db
    stored = await read_match(db, match)
    if stored is None:
        # An imported match has no table. Any other id is a 404.
        await require_import(db, match)
        return Redirect(f"/matches/{quote(match)}/summary")
    game = decode_header(stored.header).setup.game
    return await _render(request, table_page(game), {"match": match, "game": game}, stored)


@get("/matches/{match:str}/film")
async def film(
    request: AnyRequest, match: FromPath[str], viewer: FromQuery[int]
) -> Response[bytes]:
    await _admit(request)
    return await match_file(request, match, film_file, viewer)


@get("/matches/{match:str}/beliefs")
async def beliefs(request: AnyRequest, match: FromPath[str]) -> Response[bytes]:
    await _admit(request)
    return await match_file(request, match, beliefs_file)


async def _admit(request: AnyRequest) -> None:
    context, caller = context_of(request), await optional_caller(request)
    await context.limiter.take(rates.HEAVY_READS, caller.id if caller else client_address(request))


@get("/static/{version:str}/{name:path}")
async def static_file(
    request: AnyRequest, version: FromPath[str], name: FromPath[str]
) -> Response[bytes]:
    return asset_response(request, version, name.lstrip("/"))


@get("/texts/{area:str}")
async def late_texts(
    request: AnyRequest, area: FromPath[str], language: FromQuery[Language]
) -> Response[bytes]:
    if area not in LATE_AREAS:
        raise NotFoundException("there are no such texts")
    texts = {key: text[language] for key, text in (area_texts(area) | area_causes(area)).items()}
    return compressed(request, msgspec.json.encode(texts), "application/json", {})


@get("/media/{digest:str}")
async def media_file(request: AnyRequest, digest: FromPath[str]) -> Response[bytes]:
    file = load_media(context_of(request).settings.media_folder).by_digest.get(digest)
    if file is None:
        raise NotFoundException("there is no such file")
    # An SVG that is opened by its address is a document of this site.
    policy = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:"
    headers = {**FOR_GOOD, "Content-Security-Policy": policy}
    return negotiated(file.content, file.media_type, headers, packed=False)


@get("/cut/{version:str}/names.woff")
async def brush_cut(
    request: AnyRequest,
    version: FromPath[str],
    letters: Annotated[str, QueryParameter(max_length=brush.MOST_LETTERS)],
) -> Response[bytes]:
    await _admit(request)
    font = await in_lane(request, brush.cut_job, letters)
    return negotiated(font, brush.MEDIA_TYPE, caching(version), packed=False)


web_router: Final = Router(
    "/",
    route_handlers=[
        static_file,
        media_file,
        brush_cut,
        late_texts,
        web_app.manifest,
        web_app.service_worker,
        match_page,
        film,
        beliefs,
        *(_handler_for(path, page) for path, page in PAGES.items()),
    ],
    include_in_schema=False,
)
