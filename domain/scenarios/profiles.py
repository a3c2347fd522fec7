"""One scenario under every timing profile.

Its steps would not do for that: one that a profile never asks for would wait for a later round.
So the others follow the answers of a profile that played all the steps, turn by turn.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import product
from typing import Any, Final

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
_TURNS_APART: Final = 2
"""How far two profiles can place one timing: round end, across an extra turn."""


@dataclass(frozen=True)
class Reading:
    profile: str
    outcome: Outcome
    unasked: tuple[Given, ...] = ()
    """The answers, other than passes, that this profile had no use for."""


@dataclass(frozen=True, eq=False)
class _Due:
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
        if tried[leader].stuck_at is not None:
            # Followers would seem to hold, since the failing step is none of the answers.
            return [Reading(profile, tried[profile]) for profile in scenarios]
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
    passed_over: list[_Due] = []
    for _ in range(MAX_QUESTIONS):
        if not (questions := position.open()):
            break
        now, idle = position.turn.count, questions[0].idle
        found = _first_fitting(_due_now(pending, now, idle), questions)
        if found is None and now >= goal.turn.count and _is_the_end(questions, goal):
            break
        if found is None and not idle:
            near = (x for x in (*passed_over, *pending) if abs(x.turn - now) <= _TURNS_APART)
            found = _first_fitting((x for x in near if x.step.do != "pass"), questions)
        if found is None:
            position = position.declining(questions[0])
            continue
        due, answer = found
        if idle:
            index = pending.index(due)
            passed_over, pending = passed_over + pending[:index], pending[index:]
        (pending if due in pending else passed_over).remove(due)
        position = position.after(due.step.seat, answer)
    lost = tuple(due.given for due in passed_over + pending if due.step.do != "pass")
    return Reading(profile, Outcome(tuple(unmet(position)), position), lost)


def _due_now(pending: list[_Due], now: int, idle: bool) -> Iterator[_Due]:
    """At a play prompt, this turn's. Elsewhere any up to the next play prompt, in any order."""
    for due in pending:
        if due.turn > now or (due.idle and not idle and due.turn == now):
            return
        if due.turn == now:
            yield due


def _first_fitting(dues: Iterable[_Due], questions: list[Question]) -> tuple[_Due, Answer] | None:
    for due in dues:
        # Another profile may have put other cards there to pick from.
        steps = (due.step,) if due.idle else (due.step, replace(due.step, cards=None, option=1))
        subject = subject_of(due.given.question)
        for question, step in product(questions, steps):
            if (
                subject_of(question) == subject
                and (answer := answer_of(step, question)) is not None
            ):
                return due, answer
    return None


def _is_the_end(questions: list[Question], goal: Position) -> bool:
    def gist(question: Question) -> tuple[int, str, str | None]:
        return question.prompt.seat, question.prompt.kind, subject_of(question)

    return questions[0].idle or gist(questions[0]) in map(gist, goal.open())
