"""Seeded matches, and whether the scenario of each of their decisions comes to that decision."""

from random import Random

from msgspec.structs import replace

from domain.bots.kinds import policy_for
from domain.bots.selfplay import play_on
from domain.games import GAMES
from domain.kernel.events import Answered
from domain.kernel.play import Play, fold
from domain.kernel.randomness import simulation_seed
from domain.scenarios.export import keys_at
from domain.scenarios.reader import read_scenario, scenario_of
from domain.scenarios.runner import run_scenario
from domain.scenarios.writer import rewritten
from tests.domain.pinned import setup_of
from tests.domain.properties import bold_answer

_THROUGH_TEXT = 25
"""One decision in so many is written out and read back, which takes longer than the rest."""


def seeded_match(name, number):
    """Smart bots play the even ones, and any legal answers the odd. One in four is of the first
    release, and one in three is forked now and then, with a shuffle."""
    game, setup, seed = GAMES[name], setup_of(name, number), simulation_seed(number)
    revision = 1 if number % 4 == 3 and name in ("identity", "soul_sync") else game.revision
    if revision == 1:
        setup = replace(setup, packs=())
    elif packs := [each.id for each in game.packs(None)]:
        setup = game.settle(setup.seats, {**setup.options, "packs": packs}, None)
    play, rng = Play(game, setup, seed, strict=True, revision=revision), Random(number)
    events = play.take_events()
    if number % 2 == 0:
        play_on(play, events, seed, [policy_for(name, "smart")] * setup.seats)
    while play.flow.prompts:
        if number % 3 == 1 and rng.random() < 0.05:
            play.fork(range(1, 60))
        prompt = rng.choice(play.flow.prompts)
        play.answer(prompt.seat, bold_answer(prompt, rng))
        events += play.take_events()
    return setup, events


def check_every_decision(name, number):
    """Returns how many there were."""
    game, (setup, events) = GAMES[name], seeded_match(name, number)
    moments = [index for index, event in enumerate(events) if type(event) is Answered]
    state, folded = fold(game, setup, ()), 0
    for count, known in enumerate([*moments, len(events)]):
        state, folded = fold(game, setup, events[folded:known], state), known
        keys = keys_at(game, setup, events, known)
        if count % _THROUGH_TEXT:
            outcome = run_scenario(scenario_of(keys))
        else:
            outcome = run_scenario(read_scenario(rewritten("", keys).encode()))

        place = f"{name} {number}, after {known} events"
        assert (outcome.failures, outcome.late) == ((), ()), place
        assert (outcome.position.table, outcome.position.flow) == state, place
    return len(moments)
