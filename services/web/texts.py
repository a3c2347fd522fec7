"""The client's own words, one TOML file an area, and the choice of language."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Final

import msgspec

from domain.kernel.texts import LANGUAGES, Language, Text

TEXTS: Final = Path(__file__).parent / "texts"
LANGUAGE_COOKIE: Final = "shiguan_language"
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
    texts = {key: text for area in ("common", *areas) for key, text in area_texts(area).items()}
    return {
        language: {key: text[language] for key, text in texts.items()} for language in languages
    }


def causes_for(areas: Iterable[str], language: Language) -> dict[str, str]:
    """The server's English sentences with their translations, as `lib/causes.js` reads them."""
    causes = area_causes(language)
    return {en: ours for area in ("common", *areas) for en, ours in causes.get(area, {}).items()}


@cache
def area_causes(language: Language) -> dict[str, dict[str, str]]:
    if language == "en":
        return {}
    return tomllib.loads((TEXTS / "causes" / f"{language}.toml").read_text(encoding="utf-8"))


def choose_language(chosen: str | None, accept_language: str) -> Language:
    """The visitor's own choice, else the browser's favourite among ours, else English."""
    entries = map(_ACCEPTED.fullmatch, accept_language[:200].lower().split(","))
    ranked = sorted(filter(None, entries), key=lambda entry: -float(entry[2] or 1))
    for wish in (chosen, *(entry[1] for entry in ranked if float(entry[2] or 1) > 0)):
        for language in LANGUAGES:
            if wish == language:
                return language
    return "en"
