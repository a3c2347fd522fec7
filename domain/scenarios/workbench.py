"""A scenario's text, changed as the lab changes it: a table set, steps taken back or played."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, Final

from msgspec import structs

from domain.kernel.causes import because
from domain.kernel.errors import IllegalAnswer
from domain.kernel.prompts import Answer
from domain.scenarios.document import keyed, source
from domain.scenarios.literal import step_of
from domain.scenarios.model import NEXT_PROMPT, Scenario
from domain.scenarios.position import Position, Question
from domain.scenarios.reader import KEYS, SETTING_KEYS, scenario_of
from domain.scenarios.runner import Outcome, run_scenario
from domain.scenarios.values import items
from domain.scenarios.writer import plain, rewritten

_OF_THE_END: Final = ("expect", "result")
"""They describe where the scenario stopped before it was changed."""


class Workbench:
    """Every change makes a new one from the new text, so the text is all that there is to keep."""

    def __init__(self, data: bytes) -> None:
        self.text, document = source(data)
        self.keys = keyed(document, KEYS)

    @cached_property
    def scenario(self) -> Scenario:
        return scenario_of(self.keys)

    @cached_property
    def outcome(self) -> Outcome:
        return run_scenario(self.scenario)

    @cached_property
    def standing(self) -> tuple[int, Position]:
        """How many steps are played, and where that leaves the table: before any that fails."""
        steps, outcome = self.scenario.steps, self.outcome
        while outcome.stuck_at is not None:
            steps = steps[: outcome.stuck_at.number - 1]
            outcome = run_scenario(replace(self.scenario, steps=steps, stop_at=NEXT_PROMPT))
        return len(steps), outcome.position

    def with_table(self, table: Mapping[str, Any]) -> "Workbench":
        """The steps stay while the game and its seats do."""
        given = {
            key: x
            for key, x in keyed(dict(table), SETTING_KEYS).items()
            if x not in (None, "", [], {})
        }
        before = self.scenario.setting if "seats" in self.keys else {}
        changed = {key for key in SETTING_KEYS if given.get(key) != (before.get(key) or None)}
        keys = {key: x for key, x in self.keys.items() if key not in changed}
        dropped: tuple[str, ...] = _OF_THE_END if changed - {"title"} else ()
        if "game" in changed or len(items(given.get("seats", []))) != len(before.get("seats", [])):
            keys["stop_at"], dropped = NEXT_PROMPT, (*dropped, "memory", "steps")
        elif "start" in changed:
            dropped = (*dropped, "memory")
        keys |= {key: x for key, x in given.items() if key in changed}
        # Only what can be read can be written.
        scenario_of({key: x for key, x in keys.items() if key not in dropped})
        return self._with(keys, dropped)

    def with_steps(self, kept: int, added: Sequence[Mapping[str, Any]] = ()) -> "Workbench":
        steps = [*items(self.keys.get("steps", []))[:kept], *added]
        return self._with({**self.keys, "stop_at": NEXT_PROMPT, "steps": steps}, _OF_THE_END)

    def with_answers(self, answers: Sequence[Answer], *, ahead: bool = False) -> "Workbench":
        """One without a prompt's id is for the follow-up of the one before, if that is asked."""
        kept, start = self.standing
        position = start
        for answer in answers:
            prompts = position.flow.prompts
            if not answer.prompt and position is not start:
                last = position.given[-1].seat
                if not (due := [x for x in prompts if x.follows and x.seat == last]):
                    continue
                answer = structs.replace(answer, prompt=due[0].id)
            if (prompt := next((x for x in prompts if x.id == answer.prompt), None)) is None:
                raise IllegalAnswer(because("prompt_not_open"))
            position = position.after(prompt.seat, answer)
        if ahead:
            position = _ahead(position)
        given = position.given[len(start.given) :]
        return self.with_steps(kept, [plain(step_of(0, x.question, x.answer)) for x in given])

    def _with(self, keys: Mapping[str, Any], dropped: Sequence[str]) -> "Workbench":
        kept = {key: keys[key] for key in KEYS if key in keys and key not in dropped}
        return Workbench(rewritten(self.text, kept).encode())


def _ahead(position: Position) -> Position:
    """Declines what is asked now, and what else it takes to let this turn's phases end."""
    turn = position.turn
    for question in position.open()[:1]:
        position = position.declining(question)
    while position.turn == turn and (questions := position.open()) and _is_routine(questions[0]):
        position = position.declining(questions[0])
    return position


def _is_routine(question: Question) -> bool:
    return question.idle or (question.prompt.kind == "discard" and question.prompt.about is None)
