"""Cuts the brush face for names that its first cut lacks. `static/fonts/README.md` has the plan."""

from io import BytesIO
from typing import Final

from domain.kernel.game import Catalog
from infra.database import Database
from services.web.assets import STATIC

MEDIA_TYPE: Final = "font/woff"
MOST_LETTERS: Final = 200
"""In one request. `js/lib/brush.js` has the same number."""
FIRST_CUT: Final = "".join((STATIC / "fonts" / "brush.txt").read_text(encoding="utf-8").split())
FACE: Final = STATIC / "fonts" / "face.woff"


def lacking(catalog: Catalog) -> str:
    """The letters of its characters' and cards' names, and its roles' seals, that the first cut
    lacks."""
    keys = [f"character.{each.id}" for each in catalog.characters]
    keys += [f"name.{each.id}" for each in catalog.cards]
    letters = {letter for key in keys for letter in catalog.texts[key].zh}
    letters |= {catalog.texts[f"name.{role}"].zh[0] for role in catalog.roles}
    return "".join(sorted(letters.difference(FIRST_CUT)))


def cut(letters: str) -> bytes:
    """A font of those letters that the face has."""
    # Only the lane comes here, so no API process needs to hold the library.
    from fontTools.subset import Options, Subsetter
    from fontTools.ttLib import TTFont

    font = TTFont(BytesIO(FACE.read_bytes()), recalcBBoxes=False, recalcTimestamp=False)
    # The licence is in the names. The space is because browsers refuse a font with no glyph.
    subsetter = Subsetter(Options(name_IDs=["*"]))
    subsetter.populate(text=f" {letters}")
    subsetter.subset(font)
    font.flavor = "woff"
    font.save(file := BytesIO())
    return file.getvalue()


async def cut_job(_: Database, letters: str) -> bytes:
    return cut(letters)
