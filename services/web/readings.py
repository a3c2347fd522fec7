"""How the characters in a game's names are read, so that a page can search them by pinyin."""

import os
from typing import TypeAlias

from domain.kernel.texts import Texts

Readings: TypeAlias = dict[str, list[str]]


def readings_of(texts: Texts) -> Readings:
    """All of each character's, since no dictionary knows which one a name takes (刘禅, 的卢)."""
    # Its phrases would take 45 MiB of each process, and only choose among the readings.
    os.environ.setdefault("PYPINYIN_NO_PHRASES", "1")
    from pypinyin import Style, pinyin

    names = (text.zh for key, text in texts.items() if key.startswith(("name.", "character.")))
    return {
        character: found[0]
        for character in sorted(set("".join(names)))
        if (found := pinyin(character, style=Style.NORMAL, heteronym=True, errors="ignore"))
    }
