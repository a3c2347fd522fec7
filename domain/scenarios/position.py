"""A point in a scenario's match. Answering makes a new one, so any move can be tried."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Final, NamedTuple

from msgspec.structs import replace

from domain.kernel.cards import Card, Labels, Seat
from domain.kernel.events import KERNEL_TYPES, Asked, Checkpoint, Event
from domain.kernel.flow import Flow
from domain.kernel.game import Turn
from domain.kernel.play import Play, fold, last_checkpoint
from domain.kernel.prompts import Answer, Pick, Prompt, first_pick, offered_card
from domain.kernel.randomness import simulation_seed
from domain.kernel.script import Forced, Trace
from domain.scenarios.model import Scenario

_SEED: Final = simulation_seed(0)


@dataclass(frozen=True)
class Question:
    """An open prompt, or a forced one that was never put."""

    prompt: Prompt
    behind: tuple[Card, ...]
    table: Any
    forced: bool

    @property
    def idle(self) -> bool:
        """Whether it is a play prompt."""
        return self.prompt.kind == "play" and not self.prompt.follows and not self.forced

    def default_answer(self) -> Answer:
        actions = [option.do for option in self.prompt.options]
        index = actions.index("pass") if "pass" in actions else 0
        answer, pick = first_pick(self.prompt, index), self.prompt.options[index].cards
        return answer if pick is None else replace(answer, cards=self.first_cards(pick))

    def card(self, card_id: int) -> Card | None:
        return offered_card(self.prompt, self.behind, self.table.labels, card_id)

    def first_cards(self, pick: Pick) -> tuple[int, ...]:
        """Unseen cards count in the order in which their holder got them, not as shuffled."""

        def arrival(card_id: int) -> int:
            labels: Labels = self.table.labels
            return labels.id_of(self.behind[-card_id - 1])

        hidden = sorted((card_id for card_id in pick.among if card_id < 0), key=arrival)
        return (*hidden, *(card_id for card_id in pick.among if card_id > 0))[: pick.min]


class _Base(NamedTuple):
    """The last checkpoint, and the state there."""

    index_of_checkpoint: int
    state: tuple[Any, Flow]


class Given(NamedTuple):
    """An answer, and the position in which it was given."""

    position: "Position"
    seat: Seat
    answer: Answer

    @property
    def question(self) -> Question:
        return next(each for each in self.position.open() if each.prompt.seat == self.seat)


@dataclass(frozen=True)
class Position:
    scenario: Scenario
    events: tuple[Event, ...]
    table: Any
    flow: Flow
    trace: Trace
    """What has happened since the last answer."""
    given: tuple[Given, ...]
    _base: _Base

    @classmethod
    def opening(cls, scenario: Scenario) -> "Position":
        flow, revision = Flow((0,) * scenario.setup.seats), scenario.game.revision
        if (memory := scenario.memory) is not None:
            flow, revision = Flow(memory.asked, randomized=memory.randomized), memory.revision
        events = (*scenario.opening, Checkpoint(revision))
        base = _Base(len(scenario.opening), (scenario.table, flow))
        return cls(scenario, events, scenario.table, flow, [], (), base)._run(None)

    def after(self, seat: Seat, answer: Answer) -> "Position":
        return self._run(Given(self, seat, answer))

    def declining(self, question: Question) -> "Position":
        return self.after(question.prompt.seat, question.default_answer())

    def _run(self, last: Given | None) -> "Position":
        """Rebuilds the match from its last checkpoint, as a server that has restarted would."""
        scenario, memory, (start, state) = self.scenario, self.scenario.memory, self._base
        game, setup, given = scenario.game, scenario.setup, self.given
        trace: Trace = []
        play = Play(
            *(game, setup, _SEED, self.events[start:]),
            strict=True,
            trace=trace,
            revision=memory.revision if memory else None,
            start=state,
            shuffles=memory.shuffles if memory else None,
        )
        if last is not None:
            trace.clear()
            play.answer(last.seat, last.answer)
            given += (last,)
        for answers, unseen in memory.forks if memory else ():
            if answers == len(given):
                play.fork(unseen)
        events = (*self.events, *play.take_events())
        latest = last_checkpoint(events)
        base = _Base(latest, fold(game, setup, events[start:latest], state))
        return Position(scenario, events, play.table, play.flow, trace, given, base)

    @property
    def whole_trace(self) -> Trace:
        return [entry for each in (*(x.position for x in self.given), self) for entry in each.trace]

    @property
    def first_turn(self) -> Turn:
        """The one that the scenario opens with, which may be over before anything is asked."""
        scenario = self.scenario
        if scenario.start in ("turn", "game"):
            game, table = scenario.game, scenario.table
            for event in self.events[len(scenario.opening) :]:
                if type(event) not in KERNEL_TYPES:
                    table = game.evolve(table, event)
                    if game.landmark(event) == "turn":
                        return replace(game.turn(table), round=scenario.round)
        return (self.given[0].position if self.given else self).turn

    @property
    def turn(self) -> Turn:
        return self.scenario.game.turn(self.table)

    def forced(self) -> Iterator[Question]:
        """The forced picks since the last answer, and skills' demands that could not be met."""
        skills = self.scenario.stage.skills
        for entry in self.trace:
            if isinstance(entry, Forced) and (
                entry.prompt.options[0].do != "pass" or entry.prompt.about in skills
            ):
                yield Question(entry.prompt, entry.behind, entry.table, forced=True)

    def open(self) -> list[Question]:
        return [
            Question(prompt, self._behind(prompt), self.table, forced=False)
            for prompt in self.flow.prompts
        ]

    def _behind(self, prompt: Prompt) -> tuple[Card, ...]:
        asked = (event for event in reversed(self.events) if isinstance(event, Asked))
        return next(event.behind for event in asked if event.prompt.id == prompt.id)
