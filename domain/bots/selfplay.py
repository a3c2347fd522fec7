"""One whole match between bots, in memory."""

from collections.abc import Callable, Sequence
from typing import Any, Final

from domain.bots.policy import Policy
from domain.bots.seated import SeatedBot
from domain.kernel.events import Event
from domain.kernel.game import Game, Setup
from domain.kernel.play import Play

MAX_EVENTS: Final = 500_000
"""Far beyond any real match. It stops a policy that repeats a free action for ever."""


def play_out(
    game: Game[Any], setup: Setup, seed: bytes, policies: Sequence[Policy], *, strict: bool = False
) -> tuple[Play[Any], list[Event]]:
    """The finished match and its events. `policies` has one for each seat."""
    play = Play(game, setup, seed, strict=strict)
    events = play.take_events()
    play_on(play, events, seed, policies)
    return play, events


def play_on(
    play: Play[Any],
    events: list[Event],
    seed: bytes,
    policies: Sequence[Policy],
    until: Callable[[Play[Any]], object] | None = None,
) -> None:
    """Takes a match over. `events` are all that it has had, and the new ones are added."""
    bots = [SeatedBot(x, play.game, play.setup, seed, seat) for seat, x in enumerate(policies, 1)]
    while (prompts := play.flow.prompts) and len(events) < MAX_EVENTS:
        if until is not None and until(play):
            break
        prompt = prompts[0]
        play.answer(prompt.seat, bots[prompt.seat - 1].decide(events, play.table, prompt), "bot")
        events += play.take_events()
