"""How a general is declared, with their skills."""

from collections.abc import Mapping
from typing import ClassVar, Final, Literal

from domain.kernel.game import Advice
from domain.sanguosha.declaring.mistakes import check_id, check_one_of
from domain.sanguosha.declaring.skills import Skill
from domain.sanguosha.declaring.worded import Worded
from domain.sanguosha.engine.abilities import OF_ROLE, Ability
from domain.sanguosha.engine.book import KINGDOMS, UNALIGNED, GeneralRule

MOST_HP: Final = 20
_TRAITS: Final = {
    "lord": ("主公技", "lord skill"),
    "compulsory": ("锁定技", "compulsory"),
    "limited": ("限定技", "limited"),
    "awakening": ("觉醒技", "awakening"),
}


class Skilled(Worded):
    """Whatever declares skills."""

    _traits: ClassVar[Mapping[str, tuple[str, str]]] = _TRAITS

    def __init__(self, id: str) -> None:
        super().__init__(id)
        self._starts_with: list[str] = []
        self.can_gain: list[str] = []
        self.declared: list[Skill] = []

    def skill(
        self,
        id: str,
        name_zh: str,
        name_en: str,
        *traits: Literal["lord", "role", "compulsory", "limited", "awakening", "gained"],
        zh: str,
        en: str,
        advice: Advice | None = None,
        armor: bool = False,
        needs_third: bool = False,
    ) -> Skill:
        """Its text opens with its traits. A `limited` or `awakening` skill works once a game, and
        the general does not start with a `gained` one. One that `needs_third` is of no use to one
        of two players."""
        check_id(id)
        for trait in traits:
            check_one_of("a trait", trait, (*self._traits, "gained"))
        skill = Skill(id, Ability(id, traits=traits, armor=armor, needs_third=needs_third), advice)
        skill._text(f"name.{id}", name_zh, name_en)
        if opening := [words for trait, words in self._traits.items() if trait in traits]:
            in_zh, in_en = zip(*opening, strict=True)
            zh, en = f"{'，'.join(in_zh)}。{zh}", f"{', '.join(in_en).capitalize()}. {en}"
        skill._text(f"text.{id}", zh, en)
        self.declared.append(skill)
        (self.can_gain if "gained" in traits else self._starts_with).append(id)
        return skill


class ModeSkills(Skilled):
    """Those that a mode brings, for its roles or in place of a general's."""

    _traits: ClassVar = {OF_ROLE: ("身份技", "role skill"), **_TRAITS}


class General(Skilled):
    def __init__(
        self,
        id: str,
        zh: str,
        en: str,
        kingdom: str,
        *,
        hp: int,
        gender: Literal["male", "female"] = "male",
    ) -> None:
        super().__init__(id)
        check_id(id)
        check_one_of("the kingdom", kingdom, (*KINGDOMS, UNALIGNED))
        check_one_of("the gender", gender, ("male", "female"))
        if type(hp) is not int or not 1 <= hp <= MOST_HP:
            raise self.origin.mistake(f"hp is from 1 to {MOST_HP}, not {hp!r}")
        self._facts = kingdom, hp, gender
        self._text(f"character.{id}", zh, en)
        self._text(f"mode.general.{id}", zh, en)

    @property
    def rule(self) -> GeneralRule:
        return GeneralRule(self.id, *self._facts, tuple(self._starts_with))

    def has(self, skill: str) -> None:
        """A skill that another general declares."""
        self._starts_with.append(skill)

    def may_gain(self, *skills: str) -> None:
        """Skills of other generals that their own can give them, so that pages explain those."""
        self.can_gain += skills
