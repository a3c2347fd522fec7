"""Why something was refused, in no language yet. The words are in `domain/causes/`."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Final

from msgspec import Struct

_MISSING_FIELD: Final = "Object missing required field `"


class Cause(Struct, frozen=True):
    """A stable code, and what fills the slots of its text."""

    code: str
    arguments: "dict[str, str | int | Cause]"
    """A string is to be shown as it is."""

    def __str__(self) -> str:
        return self.worded("en")

    def worded(self, language: str) -> str:
        slots = {
            name: value.worded(language) if isinstance(value, Cause) else value
            for name, value in self.arguments.items()
        }
        return _texts()[self.code][language].format_map(slots)


def because(code: str, /, **arguments: str | int | Cause) -> Cause:
    """Write the code and the arguments' names out: a test holds each call against its texts."""
    return Cause(code, arguments)


def worded(cause: Cause | str, language: str) -> str:
    """For an error's `cause`, which may be plain text."""
    return cause.worded(language) if isinstance(cause, Cause) else cause


def term(word: str) -> Cause | str:
    """A word for a slot, such as `role`. One that no page shows needs no text."""
    code = f"term.{word.replace(' ', '_')}"
    return Cause(code, {}) if code in _texts() else word


def misfit(message: str) -> Cause | str:
    """msgspec's complaint about a value, of which it gives nothing but the sentence."""
    fault, at, place = message.removesuffix("`").rpartition(" - at `")
    if at and fault.startswith("Expected "):
        return because("wrong_value", wanted=fault.removeprefix("Expected "), place=place)
    if at and fault.startswith(_MISSING_FIELD):
        return because("at_field", cause=misfit(fault), place=place)
    if message.startswith(_MISSING_FIELD):
        return because("missing_field", name=message.removeprefix(_MISSING_FIELD).rstrip("`"))
    return message


@cache
def templates() -> dict[str, dict[str, dict[str, str]]]:
    """By topic, code and language, in the syntax of `str.format`."""
    return {
        file.name.removesuffix(".toml"): tomllib.loads(file.read_text(encoding="utf-8"))
        for file in (files("domain") / "causes").iterdir()
        if file.name.endswith(".toml")
    }


@cache
def _texts() -> dict[str, dict[str, str]]:
    return {code: text for topic in templates().values() for code, text in topic.items()}
