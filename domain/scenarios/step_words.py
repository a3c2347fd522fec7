"""A step as a player would say it."""

from typing import Final

from domain.kernel.texts import Language, Text, Texts, pips
from domain.scenarios.model import Step
from domain.scenarios.names import VERBS, CardName

_STEP: Final = Text("{seat}号位：{what}", "Seat {seat}: {what}")
_REFUSED: Final = Text("{seat}号位不能：{what}", "Seat {seat} may not: {what}")
_ASIDE: Final = Text("（{}）", " ({})")
_TARGETS: Final = Text(" → {}号位", " → seat {}")
_COMMA: Final = Text("、", ", ")


def action_words(id_: str, texts: Texts, language: Language, *keys: str) -> str:
    """The text of the first of `keys` that there is, or else its name."""
    verb = Text(VERBS[id_][0], id_) if id_ in VERBS else Text(id_, id_)
    known = (texts[key] for key in (*keys, f"name.{id_}", f"character.{id_}") if key in texts)
    return next(known, verb)[language]


def step_words(step: Step, texts: Texts, language: Language) -> str:
    comma = _COMMA[language]

    def name(id_: str, *keys: str) -> str:
        return action_words(id_, texts, language, *keys)

    def card(each: CardName) -> str:
        face = pips(each.suit, each.rank)
        is_the_action = (step.cards, each.name, step.skill) == ((each,), step.do, None)
        return face if is_the_action else f"{name(each.name)} {face}"

    asides = [name(each) for each in (step.skill, step.to, *(step.generals or ())) if each]
    if step.mode is not None:
        asides.append(name(step.mode, f"mode.{step.do}.{step.mode}"))
    what = name(step.do) + (_ASIDE[language].format(comma.join(asides)) if asides else "")
    what = f"{what} {comma.join(card(each).strip() for each in step.cards or ())}".strip()
    if step.targets:
        what += _TARGETS[language].format(comma.join(map(str, step.targets)))
    return (_REFUSED if step.refused else _STEP)[language].format(seat=step.seat, what=what)
