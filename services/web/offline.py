"""A replay as one HTML file, which carries the viewer, its styles and the match within it."""

import hashlib
import re
from base64 import b64encode
from functools import cache
from typing import Final

import msgspec

from domain.kernel.cards import OMNISCIENT
from domain.kernel.game import Catalog
from domain.kernel.texts import LANGUAGES
from domain.replay.film import beliefs_of, film_of, odds_of
from domain.replay.record import Record, Sealed
from infra.media import Files
from services.history.records import opened
from services.web import brush
from services.web.assets import (
    MEDIA_TYPES,
    STATIC,
    modules_behind,
    read_asset,
    relinked,
    resolve,
    stylesheets,
)
from services.web.media import MediaList, files_for
from services.web.pages import TEMPLATES, VIEWER, game_module
from services.web.texts import texts_for

HEADERS: Final = {
    # The file states the rest of its policy itself, so that it holds on a disk too.
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
}

_ENTRY: Final = "js/replay/offline.js"
_RELATIVE_URL: Final = re.compile(r"""url\(["']?(\.[^)"']+)["']?\)""")


def replay_html(record: Record, media_folder: str = "") -> str:
    film = film_of(record, range(OMNISCIENT, record.setup.seats + 1))
    page = VIEWER.with_boards([record.game.id])
    entries = (_ENTRY, game_module(record.game.id))
    names = dict.fromkeys(name for entry in entries for name in modules_behind(entry))
    script = read_asset("js/theme.js") + read_asset("js/replay/unpack.js")
    params = {
        "film": film,
        "beliefs": beliefs_of(record),
        "odds": odds_of(record),
        "media": _pictures(record, media_folder),
    }
    style = _style(page.styles) + (_names_face(film.catalog) if "js/lib/brush.js" in names else "")
    return TEMPLATES.get_template("offline.html").render(
        title=film.title,
        icon=_data_url("art/seal.svg"),
        script=script,
        script_hash=_hash(script),
        style=style,
        style_hash=_hash(style),
        pack={"entries": entries, "modules": {name: relinked(name, "packed:") for name in names}},
        boot={
            "language": None,
            "texts": texts_for(page.texts, LANGUAGES),
            "me": None,
            "params": msgspec.to_builtins(params),
        },
    )


def page_file(sealed: Sealed, media_folder: str) -> bytes:
    return replay_html(opened(sealed), media_folder).encode()


def _pictures(record: Record, media_folder: str) -> MediaList:
    """Portraits are large, so it carries only those of the characters that were played."""
    summary = record.game.summarize(record.setup, (event for _, event in record.played))
    played = {id for seat in summary.seats for id in (seat.character, *seat.characters)}
    files: Files = {
        (kind, id): file
        for (kind, id), file in files_for(record.game, record.setup, media_folder).items()
        if kind == "emblem" or (kind == "portrait" and id in played)
    }
    return MediaList.of(files, lambda file: _embedded(file.content, file.media_type))


@cache
def _style(folders: tuple[str, ...]) -> str:
    return "\n".join(map(_with_files_inlined, stylesheets(folders)))


def _names_face(catalog: Catalog) -> str:
    """What `js/lib/brush.js` would fetch from a server."""
    letters = brush.lacking(catalog)
    if not letters:
        return ""
    url = _embedded(brush.cut(letters), brush.MEDIA_TYPE)
    return f'@font-face{{font-family:"Shiguan Brush Names";font-weight:400 900;src:url({url})}}'


def _with_files_inlined(sheet: str) -> str:
    css = read_asset(sheet)
    return _RELATIVE_URL.sub(lambda url: f"url({_data_url(resolve(sheet, url[1]))})", css)


def _data_url(name: str) -> str:
    path = STATIC / name
    return _embedded(path.read_bytes(), MEDIA_TYPES[path.suffix])


def _embedded(content: bytes, media_type: str) -> str:
    return f"data:{media_type};base64,{b64encode(content).decode()}"


def _hash(source: str) -> str:
    return "sha256-" + b64encode(hashlib.sha256(source.encode()).digest()).decode()
