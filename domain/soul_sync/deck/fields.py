"""Reads the values of one TOML table, forgiving letter case and stray spaces."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from typing import Any, TypeVar

from domain.kernel.errors import BadInput, unknown
from domain.kernel.texts import LANGUAGES, Text

WordT = TypeVar("WordT", bound=str)


def plain(word: str) -> str:
    return re.sub(r"[\s-]+", "_", unicodedata.normalize("NFKC", word).strip().lower())


class Fields:
    def __init__(self, raw: object, what: str) -> None:
        if not isinstance(raw, dict):
            raise BadInput(f"{what} must be a table of keys and values")
        self.values: dict[str, Any] = {}
        for key, value in raw.items():
            if plain(key) in self.values:
                raise BadInput(f"the key {plain(key)[:60]!r} is given twice")
            self.values[plain(key)] = value

    def allow_only(self, keys: Collection[str]) -> None:
        for key in self.values:
            if key not in keys:
                raise unknown("key", key, keys)

    def required(self, key: str) -> Any:
        if key not in self.values:
            raise BadInput(f"{key} is missing")
        return self.values[key]

    def number(self, key: str, low: int, high: int, default: int) -> int:
        value = self.values.get(key, default)
        quoted = isinstance(value, str) and re.fullmatch(r"\s*[+-]?\d{1,9}\s*", value)
        if quoted or (isinstance(value, float) and value.is_integer()):
            value = int(value)
        if type(value) is not int or not low <= value <= high:
            raise BadInput(f"{key} must be a whole number from {low} to {high}, not {value!r:.40}")
        return value

    def word(self, key: str) -> str:
        value = self.required(key)
        if not isinstance(value, str):
            raise BadInput(f"{key} must be text in quotes, not {value!r:.40}")
        return plain(value)

    def choice(self, key: str, choices: Sequence[WordT], what: str) -> WordT:
        word = self.word(key)
        for choice in choices:
            if choice == word:
                return choice
        raise unknown(what, word, choices)

    def items(self, key: str, most: int) -> list[object]:
        value = self.values.get(key, [])
        if not isinstance(value, list):
            raise BadInput(f"{key} must be a list")
        if len(value) > most:
            raise BadInput(f"{key} has {len(value)} entries; the limit is {most}")
        return value

    def text(self, key: str, longest: int) -> Text:
        both = Fields(self.required(key), f"{key}, with its zh and en,")
        both.allow_only(LANGUAGES)
        return Text(*(_line(both.values.get(at), f"{key}.{at}", longest) for at in LANGUAGES))


def _line(value: object, what: str, longest: int) -> str:
    if not isinstance(value, str) or not value.strip():
        raise BadInput(f"{what} must be text, and not empty")
    line = unicodedata.normalize("NFC", " ".join(value.split()))
    if len(line) > longest:
        raise BadInput(f"{what} has {len(line)} characters; the limit is {longest}")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in line):
        raise BadInput(f"{what} contains a control character")
    return line
