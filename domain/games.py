"""The games on offer. Nothing outside `domain/` names one."""

from collections.abc import Mapping
from typing import Any, Final

from domain.identity.game import IDENTITY
from domain.kernel.errors import unknown
from domain.kernel.game import Game
from domain.soul_sync.game import SOUL_SYNC

_ALL: Final[tuple[Game[Any], ...]] = (IDENTITY, SOUL_SYNC)
GAMES: Final[Mapping[str, Game[Any]]] = {game.id: game for game in _ALL}


def game_named(game_id: str) -> Game[Any]:
    game = GAMES.get(game_id.strip().lower())
    if game is None:
        raise unknown("game", game_id, GAMES)
    return game
