"""An answer to a prompt, as a sentence."""

from collections.abc import Callable
from typing import Any, Final

from msgspec import Struct

from domain.kernel.cards import OMNISCIENT, Card, Seat, Viewer
from domain.kernel.prompts import Answer, Prompt, offered_card
from domain.kernel.texts import Language, Text, Texts, card_label

_WORDS: Final = {
    "passes": Text("{who}放弃。", "{who} passes."),
    "chooses": Text("{who}选择“{what}”{picks}。", "{who} chooses {what}{picks}."),
    "forced": Text("{who}只能选择“{what}”{picks}。", "{who} can only choose {what}{picks}."),
    "picks": Text("{who}选了 {what}。", "{who} picks {what}."),
    "must_pick": Text("{who}只能选 {what}。", "{who} can only pick {what}."),
    "aside": Text("（{what}）", " ({what})"),
    "cards": Text("，所选的牌是 {what}", ", with {what}"),
    "targets": Text("，目标是{what}", ", aimed at {what}"),
    "unseen": Text("一张看不到的牌", "an unseen card"),
    "comma": Text("、", ", "),
}


class Choice(Struct, frozen=True):
    prompt: Prompt
    answer: Answer
    behind: tuple[Card, ...]
    table: Any
    """As it stood, since a card's id changes when it moves."""
    forced: bool = False


def choice_sentence(
    choice: Choice,
    viewer: Viewer,
    texts: Texts,
    language: Language,
    seat_name: Callable[[Seat], str],
) -> str:
    """`viewer` is the seat that chose, which does not know what it picked blind, or omniscient."""

    def say(key: str, **slots: str) -> str:
        return _WORDS[key][language].format(**slots)

    def name(of: str) -> str:
        return texts.get(f"name.{of}", texts.get(f"character.{of}", Text(of, of)))[language]

    def card(card_id: int) -> str:
        found = offered_card(choice.prompt, choice.behind, choice.table.labels, card_id)
        if found is None or (card_id < 0 and viewer != OMNISCIENT):
            return say("unseen")
        return card_label(found, texts, language)

    answer, who = choice.answer, seat_name(choice.prompt.seat)
    option = choice.prompt.options[answer.option]
    if option.do == "pass":
        return say("passes", who=who)
    named = filter(None, (option.skill, option.character, *option.characters))
    details = [name(each) for each in named]
    if (mode := texts.get(f"mode.{option.do}.{option.mode}")) is not None:
        details.append(mode[language])
    elif option.mode is not None:
        details.append(name(option.mode))
    parts = {
        "aside": details,
        "cards": [card(card_id) for card_id in answer.cards],
        "targets": [seat_name(seat) for seat in answer.targets],
    }
    if option.do == "pick" and answer.cards and not (details or answer.targets):
        cards = say("comma").join(parts["cards"])
        return say("must_pick" if choice.forced else "picks", who=who, what=cards)
    picks = "".join(say(key, what=say("comma").join(x)) for key, x in parts.items() if x)
    return say("forced" if choice.forced else "chooses", who=who, what=name(option.do), picks=picks)
