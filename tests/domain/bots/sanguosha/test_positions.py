"""Positions in which any competent player agrees.

Seat 1 is the lord, 2 and 5 are rebels, 3 is the loyalist and 4 the renegade.
"""

import pytest

from tests.domain.bots.sanguosha.positions import play

DULL_DRAWS = 'deck = ["dodge", "dodge", "dodge", "dodge", "dodge", "dodge", "dodge", "dodge"]'
LORD_IS_SLASHED = '{ seat = 2, do = "slash", targets = [1] }'


def turn(me, seats, steps="", **rest):
    return play(me, seats, steps, top=DULL_DRAWS, **rest)


@pytest.mark.parametrize(("me", "saves"), [(3, True), (4, True), (5, False)])
def test_all_but_a_rebel_save_the_lord(me, saves):
    seats = {1: "hp = 1", 2: 'hand = ["slash"]', me: 'hand = ["peach"]'}
    assert turn(me, seats, LORD_IS_SLASHED, knows=False).position.table[1].alive == saves


def test_a_rebel_takes_the_winning_kill_over_an_easier_one():
    played = turn(2, {1: "hp = 1", 2: 'hand = ["slash"]', 3: "hp = 1"})
    assert played.position.flow.end.winners == (2, 5)


def test_wine_makes_the_winning_kill():
    played = turn(2, {1: "hp = 2", 2: 'hand = ["slash", "wine"]'})
    assert played.position.flow.end.winners == (2, 5)


def test_wine_is_not_drunk_without_a_slash():
    assert turn(1, {1: 'hand = ["wine"]'}).acts == []


@pytest.mark.parametrize(
    ("armor", "card", "used"),
    [
        ("renwang_shield", "slash spade", False),
        ("renwang_shield", "slash heart", True),
        ("vine_armor", "slash heart", False),
        ("vine_armor", "fire_slash", True),
    ],
)
def test_no_slash_is_wasted_on_armor_that_stops_it(armor, card, used):
    seats = {1: f'hand = ["{card}"]', 2: f'equipment = ["{armor}"]', 5: 'equipment = ["dilu"]'}
    assert bool(turn(1, seats).acts) == used


def test_it_equips_and_strips_before_it_attacks():
    seats = {
        1: 'equipment = ["renwang_shield"]',
        2: 'hand = ["slash spade", "wine", "dismantle", "stone_axe"]',
    }
    assert turn(2, seats).acts[:4] == [
        ("stone_axe", 2),
        ("dismantle", 1),
        ("wine", 2),
        ("slash", 1),
    ]


@pytest.mark.parametrize(
    ("me", "trick", "target", "nullifies"),
    [
        (3, "ex_nihilo", 1, False),
        (2, "ex_nihilo", 1, True),
        (3, "duel", 2, False),
        (5, "duel", 2, True),
    ],
)
def test_only_an_enemys_trick_is_nullified(me, trick, target, nullifies):
    seats = {1: f'hand = ["{trick}"]', 2: "hp = 2"}
    seats[me] = 'hand = ["nullification"]'
    step = f'{{ seat = 1, do = "{trick}", targets = [{target}] }}'
    assert ("nullification" in turn(me, seats, step).names) == nullifies


def test_a_friend_is_freed_from_indulgence():
    seats = {1: 'hand = ["dismantle"]', 3: 'hand = ["slash", "peach"], judging = ["indulgence"]'}
    table = turn(1, seats, knows=True).position.table
    assert (len(table[3].hand), table[3].judging) == (2, ())


def test_fire_is_focused_on_the_weaker_enemy():
    assert turn(1, {1: 'hand = ["slash"]', 5: "hp = 2"}).acts == [("slash", 5)]


def test_the_lord_does_not_finish_off_a_player_who_may_be_his_loyalist():
    seats = {1: 'hand = ["slash", "dodge"], equipment = ["halberd", "dilu"]', 3: "hp = 1"}
    assert turn(1, seats, knows=False).position.table[3].alive


@pytest.mark.parametrize(("me", "used"), [(2, True), (3, False), (4, False)])
def test_only_a_rebel_risks_a_weak_lord_with_a_mass_attack(me, used):
    played = turn(me, {1: "hp = 1", me: 'hand = ["barbarian_invasion"]'})
    assert ("barbarian_invasion" in played.names) == used


def test_fire_is_not_sent_down_a_chain_that_would_kill_the_lord():
    seats = {1: "hp = 1, chained = true", 2: "chained = true", 3: 'hand = ["fire_slash"]'}
    assert ("fire_slash", 2) not in turn(3, seats).acts


@pytest.mark.parametrize(
    ("weak", "victims"), [({2: "hp = 2", 5: "hp = 2"}, {3}), ({1: "hp = 3", 3: "hp = 2"}, {2, 5})]
)
def test_the_renegade_attacks_the_stronger_side(weak, victims):
    seats = {**weak, 4: 'hand = ["slash"], equipment = ["kylin_bow"]'}
    assert turn(4, seats).acts[0][1] in victims


def test_peach_and_dodge_are_kept_at_the_discard():
    seats = {
        1: 'hp = 2, max_hp = 2, hand = ["slash", "peach", "lightning", "dodge", "borrowed_sword"]'
    }
    hand = turn(1, seats).position.table[1].hand
    assert sorted(card.name for card in hand) == ["dodge", "peach"]


def test_a_lone_dodge_is_not_thrown_away_against_wushuang():
    seats = {1: 'general = "lvbu", hand = ["slash"]', 2: 'hand = ["dodge"]'}
    assert turn(2, seats, '{ seat = 1, do = "slash", targets = [2] }').acts == []


def test_guicai_turns_lightning_on_an_enemy():
    seats = {1: 'judging = ["lightning"]', 2: 'general = "simayi", hand = ["slash spade 7"]'}
    top = f'start = "turn"\n{DULL_DRAWS}'
    assert play(2, seats, '{ seat = 1, do = "pass" }', top=top).position.table[1].hp == 2


def test_guanxing_escapes_indulgence():
    seats = {1: 'general = "zhugeliang", judging = ["indulgence"]'}
    top = 'start = "turn"\ndeck = ["slash spade", "duel", "dodge heart", "wine", "chitu"]'
    events = play(1, seats, top=top).position.events
    assert [event.hit for event in events if type(event).__name__ == "Judged"] == [False]


def test_the_healer_treats_the_lord_and_not_the_rebel():
    seats = {1: "hp = 2", 2: "hp = 1", 3: 'general = "huatuo"'}
    assert turn(3, seats).acts == [("qingnang", 1)]


def test_mieji_takes_a_second_enemy():
    armed = 'equipment = ["eight_trigrams"]'
    seats = {1: 'general = "liru", hand = ["dismantle spade"]', 2: armed, 5: armed}
    assert ("dismantle", 2, 5) in turn(1, seats).acts


@pytest.mark.parametrize(("me", "pays"), [(3, True), (2, False)])
def test_only_a_friend_lets_the_lord_draw_by_songwei(me, pays):
    seats = {1: 'general = "caopi"', me: 'general = "zhenji"'}
    played = play(me, seats, top=f"deck = {['slash spade'] * 7}")
    fired = [getattr(event, "skill", None) for event in played.position.events]
    assert ("songwei" in fired) == pays
