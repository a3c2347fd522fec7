"""One whole match between bots, in memory."""

from collections.abc import Sequence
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
    bots = [SeatedBot(policy, game, setup, seed, seat) for seat, policy in enumerate(policies, 1)]
    events = play.take_events()
    while (prompts := play.flow.prompts) and len(events) < MAX_EVENTS:
        prompt = prompts[0]
        play.answer(prompt.seat, bots[prompt.seat - 1].decide(events, play.table, prompt), "bot")
        events += play.take_events()
    return play, events
