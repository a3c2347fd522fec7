"""A rollout plays the game that a match would."""

from random import Random

import pytest
from msgspec.structs import replace

from domain.games import GAMES
from domain.kernel.cards import OMNISCIENT, Labels
from domain.kernel.events import KERNEL_TYPES, Answered, Asked, Checkpoint, Randomized
from domain.kernel.play import Play, fold
from domain.kernel.prompts import Answer
from domain.kernel.randomness import simulation_seed
from domain.kernel.rollout import Rollout
from domain.sanguosha.game import MODES
from domain.sanguosha.state.events import HandsDealt, TurnBegan
from tests.domain.properties import bold_answer
from tests.domain.sanguosha.tables import mode_tables
from tests.support.sanguosha import IDENTITY


class SameShuffles(Random):
    def __init__(self, events):
        super().__init__(0)
        self.orders = (event.order for event in events if type(event) is Randomized)

    def shuffle(self, items):
        items[:] = [items[index] for index in next(self.orders)]


def played(game, setup, number):
    play, rng = Play(game, setup, simulation_seed(number), strict=True), Random(number)
    while play.flow.prompts:
        prompt = rng.choice(play.flow.prompts)
        play.answer(prompt.seat, bold_answer(prompt, rng))
    return play, play.take_events()


def checkpoints_in_play(events):
    dealt = events.index(HandsDealt())
    return [at for at, event in enumerate(events) if at > dealt and type(event) is Checkpoint]


def with_fixed_labels(game, setup, table):
    return replace(table, labels=Labels.fixed(game.deck(setup)))


def the_same_choice(answer, prompt, twin):
    """`twin` is `prompt` with other ids for its cards."""
    pick, other = prompt.options[answer.option].cards, twin.options[answer.option].cards
    cards = tuple(other.among[pick.among.index(card)] for card in answer.cards)
    return Answer(twin.id, answer.option, cards, answer.targets)


def outline(prompt):
    options = [(x.do, x.skill, x.targets, x.cards and len(x.cards.among)) for x in prompt.options]
    return replace(prompt, options=(), shown=(), id=""), options


@pytest.mark.parametrize("game", [GAMES[mode.id] for mode in MODES], ids=lambda game: game.id)
def test_with_the_same_shuffles_and_choices_it_plays_the_same_game(game):
    for number, setup in mode_tables(game, 8):
        play, events = played(game, setup, number)
        starts = checkpoints_in_play(events)
        start = starts[len(starts) * (number % 3) // 4]
        table, flow = fold(game, setup, events[:start])
        rest, asked = events[start:], {}
        until = (lambda _: False) if number % 2 else None
        rollout = Rollout(
            game, with_fixed_labels(game, setup, table), flow, SameShuffles(rest), until=until
        )
        for event in rest:
            if type(event) is Asked:
                asked[event.prompt.seat] = event
            elif type(event) is Answered:
                prompt, behind = asked[event.seat].prompt, asked[event.seat].behind
                (twin,) = [x for x in rollout.prompts if x.seat == event.seat]
                assert (outline(twin), rollout.behind) == (outline(prompt), behind)
                rollout.answer(event.seat, the_same_choice(event.answer, prompt, twin))
        assert rollout.events == [x for x in rest if type(x) not in KERNEL_TYPES]
        assert (rollout.end, rollout.prompts) == (play.flow.end, ())
        assert rollout.table == with_fixed_labels(game, setup, play.table)


@pytest.mark.parametrize("game", GAMES.values(), ids=lambda game: game.id)
def test_it_plays_any_game_from_the_empty_table(game):
    setup = game.settle(game.default_seats, {}, None)
    play, events = played(game, setup, 0)
    rollout = Rollout(game, *fold(game, setup, events[:1]), SameShuffles(events))
    for event in events:
        if type(event) is Answered:
            rollout.answer(event.seat, event.answer)
    assert (rollout.table, rollout.end) == (play.table, play.flow.end)


@pytest.fixture(scope="module")
def midway():
    setup = IDENTITY.settle(8, {}, None)
    _, events = played(IDENTITY, setup, 1)
    return setup, *fold(IDENTITY, setup, events[: checkpoints_in_play(events)[30]])


def run_out(rollout, rng):
    while rollout.prompts:
        rollout.answer(rollout.prompts[0].seat, bold_answer(rollout.prompts[0], rng))
    return rollout


@pytest.mark.parametrize("turns", range(4))
def test_it_can_be_stopped_before_any_turn(midway, turns):
    _, table, flow = midway

    def until(now):
        return not now.turn.agenda and now.turn.count == table.turn.count + turns

    rollout = run_out(Rollout(IDENTITY, table, flow, Random(0), until=until), Random(0))
    assert until(rollout.table)
    assert rollout.end is None
    assert sum(type(event) is TurnBegan for event in rollout.events) == turns


def test_it_can_be_stopped_where_it_starts(midway):
    _, table, flow = midway
    rollout = Rollout(IDENTITY, table, flow, Random(0), until=lambda _: True)
    assert (rollout.table, rollout.prompts, rollout.events) == (table, (), [])


def test_it_does_not_start_at_an_open_prompt(midway):
    _, table, flow = midway
    waiting = replace(flow, prompts=Rollout(IDENTITY, table, flow, Random(0)).prompts)
    with pytest.raises(ValueError, match="no open prompts"):
        Rollout(IDENTITY, table, waiting, Random(0))


def test_a_fault_in_the_rules_raises(midway, monkeypatch):
    _, table, flow = midway
    monkeypatch.setattr("domain.sanguosha.engine.script.begin_turn", lambda _: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        run_out(Rollout(IDENTITY, table, flow, Random(0)), Random(0))


def test_views_show_fixed_labels_beside_a_match_with_the_same_players(midway):
    setup, table, _ = midway
    assert any(player.equipment for player in table.players)
    real = IDENTITY.view(table, OMNISCIENT)
    imagined = IDENTITY.view(with_fixed_labels(IDENTITY, setup, table), OMNISCIENT)
    for seen, player in zip(imagined.seats, table.players, strict=True):
        assert [x.id for x in seen.hand + seen.equipment] == [x.key for x in player.cards]
    assert IDENTITY.view(table, OMNISCIENT) == real
