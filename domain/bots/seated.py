"""A policy at a seat. Everything that reaches a bot passes the secrets filter here."""

from collections.abc import Mapping, Sequence
from copy import copy, deepcopy
from typing import Any, Self

from domain.bots.policy import Policy
from domain.bots.thought import Thought
from domain.kernel.cards import Seat
from domain.kernel.events import Event
from domain.kernel.game import Game, Setup
from domain.kernel.prompts import Answer, Prompt
from domain.kernel.randomness import bot_rng
from domain.kernel.secrets import see
from domain.kernel.texts import Phrase


class SeatedBot:
    def __init__(
        self, policy: Policy, game: Game[Any], setup: Setup, seed: bytes, seat: Seat
    ) -> None:
        self.policy = policy
        self.seat = seat
        self.memory = policy.new_memory(setup, seat)
        self._game = game
        self._seed = seed
        self.observed = 0
        """How many of the match's events the memory has taken in."""
        self.thought: Thought | None = None
        """The last that was begun, until the seat sees something new."""
        self._thought_on: tuple[Prompt, Mapping[Seat, str]] | None = None

    def twin(self) -> Self:
        """With a memory of its own."""
        twin = copy(self)
        twin.memory = deepcopy(self.memory)
        twin.thought = None
        return twin

    def observe(self, news: Sequence[Event]) -> None:
        """`news` are the events that follow those observed so far."""
        # If a secret event dropped it, the time that a hint takes would betray that event.
        if self.thought and any(see(self._game, event, self.seat) is not None for event in news):
            self._drop_thought()
        if self.policy.remembers:
            game, seat, observe, memory = self._game, self.seat, self.policy.observe, self.memory
            for event in news:
                visible = see(game, event, seat)
                if visible is not None:
                    memory = observe(memory, visible)
            self.memory = memory
        self.observed += len(news)

    def catch_up(self, events: Sequence[Event]) -> None:
        """`events` are the match's from its first. Those observed already are passed over."""
        self.observe(events[self.observed :])

    def decide(
        self,
        events: Sequence[Event],
        table: object,
        prompt: Prompt,
        guesses: Mapping[Seat, str] | None = None,
    ) -> Answer:
        memory = self._memory_at(events, guesses)
        view = self._game.view(table, self.seat) if self.policy.reads_view else None
        return self.policy.decide(memory, view, prompt, bot_rng(self._seed, prompt.id))

    def advise(
        self,
        events: Sequence[Event],
        table: object,
        prompt: Prompt,
        guesses: Mapping[Seat, str] | None = None,
    ) -> tuple[Answer, Phrase | None]:
        memory = self._memory_at(events, guesses)
        view = self._game.view(table, self.seat) if self.policy.reads_view else None
        return self.policy.advise(memory, view, prompt, bot_rng(self._seed, prompt.id))

    def think(self, table: object, prompt: Prompt, guesses: Mapping[Seat, str]) -> Thought:
        """`advise` in steps, on what has been observed. Asked again, it gives the same thought."""
        if self.thought is not None and self._thought_on == (prompt, guesses):
            return self.thought
        self._drop_thought()
        memory, view = self._memory_at((), guesses), self._game.view(table, self.seat)
        thinking = self.policy.think(memory, view, prompt, bot_rng(self._seed, prompt.id))
        self.thought, self._thought_on = Thought(thinking), (prompt, guesses)
        return self.thought

    def _drop_thought(self) -> None:
        if self.thought is not None:
            self.thought.drop()
            self.thought = None

    def _memory_at(self, events: Sequence[Event], guesses: Mapping[Seat, str] | None) -> Any:
        if self.policy.remembers:
            self.catch_up(events)
        return self.policy.assuming(self.memory, guesses) if guesses else self.memory
