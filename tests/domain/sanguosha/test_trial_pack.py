"""What scenarios cannot say of the trial pack: it holds for any pick, and hides what is sealed."""

from itertools import combinations
from random import Random
from unittest.mock import patch

import pytest

from domain.games import GAMES
from domain.kernel.cards import SPECTATOR
from domain.kernel.packs import BadPack
from domain.kernel.play import Play
from domain.kernel.prompts import Answer
from domain.kernel.randomness import simulation_seed
from domain.sanguosha.engine.board import Board
from domain.sanguosha.kit import General, at
from domain.sanguosha.state import events as ev
from domain.scenarios.position import Position
from domain.scenarios.reader import read_scenario
from tests.domain.properties import bytes_for, check_invariants, check_twin
from tests.domain.sanguosha.tables import varied_setups
from tests.domain.sanguosha.test_no_leak import compare_twins
from tests.domain.sanguosha.trial_pack import pack
from tests.support.packs import games_offering

GAME = games_offering(pack)["identity"]
BOOK = GAME.library.book
MADE_UP = {general.id for general in pack.generals}


def setups(count):
    """With every pack. Each table's pool is the trial pack and a few built-in generals."""
    built_in = sorted(BOOK.generals.keys() - MADE_UP)
    for number, usual in varied_setups(count):
        banned = Random(number).sample(built_in, len(built_in) - 12)
        changed = {"packs": list(GAME.library.packs), "banned": banned, "free_pick": True}
        yield number, GAME.settle(usual.seats, {**usual.options, **changed}, None)


def opening(text):
    with patch.dict(GAMES, games_offering(pack)):
        return Position.opening(read_scenario(text.encode()))


def test_any_legal_picks_keep_the_invariants_and_finish():
    played = set()
    for number, setup in setups(18):
        events = check_invariants(GAME, setup, number)
        played |= {event.general for event in events if type(event) is ev.GeneralChosen}

    assert played > MADE_UP


@pytest.mark.parametrize(("number", "setup"), list(setups(9)), ids=range(9))
def test_a_match_rebuilt_at_every_prompt_plays_like_one_never_interrupted(number, setup):
    check_twin(GAME, setup, 1000 + number)


def test_hidden_cards_and_roles_change_nothing_that_others_see():
    assert sum(compare_twins(number, setup, GAME) for number, setup in setups(18)) > 300


def answer_to(prompt, do, *, card=0, skill=None, targets=()):
    """`card` counts among those on offer."""
    index = [(each.do, each.skill) for each in prompt.options].index((do, skill))
    pick = prompt.options[index].cards
    cards = () if pick is None else (pick.among[card],)
    return Answer(prompt.id, index, cards, targets)


def answered(position, seat, do, **picks):
    return position.after(seat, answer_to(position.flow.prompt_of(seat), do, **picks))


def who_can_tell(*twins):
    viewers = SPECTATOR, *[player.seat for player in twins[0].table.players]
    return [x for x in viewers if len({bytes_for(GAME, y, y.events, x) for y in twins}) > 1]


@pytest.mark.parametrize(("first", "second"), [(1, 2), (2, 1)])
def test_a_contest_card_shows_to_nobody_before_both_are_picked(first, second):
    table = """seats = [
        { general = "duelist", hand = ["slash spade 7", "peach heart 12"] },
        { general = "luxun", hand = ["slash club 2", "dodge heart 13"] },
        {},
    ]"""
    begun = answered(opening(table), 1, "dare", targets=(2,))

    twins = [answered(begun, first, "contest", card=card) for card in (0, 1)]

    assert set(who_can_tell(*twins)) <= {first}
    assert who_can_tell(*[answered(x, second, "contest") for x in twins]) == [SPECTATOR, 1, 2, 3]


BLUFF = 'seats = [{ general = "juggler", hand = ["duel spade 1", "peach heart 3"] }, {}, {}]'


def test_a_sealed_material_shows_to_nobody_before_all_have_answered():
    start = opening(BLUFF)
    twins = [answered(start, 1, "duel", skill="bluff", card=x, targets=(2,)) for x in (0, 1)]
    twins = [answered(each, 2, "bluff") for each in twins]

    assert {ev.SkillFired(1, "bluff", (2,)), ev.Declared(1, "duel")} < {*twins[0].events[-8:]}
    assert set(who_can_tell(*twins)) <= {1}
    assert who_can_tell(*[answered(x, 3, "pass") for x in twins]) == [SPECTATOR, 1, 2, 3]


