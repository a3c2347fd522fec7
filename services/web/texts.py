"""The client's own words, one TOML file an area, and the choice of language."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Final

import msgspec

from domain.kernel.causes import templates
from domain.kernel.texts import LANGUAGES, Language, Text

TEXTS: Final = Path(__file__).parent / "texts"
LANGUAGE_COOKIE: Final = "shiguan_language"
CAUSE_TOPICS: Final = {
    "common": ("common",),
    "site": ("options",),
    "table": ("orders",),
    "replay": ("viewing",),
    "account": ("rest",),
    "notices": ("notices",),
    "clubs": ("clubs",),
    "records": ("history", "replay_file", "audit"),
    "lab": ("scenario",),
}
"""The files of `domain/causes/` that the pages of each area carry."""
LATE_AREAS: Final = ("notices",)
"""Those that `lib/late-texts.js` may fetch for a page that does not carry them."""
_ACCEPTED: Final = re.compile(r"\s*([a-z]+)[\w-]*\s*(?:;\s*q=([01](?:\.\d*)?))?\s*")


@cache
def area_texts(area: str) -> dict[str, Text]:
    """The texts of every file whose name starts with `area`."""
    texts: dict[str, Text] = {}
    for path in sorted(TEXTS.glob(f"{area}*.toml")):
        texts |= msgspec.convert(tomllib.loads(path.read_text(encoding="utf-8")), dict[str, Text])
    return texts


def texts_for(
    areas: Iterable[str], languages: Iterable[Language]
) -> dict[Language, dict[str, str]]:
    """The shared texts and those of `areas`, as `lib/i18n.js` reads them."""
    texts: dict[str, Text] = {}
    for area in ("common", *areas):
        texts |= area_texts(area) | area_causes(area)
    return {
        language: {key: text[language] for key, text in texts.items()} for language in languages
    }


@cache
def area_causes(area: str) -> dict[str, Text]:
    return {
        f"cause.{code}": Text(zh=_for_pages(text["zh"]), en=_for_pages(text["en"]))
        for topic in CAUSE_TOPICS.get(area, ())
        for code, text in templates()[topic].items()
    }


def _for_pages(template: str) -> str:
    """A page's slots take no `!r` and no format."""
    pieces = []
    for words, name, _, conversion in Formatter().parse(template):
        slot = "" if name is None else f"{{{name}}}"
        pieces += [words, f"'{slot}'" if conversion else slot]
    return "".join(pieces)


def choose_language(chosen: str | None, accept_language: str) -> Language:
    """The visitor's own choice, else the browser's favourite among ours, else English."""
    entries = map(_ACCEPTED.fullmatch, accept_language[:200].lower().split(","))
    ranked = sorted(filter(None, entries), key=lambda entry: -float(entry[2] or 1))
    for wish in (chosen, *(entry[1] for entry in ranked if float(entry[2] or 1) > 0)):
        for language in LANGUAGES:
            if wish == language:
                return language
    return "en"
