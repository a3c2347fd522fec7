"""The bots with cards and skills that they have never seen.

In positions, seat 1 is the lord, 2 and 5 are rebels, 3 is the loyalist and 4 the renegade.
"""

import shutil
from collections import Counter
from pathlib import Path

import pytest

from domain.bots.kinds import policy_for, texts_for
from domain.bots.sanguosha import odds_over
from domain.bots.seated import SeatedBot
from domain.bots.selfplay import play_out
from domain.games import GAMES, install
from domain.kernel.play import Play
from domain.kernel.randomness import simulation_seed
from domain.kernel.texts import LANGUAGES, render
from domain.sanguosha.packs import FIRST_RELEASE
from domain.sanguosha.state import events as ev
from infra.packs import find_packs
from tests.domain.bots.sanguosha import odd_pack
from tests.domain.bots.sanguosha.positions import SMART, play

EXAMPLE = Path(__file__).parents[4] / "examples" / "pack"
PACKS = ["standard", "maneuvering", "timing", "example", "odd"]
NEWCOMERS = ("gengfu", "huolang", *odd_pack.GENERALS)
STANDARD = FIRST_RELEASE[0].characters


@pytest.fixture(scope="module", autouse=True)
def game(tmp_path_factory):
    folder = tmp_path_factory.mktemp("packs")
    shutil.copytree(EXAMPLE, folder / "pack")
    install([*find_packs(str(folder)), odd_pack.pack])
    yield GAMES["identity"]
    install(())


def table_of(game, generals):
    """A seat for each of these generals, and no others to pick."""
    banned = [x.id for x in game.catalog(None).characters if x.id not in generals]
    return game.settle(len(generals), {"packs": PACKS, "banned": banned, "free_pick": True}, None)


def uses_in(game, setup, kind, games):
    uses = Counter()
    for number in range(games):
        policies = [policy_for("identity", kind)] * setup.seats
        played, events = play_out(game, setup, simulation_seed(number), policies, strict=True)
        assert played.flow.end.result == "victory"
        uses.update(name for event in events for name in game.fired(event))
    return uses


def turn(me, seats, steps="", *, deck=("dodge",) * 14, **rest):
    top = f"options = {{ packs = {PACKS} }}\ndeck = {list(deck)}"
    return play(me, seats, steps, top=top, **rest)


@pytest.mark.parametrize("kind", ["random", "basic", "smart"])
def test_each_bot_plays_whole_games_among_newcomers(game, kind):
    uses = uses_in(game, table_of(game, NEWCOMERS), kind, 12)
    assert set(odd_pack.CARDS) - set(uses) <= {"poison"}
    assert {"panwen", "jinhuo", "jiaomai", "rations", "haunt", "hoard", "parley"} <= set(uses)
    if kind != "random":
        assert not {"poison", "fast", "sulk"} & set(uses)


@pytest.mark.parametrize("kind", ["basic", "smart"])
def test_the_old_generals_cope_with_new_cards(game, kind):
    uses = uses_in(game, game.settle(8, {"packs": PACKS}, None), kind, 6)
    assert {"pike", "snare", "ember_slash"} <= set(uses)


@pytest.mark.parametrize("mode", ["one_on_one", "landlord", "doubles"])
def test_newcomers_are_drafted_and_played_in_every_mode(mode):
    game = GAMES[mode]
    old = [x.id for x in game.catalog(None).characters if x.id not in NEWCOMERS]
    banned = [general for general in old if general not in STANDARD[:15]]
    setup = game.settle(game.default_seats, {"packs": PACKS, "banned": banned}, None)
    played = set()
    for number in range(3):
        policies = [policy_for(mode, kind) for kind in ("smart", "basic") * 2][: setup.seats]
        _, events = play_out(game, setup, simulation_seed(number), policies, strict=True)
        played |= {x.general for x in events if type(x) is ev.GeneralChosen}
    assert played & set(NEWCOMERS)


@pytest.mark.parametrize("number", range(3))
def test_hints_have_reasons_and_the_memory_follows_the_table(game, number):
    setup, seed = table_of(game, NEWCOMERS), simulation_seed(number)
    played, texts = Play(game, setup, seed, strict=True), texts_for("identity")
    bots = {seat: SeatedBot(SMART, game, setup, seed, seat) for seat in range(1, setup.seats + 1)}
    events = played.take_events()
    while played.flow.prompts:
        prompt, table = played.flow.prompts[0], played.table
        bot = bots[prompt.seat]
        answer, reason = bot.advise(events, table, prompt)
        assert answer == bot.decide(events, table, prompt)
        assert all("None" not in render(reason, texts, x, str) for x in LANGUAGES)
        if table.turn.count:
            assert bot.memory.chained == {x.seat for x in table.players if x.chained}
            for x in table.players:
                assert not x.alive or bot.memory.hp[x.seat] == x.hp
                assert bot.memory.cards.held[x.seat] == len(x.hand)
        played.answer(prompt.seat, answer)
        events += played.take_events()


