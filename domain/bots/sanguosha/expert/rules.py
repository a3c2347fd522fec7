"""The rules of a match, as every player knows them."""

from typing import cast

from domain.games import game_named
from domain.kernel.game import Setup
from domain.sanguosha.game import Sanguosha


def rules_of(setup: Setup) -> Sanguosha:
    return cast(Sanguosha, game_named(setup.game))
