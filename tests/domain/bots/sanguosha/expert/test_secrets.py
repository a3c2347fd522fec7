"""`expert` decides from what its seat has seen and from its dice, and from nothing else."""

import os
import pickle
import subprocess
import sys
from copy import deepcopy
from itertools import islice
from random import Random

import pytest
from msgspec import Struct
from msgspec.structs import asdict, replace

from domain.bots.sanguosha.smart.bot import SmartBot
from domain.bots.seated import SeatedBot
from domain.kernel.cards import Card
from domain.kernel.play import fold
from domain.kernel.randomness import simulation_seed
from domain.kernel.secrets import see
from domain.sanguosha.state import events as ev
from tests.domain.bots.sanguosha.expert.moments import EXPERT, moments, with_all_packs
from tests.domain.bots.sanguosha.positions import play
from tests.support.sanguosha import IDENTITY, SMALL_MODES


def thought(mind, moment, view=None):
    """The advice, and the number of steps that it took."""
    thinking = EXPERT.think(mind, view or moment.view, moment.prompt, Random(1))
    for steps in range(10_000):
        try:
            next(thinking)
        except StopIteration as done:
            return done.value, steps
    raise AssertionError("it never made up its mind")


def with_faces(value, faces):
    if type(value) is Card:
        return replace(faces[value.key], key=value.key) if value.key in faces else value
    if isinstance(value, Struct):
        return replace(value, **{k: with_faces(x, faces) for k, x in asdict(value).items()})
    return tuple(with_faces(x, faces) for x in value) if type(value) is tuple else value


def with_other_secrets(moment, rng):
    """The log of a match that looks the same from the seat, with the rest of it shuffled."""
    game, seat, table = moment.play.game, moment.prompt.seat, moment.play.table
    seen = {
        card.key
        for event in moment.events
        if getattr(see(game, event, seat), "cards", None)
        for card in event.cards
    }
    cards = [x for x in game.deck(moment.play.setup) if x.key not in seen]
    cards = [x for x in cards if not game.library.book.cards[x.name].token]
    faces = dict(zip([x.key for x in cards], rng.sample(cards, len(cards)), strict=True))
    hidden = [x.seat - 1 for x in table.players if not x.revealed and x.seat != seat]
    source = dict(zip(hidden, hidden[1:] + hidden[:1], strict=True))
    events = []
    for event in moment.events:
        if type(event) is ev.RolesDealt:
            roles = [event.roles[source.get(at, at)] for at in range(len(event.roles))]
            event = replace(event, roles=tuple(roles))
        elif type(event) is ev.LinedUp and event.seat != seat:
            event = replace(event, generals=event.generals[:1] + event.generals[:0:-1])
        events.append(with_faces(event, faces))
    return events


@pytest.mark.parametrize("game", [IDENTITY, *SMALL_MODES], ids=lambda game: game.id)
def test_changing_everything_hidden_changes_no_decision(game):
    setup, searched, rng = game.settle(game.default_seats, {}, None), set(), Random(1)
    for moment in islice(moments(game, setup, 1), 0, 30, 2):
        seat, events = moment.prompt.seat, with_other_secrets(moment, rng)
        table, _ = fold(game, setup, events)
        assert table.deck != moment.play.table.deck
        other = SeatedBot(EXPERT, game, setup, simulation_seed(0), seat)
        other.catch_up(events)
        advice, steps = thought(moment.bot.memory, moment)
        assert thought(other.memory, moment, game.view(table, seat)) == (advice, steps)
        searched |= {moment.prompt.kind} if steps else set()
    assert searched > {"play"}


def test_thinking_leaves_the_memory_as_it_was_and_a_copy_thinks_the_same():
    for moment in islice(moments(IDENTITY, with_all_packs(IDENTITY), 2), 0, 60, 10):
        mind = moment.bot.memory
        known, twin = pickle.dumps(mind.known), deepcopy(mind)
        assert thought(mind, moment) == thought(mind, moment) == thought(twin, moment)
        assert pickle.dumps(mind.known) == known


def course_of_thought():
    chosen = islice(moments(IDENTITY, with_all_packs(IDENTITY), 3), 0, 48, 4)
    return repr([thought(moment.bot.memory, moment) for moment in chosen])


def test_another_process_thinks_the_same():
    program = f"from {__name__} import course_of_thought; print(course_of_thought())"
    environment = {**os.environ, "PYTHONHASHSEED": "7", "PYTHONPATH": os.pathsep.join(sys.path)}
    printed = subprocess.check_output([sys.executable, "-c", program], env=environment, text=True)
    assert printed.strip() == course_of_thought()


def test_imagined_players_know_their_own_role_and_not_the_searchers_secrets(monkeypatch):
    minds, decide = {}, SmartBot.decide

    def watched(bot, mind, view, prompt, rng):
        me = view.seats[prompt.seat - 1]
        assert (mind.roles.private | mind.roles.shown) == {1: "lord", me.seat: me.role}
        minds[prompt.seat] = list(mind.cards.known[2])
        return decide(bot, mind, view, prompt, rng)

    monkeypatch.setattr(SmartBot, "decide", watched)
    hands = dict.fromkeys((1, 3), 'hand = ["dodge", "dodge", "dodge"]')
    play(2, {**hands, 2: 'hand = ["slash", "arrow_barrage"]'}, knows=False, policy=EXPERT)
    assert minds[2] and minds[1] == minds[3] == []
