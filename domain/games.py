"""The games on offer. Nothing outside `domain/` names one."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any, Final, ParamSpec, TypeVar, cast

from domain.kernel.errors import unknown
from domain.kernel.game import Game
from domain.kernel.packs import place_in
from domain.sanguosha.declaring.pack import Pack
from domain.sanguosha.game import games_with
from domain.soul_sync.game import SOUL_SYNC

__all__ = [
    "GAMES",
    "Pack",
    "cached_until_install",
    "families",
    "game_named",
    "install",
    "place_in_pack",
]

ArgumentsP = ParamSpec("ArgumentsP")
ResultT = TypeVar("ResultT")

_games: Final[dict[str, Game[Any]]] = {}
GAMES: Final[Mapping[str, Game[Any]]] = _games
_packages: Final[set[str]] = set()
_cache_clearers: Final[list[Callable[[], None]]] = []


def install(packs: Iterable[Pack]) -> None:
    """From now on the games have these beside the built-in packs. Raises `BadPack`."""
    with_packs = games_with(packs)
    # The first release listed these two, in this order.
    games: list[Game[Any]] = [with_packs[0], SOUL_SYNC, *with_packs[1:]]
    _games.update({game.id: game for game in games})
    _packages.update(x.origin.module for game in with_packs for x in game.library.packs.values())
    for clear in _cache_clearers:
        clear()


def cached_until_install(function: Callable[ArgumentsP, ResultT]) -> Callable[ArgumentsP, ResultT]:
    """For whatever is made from `GAMES`."""
    cached = lru_cache(maxsize=64)(function)
    _cache_clearers.append(cached.cache_clear)
    return cast("Callable[ArgumentsP, ResultT]", cached)


def place_in_pack(error: BaseException) -> str | None:
    """The file and line of a pack's code that raised it, or that called what did."""
    return place_in(_packages, error)


def families() -> dict[str, Game[Any]]:
    """The first game of each family. It has every pack and character that the others have."""
    first: dict[str, Game[Any]] = {}
    for game in GAMES.values():
        first.setdefault(game.family, game)
    return first


def game_named(game_id: str) -> Game[Any]:
    game = GAMES.get(game_id.strip().lower())
    if game is None:
        raise unknown("game", game_id, GAMES)
    return game


install(())
