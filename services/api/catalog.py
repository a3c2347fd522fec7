"""The games on offer, and the words for everything in them."""

import asyncio
import hashlib
from typing import Annotated, Any, Final

import msgspec
from litestar import Response, Router, get
from litestar.openapi import ResponseSpec
from litestar.params import FromPath, QueryParameter
from msgspec import Struct
from msgspec.structs import asdict, replace

from domain.bots.kinds import kinds_for, texts_for
from domain.games import GAMES, cached_until_install, families
from domain.kernel.cards import Seat
from domain.kernel.errors import unknown
from domain.kernel.game import Catalog, Game, OptionField, Pool, Setup
from domain.kernel.texts import Language, Text
from domain.match.log import decode_header
from infra.event_store import read_match
from services.api.heavy import in_lane
from services.api.limits import AnyRequest
from services.api.state import context_of
from services.errors import NotFound
from services.history.records import imported_header, require_import
from services.web.assets import compressed
from services.web.media import MediaList, address_of, files_for
from services.web.readings import Readings, readings_of

UNCHANGED: Final = ResponseSpec(None, description="The ETag in `If-None-Match` is current.")
_NAMES: Final = ("name.", "character.", "option.packs.")
"""A page shows and searches these texts in both languages."""


class GameListing(Struct, frozen=True):
    id: str
    title: Text
    min_seats: int
    max_seats: int
    default_seats: int
    option_fields: tuple[OptionField, ...]
    bot_kinds: tuple[str, ...]
    pools: tuple[Pool, ...]
    family: str
    """Games of one family share their board, bots and packs."""
    partners: tuple[tuple[Seat, ...], ...]
    """The seats of each side whose players see each other's hands."""
    roles: dict[str, Text]
    """Their names, by id."""
    left_out: tuple[str, ...]
    """The characters that its family has and it has not."""


class GameList(Struct, frozen=True):
    games: list[GameListing]


class PackListing(Struct, frozen=True):
    id: str
    characters: tuple[str, ...]
    """Another pack may have some of them too."""
    strongest: tuple[str, ...]
    """Those that win far more than their share."""


class CatalogListing(Catalog, frozen=True):
    """What a client needs to name and explain everything in a game."""

    packs: tuple[PackListing, ...] = ()
    """The match's, or else all that are on offer."""


@get(
    "/",
    summary="List the games",
    responses={200: ResponseSpec(GameList, False, "The games."), 304: UNCHANGED},
)
async def list_games(request: AnyRequest) -> Response[bytes]:
    """Each with its table options, its pools, and its kinds of bot from weakest to strongest."""
    return revalidated(request, _encoded_games())


@get(
    "/{game_id:str}/catalog",
    summary="Get a game's cards, characters and words",
    responses={200: ResponseSpec(CatalogListing, False, "The catalog."), 304: UNCHANGED},
)
async def game_catalog(
    request: AnyRequest,
    game_id: FromPath[str],
    match: Annotated[
        str | None, QueryParameter(description="Describe this match's options and deck.")
    ] = None,
    lean: Annotated[
        Language | None,
        QueryParameter(
            description="Leave out what cannot turn up in `match`, and leave all texts but names "
            "empty in the other language."
        ),
    ] = None,
) -> Response[bytes]:
    """`texts` has every name, rules text and sentence template in Chinese and English."""
    setup = await _encoded_setup(request, game_id, match)
    return revalidated(request, _encoded_catalog(game_id, setup, lean))


@get(
    "/{game_id:str}/media",
    summary="List a game's pictures and sounds",
    responses={200: ResponseSpec(MediaList, False, "The list."), 304: UNCHANGED},
)
async def game_media(
    request: AnyRequest,
    game_id: FromPath[str],
    match: Annotated[
        str | None, QueryParameter(description="Only those for this match's packs.")
    ] = None,
) -> Response[bytes]:
    """The operator's, or else the packs' own. A file at one of its addresses never changes."""
    setup = await _encoded_setup(request, game_id, match)
    folder = context_of(request).settings.media_folder
    return revalidated(request, _encoded_media(game_id, setup, folder))


