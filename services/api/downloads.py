"""What the routes that send files share."""

from typing import Annotated, Final, TypeAlias
from urllib.parse import quote

from litestar.params import QueryParameter

from domain.kernel.texts import Language
from services.api.limits import AnyRequest

CSV: Final = "text/csv"

Lang: TypeAlias = Annotated[
    Language | None, QueryParameter(description="By default, the language of `Accept-Language`.")
]


def language_of(request: AnyRequest, asked: Language | None) -> Language:
    accepted = request.headers.get("accept-language", "").strip().lower()
    return asked or ("zh" if accepted.startswith("zh") else "en")


def attachment(name: str) -> dict[str, str]:
    """Headers for a download. `name` may hold anything that a player typed."""
    return _named("attachment", name)


def inline(name: str) -> dict[str, str]:
    """Headers for a file that a browser shows, and saves under this name."""
    return _named("inline", name)


def _named(manner: str, name: str) -> dict[str, str]:
    plain = "".join(c if c.isascii() and (c.isalnum() or c in "-.") else "_" for c in name)
    disposition = f"{manner}; filename=\"{plain}\"; filename*=UTF-8''{quote(name, safe='')}"
    return {"Content-Disposition": disposition, "X-Content-Type-Options": "nosniff"}
