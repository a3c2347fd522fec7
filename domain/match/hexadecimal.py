"""Shares, keys and receipts: 32 bytes each, written as lower-case hex."""

import re
from typing import Annotated, Final, TypeAlias

from msgspec import Meta

from domain.kernel.causes import Cause, because
from domain.kernel.errors import BadInput

_PATTERN: Final = "^[0-9a-f]{64}$"

Hex: TypeAlias = Annotated[str, Meta(pattern=_PATTERN, max_length=64)]


def checked_hex(what: Cause, typed: str) -> str:
    """Takes it as people paste it."""
    text = typed.strip().strip("\"'").lower()
    if not re.fullmatch(_PATTERN, text):
        raise BadInput(because("not_hex", what=what, given=text[:70]))
    return text
