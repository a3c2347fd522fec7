"""Plays a world on with `smart` at every seat, each seeing only its own share of that world."""

from copy import copy
from random import Random
from typing import Any, Final, TypeVar

from msgspec.structs import replace

from domain.bots.sanguosha.lore import rules_of
from domain.bots.sanguosha.smart.bot import SmartBot
from domain.bots.sanguosha.smart.memory import Memory
from domain.kernel.cards import Seat
from domain.kernel.events import Answered, Asked
from domain.kernel.prompts import Answer, Prompt, first_pick, is_forced
from domain.kernel.rollout import Rollout
from domain.sanguosha.state.table import Table

_MOST_STEPS: Final = 60
"""A turn that takes more answers is scored where it stands."""

_PartT = TypeVar("_PartT")


class Playout:
    def __init__(self, smart: SmartBot, memory: Memory) -> None:
        self._smart = smart
        self._memory = memory
        self._rules = rules_of(memory.setup.game)
        self._minds: dict[tuple[Seat, str | None], Memory] = {}
        self.steps = 0
        """The answers given so far, in all worlds."""

    def play(self, rollout: Rollout[Table], prompt: Prompt, answer: Answer, rng: Random) -> None:
        """From this answer to the end of the rollout."""
        rules, events = self._rules, rollout.events
        events.clear()
        minds: dict[Seat, tuple[Memory, int]] = {}
        for step in range(_MOST_STEPS):
            if step:
                if not rollout.prompts:
                    return
                # A memory pairs answers with prompts by their ids, which a rollout leaves out.
                prompt = replace(rollout.prompts[0], id=str(step))
            seat, table = prompt.seat, rollout.table
            mind, read = minds.get(seat) or (_twin(self._mind(seat, table[seat].role)), 0)
            minds[seat] = mind, len(events)
            for event in events[read:]:
                if (seen := rules.see(event, seat)) is not None:
                    mind.observe(seen)
            mind.observe(Asked(prompt))
            if step and is_forced(prompt.options):
                answer = first_pick(prompt, 0)
            elif step:
                view: Any = rules.view(table, seat)
                answer = self._smart.decide(mind, view, prompt, rng)
            mind.observe(Answered(seat, answer, "bot"))
            self.steps += 1
            rollout.answer(seat, answer)

    def _mind(self, seat: Seat, role: str | None) -> Memory:
        """What the seat would have in mind if it had this role."""
        if (seat, role) not in self._minds:
            mind = self._minds[seat, role] = _twin(self._memory)
            if seat != mind.seat:
                mind.cards.forget(mind.seat)
                mind.seat, mind.fired, mind.actions, mind.answers = seat, [], [], 0
                mind.roles.private = {}
                mind.roles.learn(seat, role or "", public=seat in mind.roles.shown)
            if not mind.lore.open_sides:
                mind.roles.own()
            # What one turn would teach about roles is not worth the time that it takes.
            mind.reads_acts = False
        return self._minds[seat, role]


def _twin(memory: Memory) -> Memory:
    """As `deepcopy` would make, in a tenth of the time."""
    twin = _copied(memory)
    twin.cards, twin.roles = _copied(memory.cards), _copied(memory.roles)
    return twin


def _copied(part: _PartT) -> _PartT:
    twin = object.__new__(type(part))
    twin.__dict__ = {name: _fresh(value) for name, value in vars(part).items()}
    return twin


def _fresh(value: Any) -> Any:
    if not isinstance(value, list | set | dict):
        return value
    if type(value) is dict and value and isinstance(next(iter(value.values())), list | set | dict):
        return {key: each.copy() for key, each in value.items()}
    return copy(value)
