"""The games on offer, and the words for everything in them."""

import asyncio
import hashlib
from typing import Annotated, Final

import msgspec
from litestar import Response, Router, get
from litestar.openapi import ResponseSpec
from litestar.params import FromPath, QueryParameter
from msgspec import Struct
from msgspec.structs import replace

from domain.bots.kinds import kinds_for, texts_for
from domain.games import GAMES, cached_until_install
from domain.kernel.errors import unknown
from domain.kernel.game import Catalog, OptionField, Setup
from domain.kernel.texts import Text
from domain.match.log import decode_header
from infra.event_store import read_match
from services.api.heavy import in_lane
from services.api.limits import AnyRequest
from services.api.state import context_of
from services.errors import NotFound
from services.history.records import imported_header, require_import
from services.web.assets import compressed
from services.web.readings import Readings, readings_of

_UNCHANGED: Final = ResponseSpec(None, description="The ETag in `If-None-Match` is current.")


class GameListing(Struct, frozen=True):
    id: str
    title: Text
    min_seats: int
    max_seats: int
    default_seats: int
    option_fields: tuple[OptionField, ...]
    bot_kinds: tuple[str, ...]


class GameList(Struct, frozen=True):
    games: list[GameListing]


@get(
    "/",
    summary="List the games",
    responses={200: ResponseSpec(GameList, False, "The games."), 304: _UNCHANGED},
)
async def list_games(request: AnyRequest) -> Response[bytes]:
    """Each with its table options, and its kinds of bot from weakest to strongest."""
    return _revalidated(request, _encoded_games())


@get(
    "/{game_id:str}/catalog",
    summary="Get a game's cards, characters and words",
    responses={200: ResponseSpec(Catalog, False, "The catalog."), 304: _UNCHANGED},
)
async def game_catalog(
    request: AnyRequest,
    game_id: FromPath[str],
    match: Annotated[
        str | None, QueryParameter(description="Describe this match's options and deck.")
    ] = None,
) -> Response[bytes]:
    """`texts` has every name, rules text and sentence template in Chinese and English."""
    _require_game(game_id)
    setup = None
    if match is not None:
        setup = await _setup_of(request, match)
        if setup.game != game_id:
            raise NotFound("unknown_match", f"this match is one of {setup.game}")
    return _revalidated(request, _encoded_catalog(game_id, msgspec.json.encode(setup)))


@get(
    "/{game_id:str}/readings",
    summary="Get the pinyin of a game's names",
    responses={200: ResponseSpec(Readings, False, "The readings."), 304: _UNCHANGED},
)
async def game_readings(request: AnyRequest, game_id: FromPath[str]) -> Response[bytes]:
    """Every reading of each Chinese character in them, without tones and with `v` for `ü`."""
    _require_game(game_id)
    # The first call loads a dictionary.
    return _revalidated(request, await asyncio.to_thread(_encoded_readings, game_id))


def _require_game(game_id: str) -> None:
    if game_id not in GAMES:
        raise NotFound("unknown_game", str(unknown("game", game_id, GAMES)))


async def _setup_of(request: AnyRequest, match_id: str) -> Setup:
    db = context_of(request).db
    if (stored := await read_match(db, match_id)) is not None:
        return decode_header(stored.header).setup
    await require_import(db, match_id)
    return (await in_lane(request, imported_header, match_id)).setup


@cached_until_install
def _encoded_games() -> bytes:
    listings = [
        GameListing(
            game.id,
            game.title,
            game.min_seats,
            game.max_seats,
            game.default_seats,
            game.option_fields,
            kinds_for(game.id),
        )
        for game in GAMES.values()
    ]
    return msgspec.json.encode(GameList(listings))


@cached_until_install
def _encoded_catalog(game_id: str, encoded_setup: bytes) -> bytes:
    """The set-up comes encoded because it holds dicts, which cannot key a cache."""
    catalog = GAMES[game_id].catalog(msgspec.json.decode(encoded_setup, type=Setup | None))
    return msgspec.json.encode(replace(catalog, texts={**catalog.texts, **texts_for(game_id)}))


@cached_until_install
def _encoded_readings(game_id: str) -> bytes:
    return msgspec.json.encode(readings_of(GAMES[game_id].catalog(None).texts))


def _revalidated(request: AnyRequest, content: bytes) -> Response[bytes]:
    """A client keeps it, but asks each time, so that an upgrade's new words show at once."""
    tag = f'"{hashlib.sha256(content).hexdigest()[:16]}"'
    headers = {"ETag": f"W/{tag}", "Cache-Control": "no-cache"}
    if tag in request.headers.get("if-none-match", ""):
        return Response(b"", status_code=304, headers=headers)
    return compressed(request, content, "application/json", headers)


router: Final = Router(
    "/api/games", route_handlers=[list_games, game_catalog, game_readings], tags=["Games"]
)
