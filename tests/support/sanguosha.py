"""Identity mode with the built-in packs."""

from domain.games import GAMES

IDENTITY = GAMES["identity"]
BOOK = IDENTITY.library.book
