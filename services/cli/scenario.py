"""`shiguan scenario`."""

import errno
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Final

import click

from domain.kernel.causes import because, worded
from domain.kernel.errors import BadInput
from domain.kernel.texts import Language, Text
from services.cli.language import language_option

if TYPE_CHECKING:
    from domain.scenarios.model import Scenario
    from domain.scenarios.runner import Outcome

HOLDS: Final = 0
FAILS: Final = 1
UNREADABLE: Final = 2
_TOTALS: Final = Text("{holds} 个成立，{fails} 个不成立", "{holds} passed, {fails} failed")
_UNREAD: Final = Text("，{n} 个无法读取", ", {n} could not be read")
_NO_FILES: Final = Text("这个文件夹里没有 .toml 文件", "this folder holds no .toml files")
_UNOPENED: Final[dict[int | None, str]] = {
    errno.ENOENT: "没有这个文件或文件夹",
    errno.EACCES: "没有读取它的权限",
    errno.EISDIR: "这是一个文件夹",
}


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--explain", is_flag=True, help="Print each moment, trigger and event in order.")
@language_option("en", "Of the messages and the explanation. Default: en.")
def scenario(files: tuple[Path, ...], explain: bool, language: Language) -> None:
    """Play scenario files, or the folders that hold them, and check what they expect."""
    statuses = [_play(path, explain, language) for path in _expanded(files, language)]
    if len(statuses) > 1:
        unreadable = statuses.count(UNREADABLE)
        rest = _UNREAD[language].format(n=unreadable) if unreadable else ""
        holds, fails = statuses.count(HOLDS), statuses.count(FAILS)
        click.echo(_TOTALS[language].format(holds=holds, fails=fails) + rest)
    sys.exit(max(statuses))


def _expanded(paths: tuple[Path, ...], language: Language) -> Iterator[Path]:
    for path in paths:
        inside = sorted(path.rglob("*.[tT][oO][mM][lL]")) if path.is_dir() else [path]
        if not inside:
            raise BadInput(f"{path}: {_NO_FILES[language]}")
        yield from inside


def _play(path: Path, explain: bool, language: Language) -> int:
    from domain.games import place_in_pack
    from domain.scenarios.document import MAX_BYTES
    from domain.scenarios.reader import read_scenario
    from domain.scenarios.runner import run_scenario

    try:
        with path.open("rb") as file:
            played = read_scenario(file.read(MAX_BYTES + 1))
    except (BadInput, OSError) as error:
        return _refuse(path, _unreadable(error, language))
    title = f": {played.title}" if played.title else ""
    try:
        outcome = run_scenario(played)
    except Exception as error:
        if played.memory is not None:
            # A changed one can hold a table that no rule was written for.
            broken = because("scenario_breaks_rules", error=type(error).__name__)
            return _refuse(path, broken.worded(language))
        if (place := place_in_pack(error)) is None:
            raise
        click.echo(_printable(f"FAIL {path}{title}"))
        click.echo(_printable(f"     {place}: {error!r}"))
        return FAILS
    if explain:
        _explain(played, outcome, language)
    click.echo(_printable(f"{'FAIL' if outcome.failures else 'ok  '} {path}{title}"))
    for cause in (*outcome.causes, *(each.cause for each in outcome.late)):
        click.echo(_printable(f"     {cause.worded(language)}"))
    return FAILS if outcome.failures else HOLDS


def _refuse(path: Path, why: str) -> int:
    click.echo(_printable(f"shiguan: {path}: {why}"), err=True)
    return UNREADABLE


def _unreadable(error: BadInput | OSError, language: Language) -> str:
    if isinstance(error, BadInput):
        return worded(error.cause, language)
    english = str(error.strerror)
    return Text(_UNOPENED.get(error.errno, f"无法读取（{english}）"), english)[language]


def _explain(played: "Scenario", outcome: "Outcome", language: Language) -> None:
    from domain.scenarios.explanation import explanation

    for line in explanation(played, outcome, language):
        click.echo(line)


def _printable(line: str) -> str:
    """A file's own words must not reach the terminal as control codes."""
    return "".join(letter if letter.isprintable() else "?" for letter in line)


commands: list[click.Command] = [scenario]
