"""Errors whose message is fit to show to whoever caused them."""

from collections.abc import Iterable
from difflib import get_close_matches


class BadInput(Exception):
    """A file, option or request that cannot be used. The message names the cause."""


class IllegalAnswer(BadInput):
    """A pick outside its option's bounds."""


class PromptClosed(Exception):
    """An answer to a prompt that is not open for that seat."""


class NewerRules(Exception):
    """The match was last played by a newer release than this one."""


def unknown(kind: str, given: str, known: Iterable[str]) -> BadInput:
    """The error for a name that does not exist, pointing at the nearest one that does."""
    nearest = get_close_matches(given[:60].lower(), sorted(known), n=1, cutoff=0)
    hint = f"; did you mean {nearest[0]!r}?" if nearest else ""
    return BadInput(f"unknown {kind} {given[:60]!r}{hint}")
