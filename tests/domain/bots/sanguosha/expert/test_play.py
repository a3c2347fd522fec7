"""`expert` with generals that it has never seen.

In positions, seat 1 is the lord, 2 and 5 are rebels, 3 is the loyalist and 4 the renegade.
"""

from random import Random

import pytest

from domain.bots.kinds import policy_for, texts_for
from domain.bots.sanguosha import odds_over
from domain.bots.sanguosha.expert import search
from domain.bots.sanguosha.expert.bot import ExpertBot
from domain.bots.sanguosha.expert.trials import Trials
from domain.bots.sanguosha.smart.bot import SmartBot
from domain.bots.selfplay import play_on, play_out
from domain.games import GAMES, install
from domain.kernel.play import Play
from domain.kernel.randomness import simulation_seed
from domain.kernel.texts import LANGUAGES, render
from domain.replay.film import odds_of
from domain.replay.reader import read_replay
from domain.replay.record import open_record
from domain.replay.simulated import replay_of
from domain.sanguosha.state import events as ev
from domain.sanguosha.state.places import DISCARD, pile
from services.web.offline import replay_html
from tests.domain.bots.sanguosha import odd_pack
from tests.domain.bots.sanguosha.expert import strangers
from tests.domain.bots.sanguosha.expert.moments import EXPERT, moments
from tests.domain.bots.sanguosha.positions import SMART, play

PACKS = ["standard", "maneuvering", "odd", "strangers"]
TOP = f"options = {{ packs = {PACKS} }}\ndeck = {['dodge'] * 14}"
DEAR = 'hand = ["dodge", "nullification"]'


@pytest.fixture(scope="module", autouse=True)
def installed():
    install([odd_pack.pack, strangers.pack])
    yield
    install(())


def acts(policy, me, seats, steps=""):
    return play(me, seats, steps, top=TOP, policy=policy).acts


def test_it_declines_a_harmful_trigger_in_the_middle_of_anothers_card():
    seats = {1: 'hand = ["arrow_barrage"]', 2: 'hand = ["dodge"]', 3: 'general = "dupe", hp = 3'}
    steps = '{ seat = 1, do = "arrow_barrage" }, { seat = 2, do = "dodge" }'
    assert acts(SMART, 3, seats, steps) == [("flinch",)]
    assert acts(EXPERT, 3, seats, steps) == []


def test_it_finds_whom_a_skill_is_good_for():
    seats = {1: "hp = 2", 2: "hp = 2", 3: 'general = "nurse"', 5: "hp = 2"}
    assert acts(SMART, 3, seats) in ([("tend", 2)], [("tend", 5)])
    assert acts(EXPERT, 3, seats) == [("tend", 1)]


def test_it_pays_dearly_for_what_is_worth_more():
    seats = {1: f'general = "broker", hp = 4, max_hp = 7, {DEAR}'}
    assert ("invest",) not in acts(SMART, 1, seats)
    assert ("invest",) in acts(EXPERT, 1, seats)


def test_without_advice_it_still_heals_with_qingnang():
    seats = {1: f'general = "huatuo", hp = 2, {DEAR}'}
    assert ("qingnang", 1) in acts(ExpertBot(SmartBot(advised=False), strict=True), 1, seats)


def test_a_packs_mistake_in_an_imagined_world_leaves_smarts_choice():
    seats = {1: f'general = "bungler", {DEAR}'}
    with pytest.raises(KeyError):
        acts(EXPERT, 1, seats)
    assert acts(policy_for("identity", "expert"), 1, seats) == acts(SMART, 1, seats)


def test_events_that_it_cannot_follow_leave_smarts_choices():
    game, policy = GAMES["identity"], policy_for("identity", "expert")
    moment = next(moments(game, game.settle(2, {}, None), 0))
    impossible = ev.CardsMoved(moment.view.seats[0].hand[:1], pile(1, "x"), DISCARD, "done")
    mind = policy.observe(moment.bot.memory, impossible)
    assert mind.known is None
    given = moment.view, moment.prompt
    assert policy.decide(mind, *given, Random(1)) == SMART.decide(mind.memory, *given, Random(1))


def test_no_turn_is_so_long_that_a_decision_passes_its_count(monkeypatch):
    made, make = [], Trials.__init__
    monkeypatch.setattr(Trials, "__init__", lambda *given: made.append(given[0]) or make(*given))
    monkeypatch.setattr("domain.bots.sanguosha.expert.bot.MOST_ANSWERS", 1)
    monkeypatch.setattr(search, "MOST_STEPS", 200)
    acts(EXPERT, 1, {1: 'general = "spinner"'})
    assert 200 < max(trials.steps for trials in made) < 270


def test_it_gives_up_a_guess_at_anothers_answer_that_only_brings_the_question_back():
    seats = {1: 'general = "ditherer"', 2: DEAR}
    steps = '{ seat = 1, do = "dither", targets = [2] }, { seat = 1, do = "ready" }'
    played = play(2, seats, steps, top=TOP, policy=EXPERT)
    moves = [x for x in played.position.events if type(x) is ev.CardsMoved]
    assert next(len(x.cards) for x in moves if (x.reason, x.by) == ("discard", 2)) == 1


def test_a_packs_mistake_costs_a_replay_only_its_chances():
    game = GAMES["identity"]
    banned = [x.id for x in game.catalog(None).characters if x.id not in ("fumbler", "zhangfei")]
    setup = game.settle(2, {"packs": PACKS, "banned": banned, "free_pick": True}, None)
    for seed in map(simulation_seed, range(50)):
        _, events = play_out(game, setup, seed, [policy_for(game.id, "random")] * 2)
        record = open_record(
            read_replay(replay_of(game, setup, seed, events, ["smart"] * 2)).sealed
        )
        if not odds_of(record).seqs:
            break
    with pytest.raises(ZeroDivisionError):
        odds_over(setup, record.played)
    assert replay_html(record).lower().startswith("<!doctype html")


def test_a_hint_says_when_looking_ahead_changed_it():
    game = GAMES["identity"]
    for moment in (x for n in range(9) for x in moments(game, game.settle(2, {}, None), n)):
        given = moment.view, moment.prompt
        answer, reason = EXPERT.advise(moment.bot.memory, *given, Random(1))
        usual = SMART.advise(moment.bot.memory.memory, *given, Random(1))
        if (answer, reason) != usual:
            break
    assert answer != usual[0]
    assert reason.key == "hint.look_ahead"
    assert all(render(reason, texts_for(game.id), x, str) for x in LANGUAGES)


@pytest.mark.parametrize("mode", ["identity", "one_on_one", "landlord", "doubles"])
def test_it_plays_every_mode_among_strangers(mode):
    game = GAMES[mode]
    pool = (*odd_pack.GENERALS, "dupe", "nurse", "broker", "zhangfei")
    banned = [x.id for x in game.catalog(None).characters if x.id not in pool]
    options = {"packs": PACKS, "banned": banned, **({} if game.mode.reserves else {"offer": 2})}
    seed, setup = simulation_seed(1), game.settle(game.default_seats, options, None)
    match = Play(game, setup, seed, strict=True)
    events = match.take_events()
    play_on(match, events, seed, [EXPERT] * setup.seats, lambda x: x.table.turn.count > 2)
    assert match.table.turn.count > 2 or match.flow.end.result == "victory"
    assert {x.general for x in match.table.players} & set(odd_pack.GENERALS)
