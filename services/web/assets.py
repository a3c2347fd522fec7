"""Static files, served compressed under an address that changes whenever any of them does."""

import gzip
import hashlib
import posixpath
import re
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Final

from litestar import Request, Response
from litestar.exceptions import NotFoundException

STATIC: Final = Path(__file__).parent / "static"
MEDIA_TYPES: Final = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
    ".jpg": "image/jpeg",
    ".png": "image/png",
}
FOR_GOOD: Final = {"Cache-Control": "public, max-age=31536000, immutable"}
_PACKED_ALREADY: Final = ("font/woff2", "image/jpeg", "image/png")
_IMPORT: Final = re.compile(
    r"""^((?:import|export)\b[^;()]*?["'])(\.[^"']+\.js)(?=["'])""", re.MULTILINE
)
_COMMENT_LINES: Final = re.compile(r"^ *(?://.*|/\*(?:(?!\*/)[\s\S])*\*/)$", re.MULTILINE)
_INDENTS: Final = re.compile(r"^ +", re.MULTILINE)


@cache
def _files() -> dict[str, Path]:
    """Requests are looked up here, so no address can reach any other file."""
    found = sorted(path for path in STATIC.rglob("*") if path.suffix in MEDIA_TYPES)
    return {path.relative_to(STATIC).as_posix(): path for path in found}


@cache
def _version() -> str:
    digest = hashlib.sha256()
    for name, path in _files().items():
        digest.update(name.encode() + path.read_bytes())
    return digest.hexdigest()[:12]


def asset_url(name: str, root: str = "static") -> str:
    return f"/{root}/{_version()}/{name}"


def caching(version: str) -> dict[str, str]:
    """During an upgrade a page may ask for another release's file. It gets ours, not to be kept."""
    is_ours = version == _version()
    return FOR_GOOD if is_ours else {"Cache-Control": "no-store"}


def stylesheets(folders: tuple[str, ...]) -> list[str]:
    """The shared sheets, then those of these folders of `css/`."""
    own = [name for folder in folders for name in _joined() if name.startswith(f"css/{folder}/")]
    return ["css/tokens.css", "css/base.css", *own]


@cache
def _joined() -> dict[str, list[str]]:
    """A folder's sheets are served as one, which compresses better."""
    sheets: dict[str, list[str]] = {}
    for name in _files():
        if name.startswith("css/") and name.count("/") > 1:
            sheets.setdefault(f"{posixpath.dirname(name)}/all.css", []).append(name)
    return sheets


@cache
def modules_behind(entry: str) -> tuple[str, ...]:
    """A module and all that it imports, so that a page can ask for them in one round trip."""
    found = [entry]
    for name in found:
        for _, target in _IMPORT.findall(read_asset(name)):
            if (imported := resolve(name, target)) not in found:
                found.append(imported)
    return tuple(found)


def relinked(name: str, prefix: str) -> str:
    """A module's source, importing each other module as `prefix` and its full name."""
    return _IMPORT.sub(lambda it: f"{it[1]}{prefix}{resolve(name, it[2])}", read_asset(name))


def resolve(name: str, target: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), target))


def read_asset(name: str) -> str:
    """Without comments and indents, which are a quarter of the bytes. Lines keep their numbers."""
    parts = _joined().get(name, [name])
    source = "".join((STATIC / part).read_text(encoding="utf-8") for part in parts)
    bare = _COMMENT_LINES.sub(lambda comment: "\n" * comment[0].count("\n"), source)
    return _INDENTS.sub("", bare)


@cache
def _served(name: str) -> bytes:
    is_source = name.startswith(("js/", "css/"))
    return read_asset(name).encode() if is_source else _files()[name].read_bytes()


@lru_cache(maxsize=256)
def _gzipped(content: bytes) -> bytes:
    return gzip.compress(content, mtime=0)


def compressed(
    request: Request[Any, Any, Any],
    content: bytes,
    media_type: str,
    headers: dict[str, str],
    status: int = 200,
    *,
    keep: bool = True,
) -> Response[bytes]:
    """`keep` is for content that will be asked for again, byte for byte."""
    packed = takes_gzip(request) and media_type not in _PACKED_ALREADY
    if packed:
        content = _gzipped(content) if keep else gzip.compress(content, compresslevel=6)
    return negotiated(content, media_type, headers, status, packed=packed)


def takes_gzip(request: Request[Any, Any, Any]) -> bool:
    return "gzip" in request.headers.get("accept-encoding", "")


def negotiated(
    content: bytes, media_type: str, headers: Mapping[str, str], status: int = 200, *, packed: bool
) -> Response[bytes]:
    """`packed` says whether `content` is gzipped already."""
    headers = {**headers, "Vary": "Accept-Encoding", "X-Content-Type-Options": "nosniff"}
    if packed:
        headers["Content-Encoding"] = "gzip"
    return Response(content, media_type=media_type, headers=headers, status_code=status)


def asset_response(request: Request[Any, Any, Any], version: str, name: str) -> Response[bytes]:
    if name not in _files() and name not in _joined():
        raise NotFoundException("there is no such file")
    return compressed(request, _served(name), MEDIA_TYPES[Path(name).suffix], caching(version))
