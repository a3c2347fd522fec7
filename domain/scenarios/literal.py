"""Steps with `asked`: each is one whole answer to one prompt, so it can be recorded."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from domain.kernel.cards import Card
from domain.kernel.errors import IllegalAnswer
from domain.kernel.prompts import Answer, Option, Pick, check_answer
from domain.scenarios.model import Step
from domain.scenarios.names import CardName, matchings
from domain.scenarios.position import Question


def answer_of(step: Step, question: Question) -> Answer | None:
    """None if the step is not an answer to this question."""
    answers = list(_answers(step, question))
    return answers[step.option - 1] if step.option <= len(answers) else None


def step_of(number: int, question: Question, answer: Answer) -> Step:
    """The step for which `answer_of` gives this answer."""
    prompt = question.prompt
    option = prompt.options[answer.option]
    step = Step(
        number,
        prompt.seat,
        option.do,
        skill=option.skill,
        cards=None if option.cards is None else _named(question, option.cards, answer.cards),
        targets=answer.targets or None,
        mode=option.mode,
        to=subject_of(question) if option.do == "pass" else None,
        generals=_characters(option),
        asked=prompt.kind,
    )
    return replace(step, option=list(_answers(step, question)).index(answer) + 1)


def subject_of(question: Question) -> str | None:
    prompt = question.prompt
    return prompt.wants or prompt.about if prompt.kind == "invoke" else prompt.about


def _answers(step: Step, question: Question) -> Iterator[Answer]:
    prompt, targets = question.prompt, step.targets or ()
    if question.forced or (prompt.seat, prompt.kind) != (step.seat, step.asked):
        return
    if step.to not in (None, prompt.about, prompt.wants) or step.on not in (None, prompt.on):
        return
    for index, option in enumerate(prompt.options):
        said = option.do, option.skill, option.mode, _characters(option)
        if said != (step.do, step.skill, step.mode, step.generals):
            continue
        if (cards := _cards(step.cards, option.cards, question)) is None:
            continue
        answer = Answer(prompt.id, index, cards, targets)
        try:
            check_answer(prompt, answer)
        except IllegalAnswer:
            continue
        yield answer


def _characters(option: Option) -> tuple[str, ...] | None:
    return (option.character,) if option.character else option.characters or None


def _cards(
    names: Sequence[CardName] | None, pick: Pick | None, question: Question
) -> tuple[int, ...] | None:
    if pick is None:
        return None if names else ()
    if names is None:
        return question.first_cards(pick)
    if len(names) > pick.max:
        return None
    offered = _offered(question, pick)

    def fits(name: CardName, card_id: int) -> bool:
        if not name.fits(offered[card_id]):
            return False
        return not name.copy or _twins(name, offered).index(card_id) + 1 == name.copy

    return next(matchings(names, list(offered), fits), None)


def _named(question: Question, pick: Pick, picked: Sequence[int]) -> tuple[CardName, ...]:
    """A twin is numbered unless it is the first that is left."""
    offered, names = _offered(question, pick), []
    for place, card_id in enumerate(picked):
        name = CardName.of(offered[card_id])
        twins = _twins(name, offered)
        first = next(each for each in twins if each not in picked[:place])
        names.append(name if first == card_id else replace(name, copy=twins.index(card_id) + 1))
    return tuple(names)


def _offered(question: Question, pick: Pick) -> dict[int, Card]:
    return {id_: card for id_ in pick.among if (card := question.card(id_)) is not None}


def _twins(name: CardName, offered: dict[int, Card]) -> list[int]:
    return [card_id for card_id, card in offered.items() if name.fits(card)]
