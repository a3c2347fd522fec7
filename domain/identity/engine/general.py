"""How a general is declared, with the names and texts of their skills."""

from typing import Any, Literal

from domain.identity.engine.abilities import Ability
from domain.identity.engine.book import GENERALS, TEXTS, words
from domain.kernel.texts import Text


def _skill(id: str, zh: str, en: str, text: Text, **traits: Any) -> Ability:
    words(f"name.{id}", zh, en)
    TEXTS[f"text.{id}"] = text
    return Ability(id, **traits)


class General:
    def __init__(
        self,
        id: str,
        zh: str,
        en: str,
        kingdom: str,
        *,
        hp: int,
        gender: Literal["male", "female"] = "male",
        pack: str = "standard",
        offered_to_lord: bool = False,
    ) -> None:
        self.id = id
        self.kingdom = kingdom
        self.hp = hp
        self.gender = gender
        self.pack = pack
        self.offered_to_lord = offered_to_lord
        self.skills: list[Ability] = []
        self.gains: list[str] = []
        words(f"character.{id}", zh, en)
        words(f"mode.general.{id}", zh, en)
        GENERALS[id] = self

    def skill(self, id: str, zh: str, en: str, text: Text, **traits: Any) -> Ability:
        """`traits` are `Ability`'s fields."""
        self.skills.append(_skill(id, zh, en, text, **traits))
        return self.skills[-1]

    def later_skill(self, id: str, zh: str, en: str, text: Text) -> Ability:
        """One that the general can gain in play."""
        self.gains.append(id)
        return _skill(id, zh, en, text)

    def skills_as(self, role: str | None) -> tuple[str, ...]:
        return tuple(each.id for each in self.skills if role == "lord" or not each.lord)
