"""Plays a scenario's steps through the real prompts."""

from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import Final

from msgspec.structs import replace

from domain.kernel.causes import Cause, because
from domain.kernel.script import Trace
from domain.scenarios.checks import unmet
from domain.scenarios.failures import during, offered, said
from domain.scenarios.fitting import PICKING_VERBS, Rest
from domain.scenarios.joining import readings
from domain.scenarios.lateness import Late, Wait
from domain.scenarios.model import NEXT_PROMPT, Scenario, Step
from domain.scenarios.moves import Move, Point, begin, carry_on, is_due
from domain.scenarios.position import Position, Question
from domain.scenarios.wording import at

ROUNDS_WAITED: Final = 3
MAX_QUESTIONS: Final = 2000


@dataclass(frozen=True)
class Outcome:
    causes: tuple[Cause, ...]
    """Why the scenario does not hold, if it does not."""
    position: Position
    """Where it ended, or was given up."""
    late: tuple[Late, ...] = ()
    stuck_at: Step | None = None
    """The step that failed, if one did."""

    @property
    def failures(self) -> tuple[str, ...]:
        """The causes in English."""
        return tuple(map(str, self.causes))

    @cached_property
    def trace(self) -> Trace:
        return self.position.whole_trace


class _Failed(Exception):
    def __init__(self, cause: Cause, step: Step | None = None) -> None:
        super().__init__(cause)
        self.cause, self.step = cause, step


def run_scenario(scenario: Scenario) -> Outcome:
    run = _Run(scenario)
    try:
        causes, stuck_at = tuple(unmet(run.play())), None
    except _Failed as failure:
        causes, stuck_at = (failure.cause,), failure.step
    return Outcome(causes, run.point.position, tuple(run.late), stuck_at)