def test_a_victim_who_is_unchained_before_the_damage_is_remembered_so():
    seats = {1: 'hand = ["ember_slash"]', 2: "chained = true", 5: "chained = true"}
    played = turn(1, seats)
    played.beliefs()
    kinds = [type(x) for x in played.position.events if type(x) in (ev.Chained, ev.Damaged)]
    assert kinds[-4:] == [ev.Chained, ev.Damaged] * 2
    memory = played.bot.memory
    assert (memory.chained, memory.hp[2], memory.hp[5]) == (set(), 3, 3)


@pytest.mark.parametrize(
    ("card", "targets"),
    [
        ("rations", {1, 3}),
        ("riddle", {1, 3}),
        ("tea", {1}),
        ("curse", {5}),
        ("dart", {5}),
        ("snare", {5}),
        ("ember_slash", {5}),
    ],
)
def test_a_card_falls_on_whom_it_should(card, targets):
    played = turn(1, {1: f'hand = ["{card}"]', 5: "hp = 2"})
    assert [(name, set(seats)) for name, *seats in played.acts] == [(card, targets)]


def test_a_helpful_delayed_trick_goes_to_my_side_and_is_left_there():
    assert turn(1, {1: 'hand = ["windfall"]'}).acts in ([("windfall", 1)], [("windfall", 3)])
    assert turn(1, {1: 'hand = ["dismantle"]', 3: 'judging = ["windfall"]'}).acts == []


def test_a_friend_is_freed_from_an_unknown_delayed_trick():
    assert turn(1, {1: 'hand = ["dismantle"]', 3: 'judging = ["snare"]'}).acts == [("dismantle", 3)]


@pytest.mark.parametrize(("me", "used"), [(2, True), (3, False)])
def test_only_a_rebel_harms_everyone_while_the_lord_is_weak(me, used):
    assert ("quake" in turn(me, {1: "hp = 1", me: 'hand = ["quake"]'}).names) == used


@pytest.mark.parametrize(
    ("me", "trick", "nullifies"),
    [(5, "curse", True), (3, "curse", False), (5, "rations", False), (3, "rations", True)],
)
def test_advice_tells_which_trick_to_nullify(me, trick, nullifies):
    seats = {1: f'hand = ["{trick}"]', 2: "hp = 2", me: 'hand = ["nullification"]'}
    played = turn(me, seats, f'{{ seat = 1, do = "{trick}", targets = [2] }}')
    assert ("nullification" in played.names) == nullifies


def test_a_card_like_another_is_played_like_it():
    seats = {1: 'hand = ["ember_slash", "wine"]', 2: 'equipment = ["vine_armor"]'}
    assert turn(1, seats).acts == [("wine", 1), ("ember_slash", 2)]
    seats = {1: "hp = 1", 2: 'hand = ["slash"]', 3: 'hand = ["plum"]'}
    assert turn(3, seats, '{ seat = 2, do = "slash", targets = [1] }').acts == [("plum", 1)]


def test_unknown_equipment_is_worn_and_a_weapon_is_chosen_by_its_reach():
    hand = ["cloak", "mule", "ox", "abacus"]
    played = turn(1, {1: f"hand = {hand}"})
    assert sorted(played.names) == sorted([*hand, "abacus"])
    seats = {3: 'hand = ["pike", "slash"], equipment = ["crossbow"]', 5: "hp = 1"}
    assert turn(3, seats).acts == [("pike", 3), ("slash", 5)]


def test_an_unknown_weapon_can_be_borrowed():
    played = turn(1, {1: 'hand = ["borrowed_sword"]', 2: 'equipment = ["pike"]'})
    assert played.acts[0] == ("borrowed_sword", 2)


def test_help_goes_to_a_friend_harm_to_enemies_and_never_is_never():
    played = turn(1, {1: 'general = "monk", hand = ["poison"]'})
    assert {name: set(seats) for name, *seats in played.acts} == {"alms": {3}, "scold": {2, 5}}


