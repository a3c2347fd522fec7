"""What a game allows of a laid table, beyond the kinds of its keys, as data for an editor."""

from typing import Any, Literal

from msgspec import Struct


class Room(Struct, frozen=True):
    """A place that takes only some cards."""

    fits: dict[str, str | None]
    """Each such card, and its slot if it has one. A slot holds one card."""
    most: int | None = None


class Usual(Struct, frozen=True):
    """A seat of one character."""

    values: dict[str, Any]
    """Of the keys that describe the character, where a file leaves them out."""
    most: dict[str, int] = {}


class Role(Struct, frozen=True):
    extra_hp: dict[int, int]
    """By the number of seats."""
    skills: tuple[str, ...]
    """Added to the seat's."""
    withheld: tuple[str, ...]
    """Skills that a character does not bring to it."""


class Kept(Struct, frozen=True):
    """A pile or a mark."""

    skill: str | None
    """Its maker; null if it takes no skill."""
    on: Literal["me", "others", "anyone"] = "me"
    passing: bool = False
    """It needs `start = "play"`."""
    outlives_maker: bool = True
    settable: bool = True


class Ending(Struct, frozen=True):
    """The game is over when the living and the dead have just these roles."""

    living: tuple[str, ...]
    dead: tuple[str, ...]


class Terms(Struct, frozen=True, kw_only=True):
    common: tuple[str, ...]
    """The seat keys that most tables set, in the order to show them."""
    characters: dict[str, Usual]
    """The empty id is a seat that has none."""
    default_character: str = ""
    usual: dict[str, Any] = {}
    """Defaults that are the same for every character."""
    usual_in_play: dict[str, Any] = {}
    """Those of seat 1 with `start = "play"`."""
    up_to: dict[str, str] = {}
    """For a number, the key that is both its limit and its default."""
    lengths: dict[str, int] = {}
    """The most that a list of characters may hold."""
    from_pool: tuple[str, ...] = ()
    """Lists of characters who must be in the table's pool, and nowhere else at the table."""
    rooms: dict[str, Room] = {}
    """By seat key. Any other place takes any card of the deck."""
    roles: dict[str, Role] = {}
    casts: tuple[tuple[str, ...], ...] = ()
    """Every seat's role, the default first."""
    any_cast: bool = False
    """The roles may be in any mix, so only the default is listed."""
    endings: tuple[Ending, ...] = ()
    kept: dict[str, Kept] = {}
    set_up_options: tuple[str, ...] = ()
    """Options that matter only with `start = "setup"`."""
