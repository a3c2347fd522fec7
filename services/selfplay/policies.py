"""Finds a bot by its kind, or an author's own policy by its import path."""

import pkgutil
import runpy
import sys
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

from domain.bots.kinds import policy_for
from domain.bots.policy import Policy
from domain.kernel.cards import Seat
from domain.kernel.errors import BadInput
from domain.kernel.events import Event
from domain.kernel.game import Setup
from domain.kernel.prompts import Answer, Prompt, check_answer


@cache
def load_policy(game_id: str, name: str) -> Policy:
    """`name` is a kind, `package.module:Name` or `file.py:Name`; `Name` a `Policy` or its class."""
    if ":" not in name and "." not in name:
        return policy_for(game_id, name)
    try:
        found = _imported(name)
        policy = found() if isinstance(found, type) and issubclass(found, Policy) else found
    except Exception as error:
        raise BadInput(f"cannot load the bot {name!r}: {type(error).__name__}: {error}") from None
    if not isinstance(policy, Policy):
        raise BadInput(f"{name!r} is not a domain.bots.policy.Policy; write it as module:Class")
    return _Guest(name, policy)


def _imported(name: str) -> object:
    path, _, attribute = name.rpartition(":")
    if path.endswith(".py"):
        return runpy.run_path(path)[attribute]
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    return pkgutil.resolve_name(name)


class _Guest(Policy):
    """Reports a mistake of an author's policy as that policy's, not as the engine's."""

    def __init__(self, name: str, policy: Policy) -> None:
        self._name = name
        self._policy = policy

    def new_memory(self, setup: Setup, seat: Seat) -> Any:
        try:
            return self._policy.new_memory(setup, seat)
        except Exception as error:
            raise self._blame("in new_memory", error) from error

    def observe(self, memory: Any, event: Event) -> Any:
        try:
            return self._policy.observe(memory, event) if self._policy.remembers else memory
        except Exception as error:
            raise self._blame(f"observing {type(event).__name__}", error) from error

    def decide(self, memory: Any, view: Any, prompt: Prompt, rng: Random) -> Answer:
        try:
            answer = self._policy.decide(memory, view, prompt, rng)
            if not isinstance(answer, Answer) or answer.prompt != prompt.id:
                raise TypeError("decide must return an Answer with the prompt's id")
            check_answer(prompt, answer)
        except Exception as error:
            raise self._blame(f"at a {prompt.kind!r} prompt", error) from error
        return Answer(prompt.id, answer.option, tuple(answer.cards), tuple(answer.targets))

    def _blame(self, when: str, error: Exception) -> BadInput:
        return BadInput(f"the bot {self._name!r} failed {when}: {type(error).__name__}: {error}")
