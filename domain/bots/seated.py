"""A policy at a seat. Everything that reaches a bot passes the secrets filter here."""

from collections.abc import Mapping, Sequence
from typing import Any

from domain.bots.policy import Policy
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
        self._observed = 0

    def catch_up(self, events: Sequence[Event]) -> None:
        """Observe the part of the match's events that is new. `events` is always all of them."""
        if not self.policy.remembers:
            return
        game, seat, observe, memory = self._game, self.seat, self.policy.observe, self.memory
        for event in events[self._observed :]:
            visible = see(game, event, seat)
            if visible is not None:
                memory = observe(memory, visible)
        self.memory, self._observed = memory, len(events)

    def decide(
        self,
        events: Sequence[Event],
        table: object,
        prompt: Prompt,
        guesses: Mapping[Seat, str] | None = None,
    ) -> Answer:
        memory = self._memory_at(events, guesses)
        view = self._game.view(table, self.seat)
        return self.policy.decide(memory, view, prompt, bot_rng(self._seed, prompt.id))

    def advise(
        self,
        events: Sequence[Event],
        table: object,
        prompt: Prompt,
        guesses: Mapping[Seat, str] | None = None,
    ) -> tuple[Answer, Phrase | None]:
        memory = self._memory_at(events, guesses)
        view = self._game.view(table, self.seat)
        return self.policy.advise(memory, view, prompt, bot_rng(self._seed, prompt.id))

    def _memory_at(self, events: Sequence[Event], guesses: Mapping[Seat, str] | None) -> Any:
        self.catch_up(events)
        return self.policy.assuming(self.memory, guesses) if guesses else self.memory
