"""The place at which a list, ordered by time and id, goes on."""

import base64
from datetime import datetime
from typing import Annotated

import msgspec
from msgspec import Meta

from domain.kernel.causes import because
from domain.kernel.errors import BadInput

_Place = tuple[Annotated[datetime, Meta(tz=True)], Annotated[str, Meta(pattern=r"^[\w-]+$")]]


def cursor_after(time: datetime, last_id: str) -> str:
    return base64.urlsafe_b64encode(msgspec.json.encode((time, last_id))).decode().rstrip("=")


def place_of(cursor: str) -> tuple[datetime, str]:
    try:
        return msgspec.json.decode(base64.urlsafe_b64decode(cursor + "=="), type=_Place)
    except (ValueError, msgspec.DecodeError):
        raise BadInput(because("bad_cursor")) from None
