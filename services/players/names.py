"""What a player may be called."""

import secrets
import unicodedata
from typing import Final

from domain.kernel.texts import Language, Text
from domain.match.deleted import DELETED_NAME, DELETED_WORDS
from infra.players import name_key
from services.errors import Conflict, Invalid

MAX_NAME_CHARS: Final = 32
_JOINERS: Final = "\u200c\u200d"
"""The only format characters allowed: emoji and some scripts are spelled with them."""

_MANNERS: Final = (
    Text("白衣", "Pale"),
    Text("青衫", "Jade"),
    Text("锦袍", "Silken"),
    Text("铁甲", "Iron"),
    Text("江东", "Eastern"),
    Text("西凉", "Western"),
    Text("塞北", "Northern"),
    Text("南山", "Southern"),
    Text("踏雪", "Snowy"),
    Text("追风", "Swift"),
    Text("听雨", "Quiet"),
    Text("无名", "Nameless"),
)
_CALLINGS: Final = (
    Text("剑客", "Blade"),
    Text("谋士", "Adviser"),
    Text("书生", "Scholar"),
    Text("游侠", "Rover"),
    Text("琴师", "Harpist"),
    Text("渔翁", "Angler"),
    Text("斥候", "Scout"),
    Text("隐士", "Hermit"),
    Text("弓手", "Archer"),
    Text("信使", "Courier"),
)


def _letters(key: str) -> str:
    return "".join(filter(str.isalnum, key))


_RESERVED: Final = {
    _letters(name_key(each)) for each in (DELETED_NAME, DELETED_WORDS.zh, DELETED_WORDS.en)
}


def clean_name(typed: str) -> str:
    """The name as it is kept: composed, trimmed and singly spaced. Raises a `Refusal`."""
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    if len(name) > MAX_NAME_CHARS:
        raise Invalid("bad_name", f"the name is too long: at most {MAX_NAME_CHARS} characters")
    if has_control_characters(name):
        raise Invalid("bad_name", "a name cannot hold control characters")
    key = name_key(name)
    if not key:
        raise Invalid("bad_name", "a name needs at least one visible character")
    if _letters(key) in _RESERVED:
        raise Conflict("name_taken", f"the name {name!r} would pass for a deleted account")
    # A name is one segment of a URL's path, where these cannot be escaped.
    if "/" in name or "\\" in name or name in (".", ".."):
        raise Invalid("bad_name", "a name cannot hold / or \\, or be . or ..")
    return name


def has_control_characters(text: str) -> bool:
    return any(unicodedata.category(c) in ("Cc", "Cf", "Cs") and c not in _JOINERS for c in text)


def invent_name(language: Language, digits: int) -> str:
    words = secrets.choice(_MANNERS)[language] + secrets.choice(_CALLINGS)[language]
    return f"{words}{secrets.randbelow(10**digits):0{digits}}"
