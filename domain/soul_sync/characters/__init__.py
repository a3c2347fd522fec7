"""The characters, one file each, with their synced forms."""

from typing import Final

from domain.soul_sync.characters import bgs, brs, dm, str_
from domain.soul_sync.skills import Form
from domain.soul_sync.table import Player

_FILES: Final = (brs, dm, bgs, str_)

CHARACTERS: Final[dict[str, Form]] = {file.base.id: file.base for file in _FILES}
SYNCED_FORMS: Final[dict[str, Form]] = {file.base.id: file.synced for file in _FILES}
"""By the id of the base character."""
FORMS: Final[dict[str, Form]] = {
    form.id: form for file in _FILES for form in (file.base, file.synced)
}


def form_of(player: Player) -> Form:
    return FORMS[player.form or ""]
