"""Further packs in the registry, for the length of a test."""

from contextlib import contextmanager
from functools import cache
from unittest.mock import patch

from domain import games


@contextmanager
def installed(*packs):
    """Afterwards the registry has the very games that it had, which other tests hold on to."""
    with patch.dict(games.GAMES):
        games.install(packs)
        yield games.GAMES


@cache
def games_offering(*packs):
    """The registry as it is with these packs, built once."""
    with installed(*packs) as found:
        return dict(found)
