"""Reads the pictures and sounds that packs and the operator bring. See docs/hosting.md."""

import hashlib
import re
import unicodedata
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path
from typing import Final, Literal, TypeAlias
from xml.etree import ElementTree

from domain.games import GAMES, cached_until_install, families
from domain.kernel.errors import BadInput
from infra.settings import variable

Kind: TypeAlias = Literal["emblem", "portrait", "sound"]

SVG: Final = "image/svg+xml"
MEDIA_TYPES: Final = {
    ".png": "image/png",
    **dict.fromkeys((".jpg", ".jpeg", ".jfif"), "image/jpeg"),
    ".webp": "image/webp",
    ".avif": "image/avif",
    ".gif": "image/gif",
    ".svg": SVG,
    ".mp3": "audio/mpeg",
    ".m4a": "audio/mp4",
    ".wav": "audio/wav",
    **dict.fromkeys((".ogg", ".opus"), "audio/ogg"),
    ".flac": "audio/flac",
}
MAX_KIB: Final[dict[Kind, int]] = {"emblem": 16, "portrait": 1024, "sound": 1024}
TABLE_SOUNDS: Final = ("chime", "attack", "dodge", "damage", "heal", "judgement", "death")
"""`js/table/synth.js` has the same names."""

_PACKS_FOLDERS: Final = ("art", "portraits", "sounds")
_CLUTTER: Final = re.compile(
    r"\..*|__macosx|@eadir|icon\r|(eh)?thumbs\.db|desktop\.ini|.*:zone\.identifier"
    r"|licen[cs]e|readme|.*\.(txt|md)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class File:
    path: Path
    media_type: str
    content: bytes

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.content).hexdigest()[:16]


Files: TypeAlias = dict[tuple[Kind, str], File]
"""By kind, and the id of what each shows or sounds."""


@dataclass
class Media:
    of_packs: dict[str, Files] = field(default_factory=dict)
    of_operator: Files = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    """A line for each file that is passed over."""

    def chosen(self, packs: Container[str]) -> Files:
        """The operator's, else an installed pack's, else a built-in one's."""
        found: Files = {}
        for files in (*(x for id, x in self.of_packs.items() if id in packs), self.of_operator):
            for kind, id in files:
                if kind == "emblem":
                    found.pop(("portrait", id), None)
            found |= files
        return found

    @cached_property
    def by_digest(self) -> dict[str, File]:
        sources = (*self.of_packs.values(), self.of_operator)
        return {file.digest: file for files in sources for file in files.values()}


@cached_until_install
def load_media(folder: str) -> Media:
    """Every pack's, and all that lies below the operator's `folder`. Raises `BadInput`."""
    media, reader = Media(), _Reader()
    for game in families().values():
        for pack in game.offered_packs:
            folders = [Path(home, name) for home in pack.folders for name in _PACKS_FOLDERS]
            media.of_packs[pack.id] = reader.read(filter(Path.is_dir, folders), media.problems)
    if folder:
        if not (root := Path(folder).expanduser()).is_dir():
            raise BadInput(f"{variable('media_folder')}: there is no folder {folder}")
        media.of_operator = reader.read([root], media.problems)
    return media


class _Reader:
    def __init__(self) -> None:
        generals: dict[str, tuple[str, ...]] = {}
        sounds: dict[str, tuple[str, ...]] = dict.fromkeys(TABLE_SOUNDS, ())
        for game in GAMES.values():
            if not game.offered_packs:
                continue
            catalog = game.catalog(None)
            for id in [each.id for each in catalog.characters]:
                text = catalog.texts[f"character.{id}"]
                generals[id] = text.zh, text.en
            for id in [each.id for each in catalog.cards] + [each.id for each in catalog.skills]:
                text = catalog.texts[f"name.{id}"]
                sounds[id] = text.zh, text.en
        self._generals, self._sounds = _by_name(generals), _by_name(sounds)

    def read(self, folders: Iterable[Path], problems: list[str]) -> Files:
        files: Files = {}
        for path in (path for folder in folders for path in _files_below(folder, problems)):
            try:
                kind = _kind_of(path)
                keys = [(kind, id) for id in self._ids_for(kind, path)]
                if earlier := next(filter(None, map(files.get, keys)), None):
                    raise BadInput(f"{earlier.path} is the {kind} of {keys[0][1]} already")
                files |= dict.fromkeys(keys, _file(kind, path))
            except (BadInput, OSError) as error:
                problems.append(_problem(path, error))
        return files

    def _ids_for(self, kind: Kind, path: Path) -> list[str]:
        known = self._sounds if kind == "sound" else self._generals
        # Windows hides extensions, so people make caocao.png.png.
        name = _folded(path.name.partition(".")[0])
        if name not in known:
            what = "card, skill or sound of the table" if kind == "sound" else "general"
            nearest = get_close_matches(name, known, n=1, cutoff=0.5)
            hint = f"; the nearest is {known[nearest[0]][0]}" if nearest else ""
            if any(unicodedata.category(each) == "Cs" for each in path.name):
                hint = "; it is not in UTF-8"
            raise BadInput(f"no {what} has this name{hint}")
        return known[name]


def _by_name(names: Mapping[str, Iterable[str]]) -> dict[str, list[str]]:
    """A name may belong to several ids. An id stands only for itself."""
    ids: dict[str, list[str]] = {}
    for id, each in names.items():
        for name in {*map(_folded, each)}:
            ids.setdefault(name, []).append(id)
    return ids | {_folded(id): [id] for id in names}


def _folded(name: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold()))


def _files_below(folder: Path, problems: list[str], above: tuple[Path, ...] = ()) -> Iterator[Path]:
    """Through links too, unless they lead round in a circle."""
    if (real := folder.resolve()) in above:
        return
    try:
        found = {x: x.is_dir() for x in sorted(folder.iterdir()) if not _CLUTTER.fullmatch(x.name)}
    except OSError as error:
        problems.append(_problem(folder, error))
        return
    for path, is_folder in found.items():
        yield from _files_below(path, problems, (*above, real)) if is_folder else [path]


def _problem(path: Path, error: BadInput | OSError) -> str:
    line = f"{path}: {error.strerror if isinstance(error, OSError) else error}"
    # A name out of an archive may be in any encoding.
    return line.encode(errors="backslashreplace").decode()


def _kind_of(path: Path) -> Kind:
    if (media_type := MEDIA_TYPES.get(path.suffix.lower())) is None:
        raise BadInput(f"a picture or sound must be one of {', '.join(MEDIA_TYPES)}")
    if media_type.startswith("audio/"):
        return "sound"
    return "emblem" if media_type == SVG and path.parent.name.lower() == "art" else "portrait"


def _file(kind: Kind, path: Path) -> File:
    size, most = path.stat().st_size, MAX_KIB[kind]
    if size == 0:
        raise BadInput("it is empty")
    if size > most * 1024:
        raise BadInput(f"it has {-(-size // 1024)} KiB, and the most for any {kind} is {most} KiB")
    file = File(path, MEDIA_TYPES[path.suffix.lower()], path.read_bytes())
    if file.media_type == SVG:
        _check_svg(file.content)
    return file


def _check_svg(content: bytes) -> None:
    """A browser would draw nothing, and say nothing."""
    try:
        root = ElementTree.fromstring(content.decode("utf-8-sig"))
    except (UnicodeError, ElementTree.ParseError) as error:
        raise BadInput(f"it is not XML in UTF-8: {error}") from None
    if root.tag != "{http://www.w3.org/2000/svg}svg":
        raise BadInput('it must begin with <svg xmlns="http://www.w3.org/2000/svg"')