@get(
    "/{game_id:str}/readings",
    summary="Get the pinyin of a game's names",
    responses={200: ResponseSpec(Readings, False, "The readings."), 304: UNCHANGED},
)
async def game_readings(request: AnyRequest, game_id: FromPath[str]) -> Response[bytes]:
    """Every reading of each Chinese character in them, without tones and with `v` for `ü`."""
    require_game(game_id)
    # The first call loads a dictionary.
    return revalidated(request, await asyncio.to_thread(_encoded_readings, game_id))


def require_game(game_id: str) -> None:
    if game_id not in GAMES:
        raise NotFound("unknown_game", str(unknown("game", game_id, GAMES)))


async def _encoded_setup(request: AnyRequest, game_id: str, match_id: str | None) -> bytes:
    """Encoded because it holds dicts, which cannot key a cache."""
    require_game(game_id)
    setup = None if match_id is None else await _setup_of(request, match_id)
    if setup is not None and setup.game != game_id:
        raise NotFound("unknown_match", f"this match is one of {setup.game}")
    return msgspec.json.encode(setup)


async def _setup_of(request: AnyRequest, match_id: str) -> Setup:
    db = context_of(request).db
    if (stored := await read_match(db, match_id)) is not None:
        return decode_header(stored.header).setup
    await require_import(db, match_id)
    return (await in_lane(request, imported_header, match_id)).setup


@cached_until_install
def _encoded_games() -> bytes:
    return msgspec.json.encode(GameList([_listing(game) for game in GAMES.values()]))


def _listing(game: Game[Any]) -> GameListing:
    catalog, whole = game.catalog(None), families()[game.family].catalog(None)
    playable = {each.id for each in catalog.characters}
    return GameListing(
        game.id,
        game.title,
        game.min_seats,
        game.max_seats,
        game.default_seats,
        game.option_fields,
        kinds_for(game.id),
        game.pools,
        game.family,
        game.partners,
        roles={role: catalog.texts[f"name.{role}"] for role in catalog.roles},
        left_out=tuple(each.id for each in whole.characters if each.id not in playable),
    )


@cached_until_install
def _encoded_catalog(game_id: str, encoded_setup: bytes, lean: Language | None) -> bytes:
    game, setup = GAMES[game_id], msgspec.json.decode(encoded_setup, type=Setup | None)
    catalog = game.lean_catalog(setup) if lean and setup else game.catalog(setup)
    texts = {**catalog.texts, **texts_for(game_id)}
    if lean:
        texts = {k: x if k.startswith(_NAMES) else _only(x, lean) for k, x in texts.items()}
    strongest = {id for pack in game.offered_packs for id in pack.strongest}
    packs = tuple(
        PackListing(x.id, x.characters, tuple(id for id in x.characters if id in strongest))
        for x in game.packs(setup)
    )
    listing = CatalogListing(**asdict(replace(catalog, texts=texts)), packs=packs)
    return msgspec.json.encode(listing)


def _only(text: Text, language: Language) -> Text:
    return Text(text.zh, "") if language == "zh" else Text("", text.en)


@cached_until_install
def _encoded_media(game_id: str, encoded_setup: bytes, folder: str) -> bytes:
    setup = msgspec.json.decode(encoded_setup, type=Setup | None)
    return msgspec.json.encode(MediaList.of(files_for(GAMES[game_id], setup, folder), address_of))


@cached_until_install
def _encoded_readings(game_id: str) -> bytes:
    return msgspec.json.encode(readings_of(GAMES[game_id].catalog(None).texts))


def revalidated(request: AnyRequest, content: bytes) -> Response[bytes]:
    """A client keeps it, but asks each time, so that an upgrade's new words show at once."""
    tag = f'"{hashlib.sha256(content).hexdigest()[:16]}"'
    headers = {"ETag": f"W/{tag}", "Cache-Control": "no-cache"}
    if tag in request.headers.get("if-none-match", ""):
        return Response(b"", status_code=304, headers=headers)
    return compressed(request, content, "application/json", headers)


router: Final = Router(
    "/api/games",
    route_handlers=[list_games, game_catalog, game_media, game_readings],
    tags=["Games"],
)
