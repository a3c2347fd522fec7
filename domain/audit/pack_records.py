"""What a pack's record must be like to be shown. One in a replay file is anybody's text."""

import re
from typing import Final

import msgspec

from domain.kernel.causes import Cause, because
from domain.kernel.game import Catalog, PackRecord

MAX_COUNT: Final = 1000
"""Of a pack's characters, kinds of card, skills and copies in the deck, and of anyone's HP."""
MAX_ID: Final = 60
MAX_NAME: Final = 100
MAX_TEXT: Final = 2000
MAX_REVISION: Final = 2**31 - 1

_ID: Final = re.compile(rf"[a-z_][a-z0-9_]{{0,{MAX_ID - 1}}}")


def fault_in(record: PackRecord) -> Cause | None:
    try:
        # A pack's own code may have put anything where a text or a number belongs.
        record = msgspec.json.decode(msgspec.json.encode(record), type=PackRecord)
    except (msgspec.ValidationError, TypeError, UnicodeError) as error:
        return because("pack_wrong_type", error=str(error))
    catalog, pack = record.catalog or Catalog({}, (), ()), record.id[:MAX_ID]
    characters, texts = catalog.characters, catalog.texts
    named = [each.id for each in catalog.cards] + [each.id for each in catalog.skills]
    for id in (record.id, *record.characters, *named, *[each.id for each in characters]):
        if not _ID.fullmatch(id):
            return because("pack_odd_id", pack=pack, id=id[:MAX_ID], n=MAX_ID)
    counts = [record.cards, *map(len, (record.characters, characters, catalog.cards))]
    counts += [len(catalog.skills), *[each.hp for each in characters]]
    if not (1 <= record.revision <= MAX_REVISION and 0 <= min(counts) <= max(counts) <= MAX_COUNT):
        return because("pack_out_of_range", pack=pack, n=MAX_COUNT)
    for key, text in texts.items():
        most = MAX_NAME if key.startswith(("name.", "character.")) else MAX_TEXT
        if max(len(text.zh), len(text.en)) > most:
            return because("pack_text_too_long", pack=pack, key=key[:MAX_NAME], n=most)
    if record.catalog is not None:
        generals = (*record.characters, *[each.id for each in characters])
        for key in (*[f"character.{x}" for x in generals], *[f"name.{x}" for x in named]):
            if key not in texts:
                return because("pack_text_missing", pack=pack, key=key)
    return None
