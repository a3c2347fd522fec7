"""Errors whose message is fit to show to whoever caused them."""

import re
from collections.abc import Iterable
from contextlib import suppress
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
    if meant := misread(given):
        return BadInput(because("misread_name", kind=kind, given=given, meant=meant))
    if nearest := get_close_matches(given.lower(), sorted(known), n=1, cutoff=0):
        return BadInput(because("misspelt_name", kind=kind, given=given, nearest=nearest[0]))
    return BadInput(because("unknown_name", kind=kind, given=given))


def misread(name: str) -> str | None:
    """The Chinese that it would be in another encoding: 杀 saved as GBK is also UTF-8, for ɱ."""
    if not _is_common_chinese(name) and not re.search("[A-Za-z]{2}", name):
        for read_as, saved_as in (("utf-8", "gb18030"), ("gb18030", "utf-8")):
            with suppress(UnicodeError):
                if _is_common_chinese(meant := name.encode(read_as).decode(saved_as)):
                    return meant
    return None


def _is_common_chinese(text: str) -> bool:
    """Apart from any ASCII. GB 2312 has its characters from row B0 on."""
    wide = [each.encode("gb2312", "ignore") for each in text if not each.isascii()]
    return bool(wide) and min(wide) >= b"\xb0"
