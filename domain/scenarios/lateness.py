"""Notices a step that waits past its turn, which is usually a mistake in the file."""

from dataclasses import dataclass

from domain.kernel.causes import Cause, because
from domain.kernel.game import Turn
from domain.kernel.texts import Texts
from domain.scenarios.failures import during, said
from domain.scenarios.model import Step
from domain.scenarios.position import Position, Question


@dataclass(frozen=True)
class Late:
    step: Step
    cause: Cause


class Wait:
    """One step's, from the turn in which it became the next."""

    def __init__(self, due: Turn) -> None:
        self._due = due
        self._has_waited = False
        self._chances: list[tuple[Turn, bool]] = []
        """Its seat passed in these turns, and whether on that very action."""

    def pass_over(self, step: Step, question: Question, turn: Turn) -> None:
        prompt = question.prompt
        self._has_waited |= not question.forced
        if step.seat == prompt.seat and not prompt.follows:
            on_offer = step.do != "pass" and any(each.do == step.do for each in prompt.options)
            if question.idle or on_offer:
                self._chances.append((turn, on_offer))

    def lateness(self, step: Step, position: Position, texts: Texts) -> Late | None:
        """If it is played here."""
        due, played = during(self._due), during(position.turn)
        # A turn that starts over is still the same one, and a recorded step that answers the
        # very next prompt is on time, whatever turns lay between.
        if due == played or (step.asked and not self._has_waited):
            return None
        if not self._has_slipped(step, position):
            return None
        return Late(step, because("step_late", step=said(step, texts), due=due, played=played))

    def _has_slipped(self, step: Step, position: Position) -> bool:
        now, living = position.turn, position.scenario.game.seats_in_play(position.table)
        earlier = [on_offer for turn, on_offer in self._chances if turn.count < now.count]
        # A turn without a play phase asks its seat nothing.
        if any(earlier) or now.count - self._due.count > len(living):
            return True
        return now.current == step.seat and (bool(earlier) or self._lacked_play(step, position))

    def _lacked_play(self, step: Step, position: Position) -> bool:
        """It was due in its seat's turn, whose play phase was skipped or lay before the start."""
        due = self._due
        if due.current != step.seat or due.count == position.turn.count:
            return False
        return not any(
            x.position.turn.count == due.count and x.question.idle for x in position.given
        )
