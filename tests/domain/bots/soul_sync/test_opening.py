"""In the first two rounds the smart bot spreads its blows, so that everyone gets a game."""

from collections import Counter

import pytest

from benchmarks.soul_sync import ANY, opening
from domain.bots.seated import SeatedBot
from domain.bots.soul_sync import POLICIES
from domain.soul_sync.characters import CHARACTERS
from domain.soul_sync.events import PhaseBegan, TurnBegan
from domain.soul_sync.game import SOUL_SYNC
from domain.soul_sync.packaged import packaged_text
from tests.domain.soul_sync.tables import SEED, Laid, seat

SMART = POLICIES["smart"]
BARBED_DECK = packaged_text("deck/standard.toml").replace("destroy_equipment", "damage", 1)
"""Sunder deals 1 more by its effect."""


def in_round(number, *seats, current=1, **keys):
    return Laid(*seats, then=[TurnBegan(current, number), PhaseBegan("main1")], **keys)


def hp_after(laid):
    return [player.hp for player in laid.finish_turn(SMART).table.players]


@pytest.mark.parametrize(
    "me",
    [
        seat("dm", hand="quick_cut mend"),
        seat("brs", hand="heavy_blow"),
        seat("dm", hand="soul_bolt"),
        seat("dm", hand="quick_cut haste"),
        seat("dm_synced", hand="quick_cut"),
        seat("bgs", hand="heavy_blow soul_bolt"),
    ],
)
@pytest.mark.parametrize(("number", "kills"), [(1, False), (2, False), (3, True)])
def test_it_puts_nobody_out_until_the_third_round(me, number, kills):
    laid = in_round(number, me, seat("str", hp=1), seat("dm", hp=1)).finish_turn(SMART)
    assert (len(laid.table.living()) < 3) == kills


def test_it_spares_the_seats_before_it_as_those_after():
    me, weak = seat("dm", hand="quick_cut"), seat("str", hp=1)
    assert hp_after(in_round(2, weak, me, weak, current=2)) == [1, 4, 1]


def test_it_takes_a_win_in_the_opening():
    laid = in_round(1, seat("dm", hand="quick_cut"), seat("str", hp=1)).finish_turn(SMART)
    assert laid.table.living() == [1]


@pytest.mark.parametrize(("number", "left"), [(2, [2, 3]), (3, [1, 4])])
def test_it_hits_the_healthier_rival_in_the_opening_and_the_weaker_after(number, left):
    laid = in_round(number, seat("brs", hand="quick_cut"), seat("dm", hp=2), seat("dm"))
    assert hp_after(laid)[1:] == left


def test_it_stops_its_further_attacks_and_sky_rend_short_of_a_kill():
    me = seat("dm_synced", ap=9, hand="quick_cut", equipment="twin_drive")
    assert hp_after(in_round(2, me, seat("dm", hp=2), seat("bgs")))[1:] == [1, 3]


def test_it_counts_the_damage_of_a_cards_effects():
    laid = in_round(2, seat("brs", hand="sunder"), *[seat("dm", hp=2)] * 2, deck=BARBED_DECK)
    assert hp_after(laid) == [4, 2, 2]


def test_bgs_keeps_her_hand_when_the_blow_that_would_sync_her_must_wait():
    me = seat("bgs", hand="heavy_blow quick_cut quick_cut")
    laid = in_round(2, me, *[seat("dm", hp=1)] * 2).finish_turn(SMART)
    assert len(laid.table.player(1).hand) == 3


def test_bgs_does_not_empty_her_hand_with_a_deadly_spell():
    me = seat("bgs", hand="heavy_blow soul_bolt")
    deck = packaged_text("deck/standard.toml").replace(
        '"damage", amount = 2', '"damage", amount = 4'
    )
    laid = in_round(2, me, seat("dm"), seat("dm"), deck=deck).finish_turn(SMART)
    assert laid.table.living() == [1, 2, 3]


def test_a_hint_says_why_it_leaves_a_kill():
    laid = in_round(2, seat("brs", hand="quick_cut"), *[seat("dm", hp=1)] * 2).do("pass")
    bot = SeatedBot(SMART, SOUL_SYNC, laid.setup, SEED, 1)
    answer, reason = bot.advise(laid.events, laid.table, laid.prompt)
    assert (laid.prompt.options[answer.option].do, reason.key) == ("pass", "hint.spare")


def test_under_one_in_twenty_of_each_seat_and_character_is_out_before_a_second_turn():
    counts = sum((opening(4, number, seed=4) for number in range(120)), Counter())
    for group in [*((at, ANY) for at in range(1, 5)), *((ANY, each) for each in CHARACTERS)]:
        assert counts[group, "out"] * 20 < counts[group, "out"] + counts[group, "stayed"], group
