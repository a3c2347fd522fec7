"""Runs a game's scripts, and resumes them from nothing but the logged events."""

from collections.abc import Coroutine, Iterable, Sequence
from typing import Final, Generic, Literal

from domain.kernel.cards import Seat
from domain.kernel.causes import because
from domain.kernel.errors import IllegalAnswer, NewerRules, PromptClosed
from domain.kernel.events import (
    KERNEL_TYPES,
    Abandoned,
    Answered,
    Author,
    Checkpoint,
    Event,
    Finished,
    Forked,
    Randomized,
)
from domain.kernel.flow import Flow, evolve_flow
from domain.kernel.game import Game, Setup
from domain.kernel.packs import MissingPack
from domain.kernel.prompts import Answer, check_answer
from domain.kernel.script import GameOver, Script, Shuffles, TableT, Trace

ABANDONED_LIMIT: Final = 3


class Diverged(Exception):
    """Re-running the logged answers did not lead to the logged table."""


def fold(
    game: Game[TableT],
    setup: Setup,
    events: Iterable[Event],
    start: tuple[TableT, Flow] | None = None,
) -> tuple[TableT, Flow]:
    """The state after `events`, by the reducers alone. No rule runs."""
    table, flow = start or (game.empty_table(setup), Flow((0,) * setup.seats))
    evolve = game.evolve
    for event in events:
        if type(event) in KERNEL_TYPES:
            flow = evolve_flow(flow, event)  # type: ignore[arg-type]
        else:
            table = evolve(table, event)
    return table, flow


def last_checkpoint(events: Sequence[Event]) -> int:
    """Its index, or 0 if there is none."""
    index = len(events) - 1
    while index > 0 and type(events[index]) is not Checkpoint:
        index -= 1
    return max(index, 0)


def shuffles_in(events: Iterable[Event]) -> dict[int, tuple[int, ...]]:
    return {event.counter: event.order for event in events if type(event) is Randomized}


def inherited_shuffles(events: Sequence[Event]) -> Shuffles:
    """Those before the last fork, which this match's seed did not make."""
    end = max((index for index, event in enumerate(events) if type(event) is Forked), default=0)
    return shuffles_in(events[:end])


