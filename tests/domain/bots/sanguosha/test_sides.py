"""Whom each role fights, and when. Seat 1 is the lord, 2 and 5 are rebels and 3 is the loyalist."""

from random import Random

import pytest

from domain.bots.sanguosha.smart.bot import SmartBot
from domain.kernel.play import Play
from domain.kernel.prompts import Option, Prompt
from domain.sanguosha.state.events import RoundBegan
from tests.domain.bots.sanguosha.positions import ROLES, SMART, play
from tests.support.sanguosha import IDENTITY

DULL_DRAWS = f"deck = {['dodge'] * 16}"
ARSENAL = 'hp = 6, max_hp = 6, hand = ["slash", "wine", "duel", "dismantle"]'
TWO_CARDS = 'hand = ["slash", "slash"]'
VINE = 'equipment = ["vine_armor"]'
BOW = 'equipment = ["kylin_bow"]'
EIGHT = ("lord", "loyalist", "rebel", "rebel", "renegade", "loyalist", "rebel", "rebel")


class Veteran(SmartBot):
    """Has sat through so many rounds without a death."""

    def __init__(self, rounds):
        super().__init__()
        self.rounds = rounds

    def new_memory(self, setup, seat):
        memory = super().new_memory(setup, seat)
        for number in range(self.rounds):
            memory.observe(RoundBegan(number))
        return memory


def turn(me, seats, steps="", **rest):
    return play(me, seats, steps, top=DULL_DRAWS, **rest)


def victims(played):
    return {seat for _, *targets in played.acts for seat in targets} - {played.bot.seat}


@pytest.mark.parametrize(
    ("roles", "me"), [(ROLES, 1), (ROLES, 3), (EIGHT, 1), (EIGHT, 2), (EIGHT, 6)]
)
def test_a_hand_that_can_be_kept_is_not_spent_on_a_seat_yet_to_act(roles, me):
    seats = dict.fromkeys(range(1, len(roles) + 1), TWO_CARDS) | {me: ARSENAL}
    assert turn(me, seats, knows=False, roles=roles).names in ([], ["slash"])


def test_the_same_hand_is_spent_on_known_rebels():
    seats = {2: TWO_CARDS, 3: ARSENAL}
    played = turn(3, seats)
    assert (len(played.acts), victims(played)) == (4, {2, 5})


def test_what_would_be_discarded_is_spent_on_the_guess():
    seats = {3: 'hp = 2, hand = ["slash"]'}
    assert turn(3, seats, knows=False).names == ["slash"]


def test_a_seat_that_has_shown_its_side_is_hit_before_a_weaker_one_that_has_not():
    seats = {2: 'hand = ["slash"]', 3: 'hand = ["slash", "dilu"]', 4: "hp = 2"}
    steps = '{ seat = 2, do = "slash", targets = [1] }, { seat = 3, do = "dilu" }'
    assert victims(turn(3, seats, steps, knows=False)) == {2}


@pytest.mark.parametrize("card", ["slash", "duel", "indulgence"])
def test_a_rebel_aims_at_the_lord_and_not_at_a_stranger(card):
    seats = {2: f'hand = ["{card}"]', 3: "hp = 2"}
    assert victims(turn(2, seats, knows=False)) == {1}


@pytest.mark.parametrize("means", ["chitu", "qinggang_sword", "dismantle"])
def test_a_rebel_gets_in_range_of_the_lord(means):
    seats = {1: 'equipment = ["dilu"], hand = ["wine"]', 2: f'hand = ["slash", "{means}"]'}
    assert ("slash", 1) in turn(2, seats).acts


def test_a_rebel_saves_its_mate():
    seats = {1: 'hand = ["slash"]', 2: 'hand = ["peach"]', 5: "hp = 1"}
    assert turn(2, seats, '{ seat = 1, do = "slash", targets = [5] }').acts == [("peach", 5)]


@pytest.mark.parametrize(
    ("me", "other", "mate", "mine", "killed"),
    [
        (4, 3, "hp = 1", "", True),
        (3, 4, "hp = 1", "", False),
        (4, 3, 'hp = 1, hand = ["dodge"]', "", False),
        (4, 3, "hp = 1", ', "peach"', False),
    ],
)
def test_a_rebel_takes_the_bounty_only_on_a_doomed_mate(me, other, mate, mine, killed):
    roles = ("lord", "loyalist", "rebel", "rebel", "renegade")
    seats = {1: 'equipment = ["dilu"]', 2: VINE, 5: VINE}
    seats |= {me: f'hand = ["slash"{mine}]', other: f'{mate}, judging = ["supply_shortage"]'}
    assert (other in victims(turn(me, seats, roles=roles))) == killed


def test_at_five_seats_the_renegade_starts_on_the_loyalist():
    assert victims(turn(4, {4: f'hand = ["slash", "duel"], {BOW}'})) == {3}


@pytest.mark.parametrize(("rounds", "saves"), [(0, True), (10, False)])
def test_the_renegade_props_up_the_last_rebel_only_for_a_time(rounds, saves):
    seats = {1: 'hand = ["slash"]', 2: "hp = 1", 3: 'hand = ["peach"]'}
    roles, step = ("lord", "rebel", "renegade"), '{ seat = 1, do = "slash", targets = [2] }'
    played = turn(3, seats, step, roles=roles, policy=Veteran(rounds))
    assert played.position.table[2].alive == saves


@pytest.mark.parametrize(("rounds", "hit"), [(0, set()), (10, {2})])
def test_a_stalled_renegade_makes_for_the_duel(rounds, hit):
    seats = {2: "hp = 2", 3: 'hand = ["slash"]'}
    roles = ("lord", "rebel", "renegade")
    assert victims(turn(3, seats, roles=roles, policy=Veteran(rounds))) == hit


@pytest.mark.parametrize("rounds", [10, 30])
def test_a_stalled_renegade_still_saves_the_lord(rounds):
    seats = {1: "hp = 1", 2: 'hand = ["slash"]', 4: 'hand = ["peach"]'}
    step = '{ seat = 2, do = "slash", targets = [1] }'
    assert turn(4, seats, step, policy=Veteran(rounds)).position.table[1].alive


@pytest.mark.parametrize(
    ("rounds", "other", "kept"),
    [(0, "dodge", "dodge"), (15, "dodge", "slash"), (15, "peach", "peach"), (30, "peach", "slash")],
)
def test_the_longer_a_deadlock_the_more_it_gives_up_for_an_attack(rounds, other, kept):
    seats = {1: f'hp = 1, max_hp = 1, hand = ["slash", "{other}"]', 2: 'equipment = ["dilu"]'}
    table = turn(1, seats, roles=("lord", "rebel"), policy=Veteran(rounds)).position.table
    assert [card.name for card in table[1].hand] == [kept]


@pytest.mark.parametrize(("role", "picked"), [("rebel", "zhangliao"), ("renegade", "zhenji")])
def test_a_general_is_picked_to_suit_the_role(role, picked):
    setup = IDENTITY.settle(len(ROLES), {}, None)
    table = Play(IDENTITY, setup, b"seed").table
    seat = next(player.seat for player in table.players if player.role == role)
    options = tuple(Option("general", mode=x) for x in ("guanyu", "zhangliao", "zhenji"))
    prompt = Prompt(seat, "general", options, "say.general")
    memory, view = SMART.new_memory(setup, seat), IDENTITY.view(table, seat)
    answers = [SMART.decide(memory, view, prompt, Random(n)) for n in range(20)]
    assert {options[answer.option].mode for answer in answers} == {picked}