def test_only_advice_makes_it_pay_dearly():
    played = turn(
        1, {1: 'general = "gambler", hand = ["peach", "peach", "peach"]'}, deck=["peach"] * 3
    )
    assert "splurge" in played.names
    assert "squander" not in played.names


def test_what_could_go_on_for_ever_does_not():
    played = turn(1, {1: 'general = "idler"'})
    assert sorted(played.names) == ["conjure", "fidget", "nag", "tea"]
    assert played.position.turn.current == 2


@pytest.mark.parametrize(("attacker", "answered"), [(2, True), (3, False)])
def test_a_harmful_trigger_spares_a_friend(attacker, answered):
    seats = {1: 'general = "ghost"', attacker: 'hand = ["dart"]'}
    played = turn(1, seats, f'{{ seat = {attacker}, do = "dart", targets = [1] }}')
    assert ("spite" in played.names) == answered


def test_the_dead_haunt_an_enemy():
    seats = {1: 'hand = ["slash"]', 2: 'general = "ghost", hp = 1'}
    assert ("haunt", 1) in turn(2, seats, '{ seat = 1, do = "slash", targets = [2] }').acts


def test_a_card_is_used_under_the_name_that_it_counts_as():
    played = turn(1, {1: 'general = "mimic", hand = ["ox"]', 5: "hp = 2"})
    assert ("slash", 5) in played.acts
    assert "sulk" not in played.names


def test_the_pedlar_stocks_up_and_hawks_his_wares():
    seats = {2: 'general = "huolang", hp = 9, max_hp = 9, hand = ["tea", "tea"]'}
    steps = '{ seat = 2, do = "tea" }, { seat = 2, do = "pass" }, { seat = 2, do = "tea" }'
    played = turn(2, seats, steps)
    assert played.names[:5] == ["tea", "jinhuo", "tea", "jiaomai", "rations"]
    assert set(played.acts[4][1:]) == {2, 5}


@pytest.mark.parametrize(("me", "helps"), [(3, True), (5, False)])
def test_only_a_friend_answers_an_unknown_call(me, helps):
    seats = {1: 'general = "envoy", hp = 2', 2: 'hand = ["slash"]', me: 'hand = ["dodge"]'}
    steps = '{ seat = 2, do = "slash", targets = [1] }, { seat = 1, do = "dodge", skill = "rally" }'
    assert turn(me, seats, steps).position.table[1].hp == 1 + helps


def contest_in(played):
    return next(x for x in played.position.events if type(x) is ev.Contested)


def test_a_contest_is_started_against_an_enemy_with_a_high_card_that_can_be_spared():
    hand = ["dodge heart 2", "dodge diamond 11", "peach heart 12"]
    played = turn(1, {1: f'general = "gengfu", hand = {hand}', 2: 'hand = ["slash spade 9"]'})
    contest = contest_in(played)
    assert (contest.seats, contest.cards[0].rank, contest.winner) == ((1, 2), 11, 1)


def test_a_harmful_contest_is_fought_with_the_highest_card():
    seats = {
        1: 'general = "gengfu", hand = ["slash spade 9"]',
        2: 'hand = ["slash club 3", "slash club 11"]',
    }
    assert contest_in(turn(2, seats, '{ seat = 1, do = "panwen", targets = [2] }')).winner == 2


def test_advice_is_evidence_of_a_role():
    def suspicion(card):
        step = f'{{ seat = 2, do = "{card}", targets = [1] }}'
        return turn(3, {2: f'hand = ["{card}"]'}, step, knows=False).beliefs()[2]["rebel"]

    assert suspicion("curse") > suspicion("riddle") > suspicion("rations")


def test_huashen_borrows_an_installed_skill_by_its_traits_and_advice():
    zuoci = {1: 'general = "zuoci", forms = ["monk"]'}
    top = f"start = 'turn'\noptions = {{ packs = {[*PACKS, 'mountain']} }}"
    events = play(1, zuoci, top=top).position.events
    assert next(x.skill for x in events if type(x) is ev.FormTaken) in ("alms", "scold")


def test_the_chances_take_in_new_cards_and_generals(game):
    setup = table_of(game, NEWCOMERS)
    policies = [policy_for("identity", "basic")] * setup.seats
    played, events = play_out(game, setup, simulation_seed(0), policies, strict=True)
    odds = odds_over(setup, enumerate(events, 1))
    winners = [seat for side in odds.sides if side.chances[-1] == 100 for seat in side.seats]
    assert odds.swings and winners == list(played.flow.end.winners)
