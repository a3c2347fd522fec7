"""Scenarios from text, with the example pack and the made-up one on offer."""

from functools import cache
from unittest.mock import patch

from domain.games import GAMES
from domain.sanguosha.game import games_with
from domain.scenarios.position import Position
from domain.scenarios.reader import read_scenario
from domain.scenarios.runner import run_scenario
from examples.pack import pack as example
from tests.domain.scenarios.made_up import pack as made_up


@cache
def _games():
    return {game.id: game for game in games_with([example, made_up])}


def read(*lines):
    with patch.dict(GAMES, _games()):
        return read_scenario("\n".join(lines).encode())


def failures(*lines):
    return run_scenario(read(*lines)).failures


def opening(*lines):
    """The position at the first prompt."""
    return Position.opening(read(*lines))
