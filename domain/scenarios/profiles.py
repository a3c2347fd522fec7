"""One scenario under every timing profile.

Its steps would not do for that: one that a profile never asks for would wait for a later round.
So the others follow the answers of a profile that played all the steps, turn by turn.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Final, NamedTuple

from msgspec.structs import replace

from domain.kernel.game import Game
from domain.kernel.prompts import Answer
from domain.scenarios.checks import unmet
from domain.scenarios.literal import answer_of, step_of, subject_of
from domain.scenarios.model import Step
from domain.scenarios.position import Given, Position, Question
from domain.scenarios.reader import scenario_of
from domain.scenarios.runner import MAX_QUESTIONS, Outcome, run_scenario

OPTION: Final = "timing"


@dataclass(frozen=True)
class Reading:
    profile: str
    outcome: Outcome
    unasked: tuple[Given, ...] = ()
    """The answers, other than passes, that this profile had no use for."""


class _Due(NamedTuple):
    step: Step
    turn: int
    idle: bool
    given: Given


def profiles_of(game: Game[Any]) -> tuple[str, ...]:
    return next((field.choices for field in game.option_fields if field.name == OPTION), ())


def under_each_profile(keys: Mapping[str, Any]) -> list[Reading]:
    """Empty for a game that has none."""
    own = scenario_of(keys)
    options = own.setting["options"]
    scenarios = {
        profile: scenario_of({**keys, "options": {**options, OPTION: profile}})
        for profile in profiles_of(own.game)
    }
    if not scenarios:
        return []
    first = own.setup.options[OPTION]
    tried: dict[str, Outcome] = {}
    for leader in sorted(scenarios, key=lambda profile: profile != first):
        tried[leader] = outcome = run_scenario(scenarios[leader])
        if outcome.stuck_at is None and not outcome.late:
            break
    else:
        leader = min(tried, key=lambda profile: tried[profile].stuck_at is not None)
    return [
        Reading(profile, tried[leader])
        if profile == leader
        else _following(profile, Position.opening(scenario), tried[leader].position)
        for profile, scenario in scenarios.items()
    ]


def _following(profile: str, position: Position, goal: Position) -> Reading:
    """Whatever only this profile asks is declined."""
    pending = [
        _Due(step_of(0, x.question, x.answer), x.position.turn.count, x.question.idle, x)
        for x in goal.given
    ]
    unasked: list[_Due] = []
    for _ in range(MAX_QUESTIONS):
        if not (questions := position.open()):
            break
        now = position.turn.count
        found = _next_answer(pending, questions, now)
        if found is None and now >= goal.turn.count and _is_the_end(questions, goal):
            break
        if found is None:
            position = position.after(questions[0].prompt.seat, questions[0].default_answer())
            continue
        index, answer = found
        due = pending.pop(index)
        if due.idle:
            unasked, pending = unasked + pending[:index], pending[index:]
        position = position.after(due.step.seat, answer)
    lost = tuple(due.given for due in unasked + pending if due.step.do != "pass")
    return Reading(profile, Outcome(tuple(map(str, unmet(position))), position), lost)


def _next_answer(
    pending: list[_Due], questions: list[Question], now: int
) -> tuple[int, Answer] | None:
    """Between two play prompts the order may differ, and a timing may lie in the next turn."""
    idle = questions[0].idle
    for index, due in enumerate(pending):
        if due.turn > now + (not idle) or (due.idle and not idle and due.turn >= now):
            break
        if due.turn < now - (not idle):
            continue
        for question in questions:
            if subject_of(question) != subject_of(due.given.question):
                continue
            # Another profile may have put other cards there to pick from.
            for step in (
                (due.step,) if idle else (due.step, replace(due.step, cards=None, option=1))
            ):
                if (answer := answer_of(step, question)) is not None:
                    return index, answer
    return None


def _is_the_end(questions: list[Question], goal: Position) -> bool:
    def gist(question: Question) -> tuple[int, str, str | None]:
        return question.prompt.seat, question.prompt.kind, subject_of(question)

    return questions[0].idle or gist(questions[0]) in map(gist, goal.open())
