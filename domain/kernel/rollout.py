"""Plays on from a table that is only imagined, on the same scripts as a match and with no log."""

from collections.abc import Callable, Coroutine
from random import Random
from typing import Generic

from domain.kernel.cards import Card, Seat
from domain.kernel.events import Answered, Event, Finished
from domain.kernel.flow import Flow
from domain.kernel.game import Game
from domain.kernel.prompts import Answer, Prompt
from domain.kernel.script import GameOver, TableT


class Rollout(Generic[TableT]):
    """It starts where a checkpoint could lie, and runs at once to the first prompts.

    `rng` shuffles. `until` is asked at each such place, the first included; once it is true, the
    rollout has no prompts and goes no further. A fault in the rules raises. Cards get no new ids
    if the table has `Labels.fixed`.
    """

    def __init__(
        self,
        game: Game[TableT],
        table: TableT,
        flow: Flow,
        rng: Random,
        *,
        until: Callable[[TableT], object] | None = None,
    ) -> None:
        if flow.prompts:
            raise ValueError("a rollout starts where a checkpoint could lie, with no open prompts")
        self._script = script = game.script(game.evolve, table, flow, b"", None)
        script.imagined = rng
        script.stepwise = until is not None
        self._until = until
        self.events: list[Event] = script.emitted
        """The game's own, unfiltered. They are only appended to, so the caller may clear them."""
        self._running: Coroutine[None, Answered | None, None] | None = None
        if flow.end is None:
            self._send(None)

    @property
    def table(self) -> TableT:
        return self._script.table

    @property
    def prompts(self) -> tuple[Prompt, ...]:
        return self._script.flow.prompts

    @property
    def behind(self) -> tuple[Card, ...]:
        """The unseen cards that the last prompt's handles stand for."""
        return self._script.behind

    @property
    def end(self) -> Finished | None:
        return self._script.flow.end

    def answer(self, seat: Seat, answer: Answer) -> None:
        """Play on to the next prompts. The answer is trusted to be legal, and its prompt open."""
        answered = Answered(seat, answer, "bot")
        self._script.emit_flow(answered)
        self._send(answered)

    def _send(self, answered: Answered | None) -> None:
        script, until = self._script, self._until
        while True:
            if self._running is None:
                if until is not None and until(script.table):
                    return
                self._running, answered = script.advance(), None
            try:
                self._running.send(answered)
            except StopIteration:
                self._running = None
            except GameOver:
                self._running = None
                return
            else:
                return
