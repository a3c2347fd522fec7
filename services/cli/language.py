"""The `--lang` option."""

import os
from collections.abc import Callable

import click

from domain.kernel.texts import LANGUAGES, Language


def language_option(
    default: Language | Callable[[], Language], help_text: str
) -> Callable[[Callable[..., None]], Callable[..., None]]:
    choice = click.Choice(LANGUAGES, case_sensitive=False)
    return click.option(
        "--lang", "--language", "language", type=choice, default=default, help=help_text
    )


def locale_language() -> Language:
    locale = os.environ.get("LC_ALL") or os.environ.get("LANG", "")
    return "zh" if locale.startswith("zh") else "en"
