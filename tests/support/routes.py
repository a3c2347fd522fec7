"""Every route in the application's own table, so that a test of them all covers a new one too."""

import asyncio
import re

import httpx

from infra.media import load_media
from services.web.assets import asset_url

_REQUIRED_QUERIES = {
    "why": "?seq=20",
    "scenario.toml": "?at=20",
    "film": "?viewer=0",
    "catalog": "?match={match_id}",
}


def addresses(app, match_id, player, game="identity"):
    """Each method and address. A new kind of parameter fails until it is named here."""
    values = {"match_id": match_id, "match": match_id, "name": player, "game_id": game}
    values |= {"seat": 1}
    values |= {"member": 1, "message_id": 1, "channel_id": "0", "path": "openapi.json"}
    values |= dict.fromkeys(("club_id", "club", "season_id", "season", "player_id"), "0")
    values |= {"report_id": "0", "ruling_id": "wine_for_another"}
    fixed = {"/docs/{name}": "/docs/start.js", "/static/{version}/{name}": asset_url("js/theme.js")}
    fixed["/cut/{version}/names.woff"] = asset_url("names.woff?letters=A", root="cut")
    fixed["/media/{digest}"] = f"/media/{next(iter(load_media('').by_digest), 'none')}"
    fixed["/texts/{area}"] = "/texts/notices?language=zh"
    for route in app.routes:
        path = re.sub(r":\w+}", "}", route.path)
        path = fixed.get(path, path) + _REQUIRED_QUERIES.get(path.rsplit("/", 1)[1], "")
        for method in sorted(route.methods - {"OPTIONS"}):
            yield method, path.format_map(values)


def reader_of(app):
    """A client that hangs up on a stream once it has what there is."""

    async def impatient(scope, receive, send):
        streaming, asked = asyncio.Event(), False

        async def hear():
            nonlocal asked
            if not asked or not scope["path"].endswith("/stream"):
                asked = True
                return await receive()
            await streaming.wait()
            return {"type": "http.disconnect"}

        async def tell(message):
            await send(message)
            if message.get("more_body"):
                streaming.set()

        await app(scope, hear, tell)

    return httpx.AsyncClient(
        transport=httpx.ASGITransport(impatient), base_url="http://shiguan.test"
    )


def whole(response):
    """All that a caller learns. How many pings fell into a stream is chance."""
    headers = sorted(response.headers.multi_items())
    return response.status_code, headers, response.content.replace(b":\n\n", b"")