class _Run:
    def __init__(self, scenario: Scenario) -> None:
        self.point = Point.at(Position.opening(scenario))
        self.late: list[Late] = []
        self._stop_at = scenario.stop_at
        self._steps = list(scenario.steps)
        self._played: list[Step] = []
        self._rest: Rest | None = None
        self._waiting_since = scenario.round
        self._waiting = Wait(self.point.position.first_turn)
        self._nearest_miss: Cause | None = None
        self._texts = scenario.game.catalog(scenario.setup).texts

    def play(self) -> Position:
        if self.point.position.scenario.start == "play":
            self._pass_the_phase_start()
        for _ in range(MAX_QUESTIONS):
            if self._rest and is_due(self.point, self._rest):
                self._finish_action(self._rest)
                continue
            questions = self.point.questions()
            step = self._next_step()
            if step is None and (not questions or any(map(self._stops, questions))):
                return self.point.position
            if not questions:
                assert step is not None
                raise self._missed(because("step_after_the_end", step=self._said(step)), step)
            if step is None or not self._try(step):
                self._wait(step, questions[0])
        raise _Failed(because("too_many_questions", n=MAX_QUESTIONS))

    def _pass_the_phase_start(self) -> None:
        """It is taken as past, unless the first step is plainly meant for it."""
        step = next((step for step in self._steps if not step.refused), None)
        while (questions := self.point.questions()) and not questions[0].idle:
            if step is not None and step.do != "pass":
                about_seat_one = 1 in (step.seat, step.on) or step.targets == (1,)
                if about_seat_one and begin(self.point, step):
                    return
            self.point = self.point.after(questions[0])

    def _finish_action(self, rest: Rest) -> None:
        move = carry_on(self.point, rest)
        if move is None:
            raise _Failed(because("step_cut_short", step=self._said(rest.step)), rest.step)
        self._rest = move.rest
        self.point = move.reached

    def _next_step(self) -> Step | None:
        """The next step to be played. The refused ones before it must be illegal here."""
        for step in self._steps:
            if not step.refused:
                return step
            # Nobody is asked about a forced pick, so it is no prompt for a step to be legal at.
            if not (self.point.forced or self._starts_afresh(step)) and begin(self.point, step):
                legal = because("step_not_refused", step=self._said(step), turn=self._now())
                raise _Failed(legal, step)
        return None

    def _stops(self, question: Question) -> bool:
        if self._stop_at == NEXT_PROMPT:
            return not question.forced
        return question.idle and self._stop_at in (None, question.prompt.seat)

    def _try(self, step: Step) -> bool:
        if self._starts_afresh(step) or (self.point.forced and self._invokes_again(step)):
            return False
        later = self._steps[self._steps.index(step) + 1 :]
        # A recorded step never changes how the one before it is read.
        loose = [] if step.asked else list(takewhile(lambda each: not each.asked, later))
        for reading, used in readings(self.point, step, loose[0] if loose else None):
            left = later[used - 1 :]
            following = next((each for each in loose[used - 1 :] if not each.refused), None)
            move = begin(self.point, reading, following)
            if move is not None and not (
                self._is_for_the_choice_to_come(reading, following) or self._fits_the_next(move)
            ):
                self._played.append(step)
                self._play(move, left)
                return True
        return self._try_out_of_turn(step, loose)

    def _try_out_of_turn(self, step: Step, later: list[Step]) -> bool:
        """Of picks that are made at once, a forced one is settled first, whoever's it is."""
        if not (
            self.point.forced and later and step.do in self.point.position.scenario.stage.sealed
        ):
            return False
        other = later[0]
        together = other.do == step.do and other.seat != step.seat and not other.refused
        if not together or (move := begin(self.point, other)) is None:
            return False
        self._steps.remove(other)
        self.point = move.reached
        return True

    def _invokes_again(self, step: Step) -> bool:
        """A skill named bare a second time is its next use, not a forced part of the last."""
        if step.cards or step.targets or step.do in PICKING_VERBS:
            return False
        uses = ((each.seat, each.do) for each in self._played)
        return step.do not in self.point.position.scenario.card_ids and (step.seat, step.do) in uses

    def _starts_afresh(self, step: Step) -> bool:
        """A skill that was aimed is named again: its next use, not what the last left unpicked."""
        last = self._played[-1] if self._played else None
        if step.asked or last is None or not last.targets:
            return False
        if (last.seat, last.do) != (step.seat, step.do):
            return False
        prompts = [each.prompt for each in self.point.questions() if each.prompt.follows]
        own = [option for each in prompts for option in each.options if option.do == step.do]
        if step.targets:
            return bool(own) and all(option.targets is None for option in own)
        return bool(own) and step.refused and not (step.cards or step.mode)

    def _fits_the_next(self, move: Move) -> bool:
        """A `pick` is not split over two prompts if this one may take nothing and the next all."""
        step, question = move.rest.step, self.point.questions()[0]
        if step.do != "pick" or not move.rest.cards or question.default_answer().cards:
            return False
        whole = begin(self.point.after(question), step)
        return whole is not None and not whole.rest

    def _is_for_the_choice_to_come(self, step: Step, following: Step | None) -> bool:
        """A forced pick needs no step, so it leaves one to a real choice that comes right after."""
        if not self.point.forced:
            return False
        ahead = Point(self.point.position, ())
        if any(question.idle for question in ahead.questions()) or not begin(ahead, step):
            return False
        return following is None or not begin(ahead, following)

    def _play(self, move: Move, later: list[Step]) -> None:
        step, position = self._played[-1], self.point.position
        if (late := self._waiting.lateness(step, position, self._texts)) is not None:
            self.late.append(late)
        self._waiting = Wait(position.turn)
        self._steps = later
        self._rest = move.rest or self._rest
        self._waiting_since = position.turn.round
        self._nearest_miss = None
        self.point = move.reached

    def _wait(self, step: Step | None, question: Question) -> None:
        if step is not None:
            self._waiting.pass_over(step, question, self.point.position.turn)
        if self.point.position.turn.round > self._waiting_since + ROUNDS_WAITED:
            raise self._given_up(step)
        if step is not None and not self._nearest_miss:
            self._nearest_miss = self._miss(step)
        self.point = self.point.after(question)

    def _given_up(self, step: Step | None) -> _Failed:
        if step is not None:
            never = because("step_never_legal", step=self._said(step), n=ROUNDS_WAITED)
            return self._missed(never, step)
        if self._stop_at is None:
            return _Failed(at("stop_at", cause=because("no_play_prompt", n=ROUNDS_WAITED)))
        none = because("no_play_prompt_of", seat=self._stop_at, n=ROUNDS_WAITED)
        return _Failed(at("stop_at", cause=none))

    def _missed(self, cause: Cause, step: Step) -> _Failed:
        hint = self._nearest_miss
        return _Failed(because("with_hint", cause=cause, hint=hint) if hint else cause, step)

    def _miss(self, step: Step) -> Cause | None:
        """What the step's seat could have done instead, if it is being asked."""
        for question in self.point.questions():
            if question.prompt.seat == step.seat and not question.forced:
                if step.targets is None and begin(self.point, replace(step, refused=True)):
                    return because("step_needs_targets", turn=self._now())
                return offered(question.prompt, self._texts)
        return None

    def _said(self, step: Step) -> Cause:
        return said(step, self._texts)

    def _now(self) -> Cause:
        return during(self.point.position.turn)
