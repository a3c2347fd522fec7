"""Whether a step is legal as a whole, found by trying it on a copy of the match."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from msgspec.structs import replace

from domain.kernel.events import Event
from domain.kernel.prompts import Option
from domain.scenarios.fitting import Fit, Fitter, Rest
from domain.scenarios.literal import answer_of
from domain.scenarios.model import Step
from domain.scenarios.names import CardName
from domain.scenarios.position import Position, Question
from domain.scenarios.stage import Sighting

_PROMPTS_LOOKED_AHEAD: Final = 40


@dataclass(frozen=True)
class Point:
    """A position, and its forced picks that no step has been tried on yet."""

    position: Position
    forced: tuple[Question, ...]

    @classmethod
    def at(cls, position: Position) -> "Point":
        return cls(position, tuple(position.forced()))

    def questions(self) -> Sequence[Question]:
        return self.forced[:1] or self.position.open()

    def after(self, question: Question, fit: Fit | None = None) -> "Point":
        if question.forced:
            return Point(self.position, self.forced[1:])
        answer = question.default_answer() if fit is None else fit.answer
        return Point.at(self.position.after(question.prompt.seat, answer))


@dataclass(frozen=True)
class Move:
    reached: Point
    rest: Rest
    finished: Point
    """Where the rest leads if nobody else does anything."""


def begin(point: Point, step: Step, following: Step | None = None) -> Move | None:
    """The step's answer to one of the questions here, if all of the step is legal.

    Of a skill's modes it takes the first that lets `following` be played, if any does.
    """
    if step.asked is not None:
        return _literally(point, step)
    for question in point.questions():
        fitter = Fitter(point.position.scenario, question)
        if fitter.declines_one(step):
            return Move(point, Rest(step, (), (), None), point)
        by_mode: dict[str | None, Move] = {}
        for fit in fitter.fits(step):
            mode = question.prompt.options[fit.answer.option].mode
            if mode not in by_mode and (move := _whole(point, fitter, fit)):
                if mode is None or following is None or comes_soon(move.finished, following):
                    return move
                by_mode[mode] = move
        if by_mode:
            return next(iter(by_mode.values()))
    return None


def _literally(point: Point, step: Step) -> Move | None:
    for question in point.questions():
        if (answer := answer_of(step, question)) is not None:
            reached = Point.at(point.position.after(step.seat, answer))
            return Move(reached, Rest(step, (), (), None), reached)
    return None


def comes_soon(point: Point, step: Step) -> bool:
    """Whether the step is legal at the next play prompt, or before."""
    for _ in range(_PROMPTS_LOOKED_AHEAD):
        if begin(point, step):
            return True
        questions = point.questions()
        if not questions or questions[0].idle:
            break
        point = point.after(questions[0])
    return False


def carry_on(point: Point, rest: Rest) -> Move | None:
    for question in point.questions():
        fitter = Fitter(point.position.scenario, question)
        if fitter.continues(rest):
            moves = (_whole(point, fitter, fit) for fit in fitter.continuations(rest))
            return next(filter(None, moves), None)
    return None


def is_due(point: Point, rest: Rest) -> bool:
    """Whether what is left of a step must be played here or never."""
    scenario = point.position.scenario
    return (point.position.flow.end is not None and not point.forced) or any(
        Fitter(scenario, question).continues(rest)
        or (question.prompt.kind == "play" and not question.prompt.follows)
        for question in point.questions()
    )


def _whole(point: Point, fitter: Fitter, fit: Fit) -> Move | None:
    reached = point.after(fitter.question, fit)
    option = fitter.question.prompt.options[fit.answer.option]
    rest = _not_implied(point, reached, fitter, option, fit.rest)
    rest = replace(rest, fires=None, puts_on=False)
    finished = _finish(reached, rest) if rest else reached
    if finished is None or not _confirmed(point, finished, fit.rest):
        return None
    return Move(reached, rest, finished)


def _not_implied(point: Point, reached: Point, fitter: Fitter, option: Option, rest: Rest) -> Rest:
    """Drops what a step says of things that the rules settle without asking."""
    sightings = _sightings(point, reached) if rest else []
    if option.cards is None and rest.cards:
        shown = [card for each in sightings for card in each.shown]
        if all(any(map(name.fits, shown)) for name in rest.cards):
            rest = replace(rest, cards=())
    if option.targets is None and rest.targets and not fitter.is_only_played(option):
        used = option.do in fitter.scenario.card_ids and option.cards is not None
        aimed = next((sorted(each.targets) for each in sightings if each.targets), None)
        settled = fitter.implies(option, rest.targets) or (used and aimed == sorted(rest.targets))
        only_targets = replace(rest, cards=(), mode=None)
        if settled and not any(
            Fitter(fitter.scenario, q).continues(only_targets) for q in reached.questions()
        ):
            rest = replace(rest, targets=())
    return rest


def _confirmed(point: Point, finished: Point, rest: Rest) -> bool:
    scenario, step = point.position.scenario, rest.step
    if rest.puts_on:
        put_on = [card for each in _sightings(point, finished) for card in each.put_on]
        return all(any(map(name.fits, put_on)) for name in step.cards or (CardName(step.do),))
    return rest.fires is None or any(
        rest.fires in scenario.stage.fired(scenario.game, event)
        for event in _events_between(point, finished)
    )


def _events_between(earlier: Point, later: Point) -> Sequence[Event]:
    return later.position.events[len(earlier.position.events) :]


def _sightings(earlier: Point, later: Point) -> list[Sighting]:
    return list(map(earlier.position.scenario.stage.sighting, _events_between(earlier, later)))


def _finish(point: Point, rest: Rest) -> Point | None:
    for _ in range(_PROMPTS_LOOKED_AHEAD):
        if is_due(point, rest):
            move = carry_on(point, rest)
            return None if move is None else move.finished
        point = point.after(point.questions()[0])
    return None
