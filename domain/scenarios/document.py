"""A scenario file's bytes as TOML, however they were saved or typed."""

import re
import tomllib
import unicodedata
from collections.abc import Callable, Collection
from typing import Any, Final

from domain.kernel.causes import Cause, because, term
from domain.kernel.decoding import decoded
from domain.kernel.errors import BadInput, unknown
from domain.scenarios.syntax import syntax_fault

MAX_BYTES: Final = 64 * 1024
MAX_NESTING: Final = 8

# One that is never closed counts too, or each quote in it would start the search again.
_STRINGS_AND_COMMENTS: Final = re.compile(
    r'"""(?:[^"\\]|\\[\s\S]|"(?!""))*+"{0,5}'
    r"|'{3}(?:[^']|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]|\\.)*+"?'
    r"|'[^'\n]*+'?"
    r"|\#.*"
)
_LONG_DOTTED_KEY: Final = re.compile(rf"(?:\.[ \t]*+[\w-]++[ \t]*+){{{MAX_NESTING}}}")
_CAPITAL_FLAG: Final = re.compile(r"(?<==)[ \t]*(?:true|false)\b", re.IGNORECASE)
_CHINESE_KEY: Final = re.compile(
    rf"{_STRINGS_AND_COMMENTS.pattern}|(?<![\w-])(?P<key>[^\W\x00-\x7f]\w*+)(?=[ \t]*+=)"
)
_CODE_FENCE: Final = re.compile(r"^```\w*[ \t]*$", re.MULTILINE)
_TYPED_MARKS: Final = str.maketrans("“”‘’【】、", "\"\"''[],", "\u200b\ufeff")


def folded(text: str) -> str:
    """One spelling for a name: no capitals, full-width letters or stray spaces."""
    words = unicodedata.normalize("NFKC", text).translate(_TYPED_MARKS).lower()
    return "_".join(re.split(r"[\s_-]+", words.strip()))


def text_of(data: bytes) -> str:
    if len(data) > MAX_BYTES:
        raise BadInput(because("scenario_too_large", n=MAX_BYTES // 1024))
    if (file := decoded(data)) is None:
        raise BadInput(because("scenario_not_text"))
    return re.sub(r"\r\n?", "\n", file.text).lstrip("\ufeff")


def source(data: bytes) -> tuple[str, dict[str, Any]]:
    """The file as proper TOML, and its keys."""
    text = text_of(data)
    try:
        return text, _parsed(text)
    except ValueError:
        # Input methods and word processors put look-alikes in place of TOML's punctuation.
        plain = unicodedata.normalize("NFKC", text).translate(_TYPED_MARKS)
        # A scenario copied from a chat or a forum comes with its fence.
        plain = _CODE_FENCE.sub("", plain)
        # TOML wants quotes round a key such as 星, which nobody would think of.
        plain = _CHINESE_KEY.sub(lambda x: f'"{x[0]}"' if x["key"] else x[0], plain)
        plain = _CAPITAL_FLAG.sub(lambda flag: flag[0].lower(), plain)
    try:
        return plain, _parsed(plain)
    except ValueError as error:
        raise BadInput(syntax_fault(error)) from None


def keyed(value: object, known: Collection[str]) -> dict[str, Any]:
    """A TOML table under its keys' proper spellings."""

    def spelling(given: str) -> str:
        if folded(given) not in known:
            raise unknown("key", given.strip(), known)
        return folded(given)

    return rekeyed(value, spelling)


def rekeyed(value: object, resolve: Callable[[str], str]) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise BadInput(because("not_keys", found=described(value)))
    table: dict[str, Any] = {}
    for given, item in value.items():
        key = resolve(given)
        if key in table:
            raise BadInput(because("key_twice", key=key))
        table[key] = item
    return table


def described(value: object) -> Cause | str:
    if isinstance(value, list | dict):
        return term("a list" if isinstance(value, list) else "a table")
    if isinstance(value, int) and value.bit_length() > 64:
        return term("a huge number")
    if value is None:
        return because("found_value", value="null")
    if isinstance(value, str):
        return because("found_text", text=value[:40])
    return because("found_value", value=str(value).lower())


def _parsed(text: str) -> dict[str, Any]:
    bare = _STRINGS_AND_COMMENTS.sub("s", text)
    depth = deepest = 0
    for bracket in re.findall(r"[\[\]{}]", bare):
        depth = depth + 1 if bracket in "[{" else max(depth - 1, 0)
        deepest = max(deepest, depth)
    if deepest > MAX_NESTING or _LONG_DOTTED_KEY.search(bare):
        raise BadInput(because("scenario_too_deep", n=MAX_NESTING))
    return tomllib.loads(text)
