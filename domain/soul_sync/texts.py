"""Every word of the game but the cards', which come with the deck, in both languages."""

import tomllib
from typing import Final

from domain.kernel.texts import Text
from domain.soul_sync.characters import CHARACTERS, FORMS, SYNCED_FORMS
from domain.soul_sync.packaged import packaged_text


def _gathered() -> dict[str, Text]:
    written = tomllib.loads(packaged_text("texts.toml"))
    texts = {
        f"{group}.{key}": Text(*pair)
        for group, entries in written.items()
        for key, pair in entries.items()
    }
    for form in FORMS.values():
        texts |= form.texts | {f"character.{form.id}": form.name, f"name.{form.id}": form.name}
        texts[f"numbers.{form.id}"] = Text(
            f"HP {form.hp}，AP上限 {form.max_ap}，RAN {form.ran}",
            f"HP {form.hp}, max AP {form.max_ap}, RAN {form.ran}",
        )
    for id, base in CHARACTERS.items():
        synced, condition = SYNCED_FORMS[id], texts[f"condition.{id}"]
        before, after = texts[f"numbers.{id}"], texts[f"numbers.{synced.id}"]
        texts[f"option.characters.{id}"] = base.name
        texts[f"text.{id}"] = Text(
            f"{before.zh}。同调为{synced.name.zh}的条件：{condition.zh}",
            f"{before.en}. To sync into {synced.name.en}: {condition.en}",
        )
        texts[f"text.{synced.id}"] = Text(
            f"{after.zh}。{base.name.zh}的同调形态。",
            f"{after.en}. The synced form of {base.name.en}.",
        )
    return texts


TEXTS: Final = _gathered()
RESERVED_IDS: Final = frozenset(key[5:] for key in TEXTS if key.startswith("name."))
"""No card may have one of these ids: it would take over the name, and confuse an option's `do`."""
