"""Plays on from a table that is only imagined, on the same scripts as a match and with no log."""

from collections.abc import Callable, Coroutine
from random import Random
from typing import Generic

from domain.kernel.cards import Card, Seat
from domain.kernel.events import Answered, Event, Finished
from domain.kernel.flow import Flow, evolve_flow
from domain.kernel.game import Game
from domain.kernel.prompts import Answer, Prompt
from domain.kernel.script import GameOver, TableT


class Rollout(Generic[TableT]):
    """It starts where a checkpoint could lie, and runs at once to the first prompts.

    `rng` shuffles. `until` is asked at each such place, the first included; once it is true, the
    rollout has no prompts and goes no further. A fault in the rules raises. Prompts get no ids,
    and cards no new ones if the table has `Labels.fixed`.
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
        script.imagined, script.until = rng, until
        self.prompts: tuple[Prompt, ...] = ()
        self.events: list[Event] = script.emitted
        """The game's own, unfiltered. They are only appended to, so the caller may clear them."""
        self._unasked = flow
        if flow.end is None:
            self._advance()

    @property
    def table(self) -> TableT:
        return self._script.table

    @property
    def behind(self) -> tuple[Card, ...]:
        """The unseen cards that the last prompt's handles stand for."""
        return self._script.behind

    @property
    def end(self) -> Finished | None:
        return self._script.flow.end

    def answer(self, seat: Seat, answer: Answer) -> None:
        """Play on to the next prompts. The answer is trusted to be legal, and its prompt open."""
        script, answered = self._script, Answered(seat, answer, "bot")
        script.flow = evolve_flow(script.flow, answered) if len(self.prompts) > 1 else self._unasked
        try:
            self._running.send(answered)
        except StopIteration:
            self._advance()
        except GameOver:
            pass
        self.prompts = script.flow.prompts

    def _advance(self) -> None:
        script = self._script
        while script.until is None or not script.until(script.table):
            self._running: Coroutine[None, Answered | None, None] = script.advance()
            try:
                self._running.send(None)
            except StopIteration:
                continue
            except GameOver:
                pass
            break
        self.prompts = script.flow.prompts
