"""What happens when nearly every card is in a hand."""

import json

from domain.kernel.events import Finished
from domain.kernel.play import Play
from domain.kernel.prompts import first_pick
from domain.kernel.randomness import simulation_seed
from domain.sanguosha.state.events import PhaseEnded, Reshuffled
from domain.scenarios.position import Position
from domain.scenarios.reader import read_scenario
from domain.scenarios.runner import run_scenario
from tests.support.sanguosha import IDENTITY


def hoarded(hand, deck, steps="", then=""):
    """Seat 2 holds every card that is placed nowhere else."""
    hoard = [card.name for card in IDENTITY.deck(IDENTITY.settle(2, {}, None))]
    for name in (*hand, *deck):
        hoard.remove(name)
    text = f"""deck = {json.dumps(deck)}
    seats = [{{ hand = {json.dumps(hand)} }}, {{ hand = {json.dumps(hoard)} }}]
    steps = [{steps}]
    {then}"""
    return read_scenario(text.encode())


def logged(outcome, kind):
    return [event for event in outcome.trace if isinstance(event, kind)]


def test_the_discard_pile_goes_under_what_is_left_of_the_draw_pile():
    steps = '{ seat = 1, do = "slash" }, { seat = 1, do = "duel" }, { seat = 1, do = "ex_nihilo" }'
    outcome = run_scenario(hoarded(["slash", "duel", "ex_nihilo"], ["peach"], steps))

    (reshuffled,) = logged(outcome, Reshuffled)
    drawn = [event for event in outcome.trace if getattr(event, "reason", None) == "draw"]
    assert outcome.failures == ()
    assert sorted(card.name for card in reshuffled.cards) == ["duel", "slash"]
    assert [card.name for card in drawn[0].cards] == ["peach", reshuffled.cards[0].name]


def test_the_game_is_drawn_when_both_piles_are_short():
    then = "expect = [{ seat = 1, hand = [] }]"
    outcome = run_scenario(
        hoarded(["ex_nihilo"], ["peach"], '{ seat = 1, do = "ex_nihilo" }', then)
    )

    assert outcome.failures == ()
    assert logged(outcome, Finished) == [Finished((), "draw")]


def test_a_recast_that_keeps_drawing_its_own_card_ends_the_phase_at_last():
    scenario = hoarded(["iron_chain"], [])
    events = Position.opening(scenario).events
    play = Play(scenario.game, scenario.setup, simulation_seed(0), events, strict=True)

    for _ in range(1000):
        (prompt,) = play.flow.prompts
        play.answer(1, first_pick(prompt, [option.do for option in prompt.options].index("recast")))
        if PhaseEnded(1, "play") in play.take_events():
            break

    assert play.table.turn.current == 2
