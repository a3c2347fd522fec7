"""The games on offer. Nothing outside `domain/` names one."""

from collections.abc import Iterable, Mapping
from typing import Any, Final

from domain.kernel.errors import unknown
from domain.kernel.game import Game
from domain.sanguosha.declaring.pack import Pack
from domain.sanguosha.game import games_with
from domain.soul_sync.game import SOUL_SYNC

__all__ = ["GAMES", "Pack", "game_named", "install"]

_games: Final[dict[str, Game[Any]]] = {}
GAMES: Final[Mapping[str, Game[Any]]] = _games


def install(packs: Iterable[Pack]) -> None:
    """From now on the games have these beside the built-in packs. Raises `BadPack`."""
    games: list[Game[Any]] = [*games_with(packs), SOUL_SYNC]
    _games.update({game.id: game for game in games})


def game_named(game_id: str) -> Game[Any]:
    game = GAMES.get(game_id.strip().lower())
    if game is None:
        raise unknown("game", game_id, GAMES)
    return game


install(())