def test_an_answer_to_a_poll_shows_to_nobody_before_all_have_answered():
    asked = answered(opening(BLUFF), 1, "duel", skill="bluff", card=1, targets=(2,))

    twins = [answered(asked, 2, do) for do in ("bluff", "pass")]

    assert set(who_can_tell(*twins)) <= {2}
    assert who_can_tell(*[answered(x, 3, "pass") for x in twins]) == [SPECTATOR, 1, 2, 3]


def a_table_for_medley(rng):
    """Each material may matter: by its colour, as a weapon or horse, or as a plot."""
    loose = [f"slash club {rank}" for rank in (2, 3, 4)] + [f"dodge diamond {x}" for x in (2, 3, 4)]
    loose += ["slash spade 7", "peach heart 3"]
    rng.shuffle(loose)
    hand, plots = loose[: rng.randint(1, 5)], loose[5 : rng.randint(5, 8)]
    worn = rng.sample([rng.choice(["kylin_bow", "ice_sword"]), "chitu", "dilu"], rng.randint(0, 3))
    skills = ["medley", "till", *rng.sample(["gag", "blush", "mashu"], rng.randint(0, 1))]
    me = f"skills = {skills}, hp = {rng.randint(1, 4)}, hand = {hand}, equipment = {worn}"
    others = [f"{{ hand = ['dodge'], skills = {rng.choice([[], ['veil']])} }}" for _ in range(7)]
    return opening(f"seats = [{{ {me}, piles = {{ plots = {plots} }} }}, {', '.join(others)}]")


@pytest.mark.parametrize("number", range(60))
def test_a_conversion_offers_exactly_the_picks_that_are_legal(number):
    position = a_table_for_medley(Random(number))
    board, labels = Board(position.table, BOOK), position.table.labels

    offered = {
        (option.do, frozenset(cards), target)
        for option in position.flow.prompt_of(1).options
        if option.skill == "medley"
        for size in range(option.cards.min, option.cards.max + 1)
        for cards in combinations(option.cards.among, size)
        for target in option.targets.among
    }

    assert offered == {
        (name, frozenset(labels.of(cards)), target)
        for name in ("slash", "snatch")
        for cards in combinations(board[1].cards + board.pile(1, "plots"), board[1].hp)
        if board.can_use(1, card := board.card(name, cards))
        for target in board.without(1, cards).legal_targets(1, card)
    }


def test_armour_that_a_delayed_trick_ignored_works_again_once_it_is_laid():
    """A scenario would not see it fail, since each of its answers rebuilds the match."""
    start = opening("""seats = [
        { general = "sapper", hand = ["slash diamond 13", "indulgence"] },
        { hand = ["slash"] },
        { hand = ["dodge diamond 2"], equipment = ["vine_armor"] },
    ]""")
    play = Play(GAME, start.scenario.setup, simulation_seed(0), start.events, strict=True)
    steps = (1, "breach", 3), (1, "contest"), (1, "indulgence", 3), (1, "pass"), (2, "slash", 3)

    for seat, do, *targets in steps:
        play.answer(seat, answer_to(play.flow.prompt_of(seat), do, targets=tuple(targets)))

    assert ev.EffectAvoided(3, "slash", "ineffective") in play.take_events()


def test_only_the_current_player_has_spent_any_of_the_slash_limit():
    table = 'seats = [{ hand = ["slash"] }, {}]'
    board = Board(answered(opening(table), 1, "slash", targets=(2,)).table, BOOK)

    assert [board.slashes_left(seat) for seat in (1, 2)] == [0, 1]


def test_a_trigger_on_moves_that_could_never_fire_is_refused():
    skill = General("g", "将", "G", "wu", hp=3).skill("s", "技", "S", zh="技。", en="Text.")

    with pytest.raises(BadPack, match=r"test_trial_pack.py:\d+: a move is nobody's"):
        skill.must(at.MOVED)
