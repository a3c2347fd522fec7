"""Errors whose message is fit to show to whoever caused them."""

from collections.abc import Iterable
from difflib import get_close_matches

from domain.kernel.causes import Cause, because, term


class Explained(Exception):
    """Takes a `Cause`, which a page can translate, or plain text for what no page shows."""

    def __init__(self, *args: object) -> None:
        super().__init__(*(str(each) if isinstance(each, Cause) else each for each in args))
        self.cause: Cause | str = args[0] if args and isinstance(args[0], Cause) else str(self)


class BadInput(Explained):
    """A file, option or request that cannot be used. The message names the cause."""


class IllegalAnswer(BadInput):
    """A pick outside its option's bounds."""


class PromptClosed(Explained):
    """An answer to a prompt that is not open for that seat."""


class NewerRules(Exception):
    """The match was last played by a newer release than this one."""


def unknown(kind: Cause | str, given: str, known: Iterable[str]) -> BadInput:
    """The error for a name that does not exist, pointing at the nearest one that does."""
    kind, given = term(kind) if isinstance(kind, str) else kind, given[:60]
    if nearest := get_close_matches(given.lower(), sorted(known), n=1, cutoff=0):
        return BadInput(because("misspelt_name", kind=kind, given=given, nearest=nearest[0]))
    return BadInput(because("unknown_name", kind=kind, given=given))
