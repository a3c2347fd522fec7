"""The cards. Importing this package enters them all in the book."""

from domain.identity.cards import (
    armor,
    basic,
    borrowed_sword,
    damage_tricks,
    delayed,
    horses,
    tricks,
    weapons,
)

__all__ = [
    "armor",
    "basic",
    "borrowed_sword",
    "damage_tricks",
    "delayed",
    "horses",
    "tricks",
    "weapons",
]