class Play(Generic[TableT]):
    """A match in progress. It is only a cache: the same events always rebuild it.

    With no `events` the match begins. `events` are the kernel's and the game's, without the
    room's. Whatever happens beyond them, at once or after an `answer`, waits in `take_events`.

    A fault in the rules abandons that resolution and is kept in `faults`; `strict` raises it
    instead. `revision` is the one that new checkpoints carry, the game's own by default.
    `start` is the state before `events`, if they begin at a later checkpoint than the first.
    `shuffles` take the seed's place, each if it is an order of as many things as are shuffled.
    """

    def __init__(
        self,
        game: Game[TableT],
        setup: Setup,
        seed: bytes,
        events: Sequence[Event] = (),
        *,
        strict: bool = False,
        trace: Trace | None = None,
        revision: int | None = None,
        start: tuple[TableT, Flow] | None = None,
        shuffles: Shuffles | None = None,
    ) -> None:
        self.game = game
        self.setup = setup
        self.faults: list[Exception] = []
        self.revision = game.revision if revision is None else revision
        self._seed = seed
        self._strict = strict
        self._answered_since_checkpoint = False
        self._running: Coroutine[None, Answered | None, None] | None = None

        resume_at = len(events)
        while resume_at and type(events[resume_at - 1]) is not Checkpoint:
            resume_at -= 1
        at_checkpoint = fold(game, setup, events[:resume_at], start)
        tail = events[resume_at:]
        self._shuffles = {**(shuffles or {}), **inherited_shuffles(tail)}
        table, flow = fold(game, setup, tail, at_checkpoint)
        if flow.end is not None:
            self._script = self._new_script(table, flow, trace)
            return
        if (lacking := game.lacks(setup)) is not None:
            raise MissingPack(lacking)
        if flow.revision > game.revision:
            raise NewerRules(
                f"this match uses revision {flow.revision} of the rules, "
                f"but this release knows only {game.revision}"
            )
        self._script = self._new_script(*at_checkpoint, trace)
        if not events:
            self._script.emit_flow(Checkpoint(self.revision))
        if tail:
            self._catch_up(tail, table, flow)
        else:
            self._run(None)

    @property
    def table(self) -> TableT:
        return self._script.table

    @property
    def flow(self) -> Flow:
        return self._script.flow

    def take_events(self) -> list[Event]:
        """The events since the last call."""
        events, self._script.emitted = self._script.emitted, []
        return events

    def answer(self, seat: Seat, answer: Answer, by: Author = "player") -> None:
        """Play on to the next prompts. A refused answer raises, and changes nothing."""
        self._run(self._accept(seat, answer, by))

    def fork(self, unseen: Sequence[int] = ()) -> None:
        """From the open prompts on, this is a match of its own."""
        self._script.emit_flow(Forked(tuple(unseen)))
        if unseen:
            self._script.shuffle_pile(unseen)

    def repeat(self, event: Event) -> None:
        """Gives again what a log holds that did not come from the rules."""
        if type(event) is Answered:
            self.answer(event.seat, event.answer, event.by)
        elif type(event) is Forked:
            self.fork(event.unseen)

    def _accept(self, seat: Seat, answer: Answer, by: Author) -> Answered:
        prompt = self._script.flow.prompt_of(seat)
        if prompt is None or prompt.id != answer.prompt:
            raise PromptClosed(because("prompt_not_open"))
        check_answer(prompt, answer)
        answered = Answered(seat, answer, by, prompt.secret)
        self._script.emit_flow(answered)
        self._answered_since_checkpoint = True
        return answered

    def _new_script(self, table: TableT, flow: Flow, trace: Trace | None) -> Script[TableT]:
        script = self.game.script(self.game.evolve, table, flow, self._seed, trace)
        script.shuffles = self._shuffles
        return script

    def _send(self, answered: Answered | None) -> None:
        script = self._script
        while True:
            if self._running is None:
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
            # A stretch without answers is cheaper to re-run than to mark.
            if self._answered_since_checkpoint:
                self._answered_since_checkpoint = False
                script.emit_flow(Checkpoint(self.revision))

    def _run(self, answered: Answered | None) -> None:
        try:
            self._send(answered)
        except Exception as fault:
            self._abandon(fault, "raised")

    def _catch_up(self, tail: Sequence[Event], table: TableT, flow: Flow) -> None:
        try:
            self._send(None)
            for event in tail:
                if type(event) is Answered:
                    self._send(self._accept(event.seat, event.answer, event.by))
                elif type(event) is Forked:
                    self.fork(event.unseen)
            if self.table != table or self.flow != flow:
                raise Diverged("the rules no longer lead to the logged table")
        except Exception as fault:
            self._script = self._new_script(table, flow, self._script.trace)
            diverged = isinstance(fault, Diverged | PromptClosed | IllegalAnswer)
            self._abandon(fault, "diverged" if diverged else "raised")
        else:
            self._script.emitted.clear()

    def _abandon(self, fault: Exception, cause: Literal["diverged", "raised"]) -> None:
        if self._strict:
            raise fault
        self.faults.append(fault)
        self._running = None
        self._answered_since_checkpoint = False
        script = self._script
        script.emit_flow(Abandoned(cause))
        if script.flow.abandoned_in_a_row >= ABANDONED_LIMIT:
            script.emit_flow(Finished((), "aborted"))
            return
        try:
            script.abandon()
        except Exception as further:
            self._abandon(further, "raised")
            return
        script.emit_flow(Checkpoint(self.revision, recovered=True))
        self._run(None)
