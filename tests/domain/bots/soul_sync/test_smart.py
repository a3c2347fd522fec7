"""Positions on which any competent player agrees, and the smart bot's play over whole games."""

from collections import Counter

import pytest

from domain.bots.arena import play_paired
from domain.bots.kinds import policy_for
from domain.bots.seated import SeatedBot
from domain.bots.selfplay import play_out
from domain.bots.soul_sync import POLICIES, TEXTS
from domain.kernel.play import Play
from domain.kernel.randomness import simulation_seed
from domain.kernel.texts import LANGUAGES, render
from domain.soul_sync.characters import FORMS, SYNCED_FORMS
from domain.soul_sync.deck.load import standard_deck
from domain.soul_sync.events import PhaseBegan, TurnBegan
from domain.soul_sync.game import SOUL_SYNC
from tests.domain.soul_sync.tables import Laid, seat

SMART = POLICIES["smart"]
ROUND_3 = [TurnBegan(1, 3), PhaseBegan("main1")]


def after_turn(*seats, **keys):
    return Laid(*seats, **keys).finish_turn(SMART).table


def test_it_takes_a_kill_over_a_scratch():
    table = after_turn(seat("dm", hand="quick_cut"), seat("bgs"), seat("str", hp=1), then=ROUND_3)
    assert table.living() == [1, 2]


def test_it_adds_up_a_win_from_several_cards():
    table = after_turn(seat("dm", hand="quick_cut haste"), seat("bgs", hp=3))
    assert table.living() == [1]


def test_it_puts_nobody_out_before_their_first_turn():
    table = after_turn(seat("dm", hand="quick_cut soul_bolt"), seat("bgs"), seat("str", hp=1))
    assert table.living() == [1, 2, 3]
    assert table.player(2).hp < 5


def test_it_equips_before_attacking():
    assert after_turn(seat("str", hand="quick_cut scope"), seat("dm")).player(2).hp == 3


def test_it_keeps_cards_that_would_do_nothing():
    table = after_turn(seat("dm", hand="mend whet haste"), seat("dm"))
    assert len(table.player(1).hand) == 3


def test_it_keeps_an_ap_for_its_trap():
    table = after_turn(
        seat("dm", ap=1, hand="shatter", traps="mirror"), seat("dm", equipment="scope")
    )
    assert table.player(1).ap == 1


def test_it_pays_for_sky_rend_just_enough_to_kill():
    laid = Laid(seat("dm_synced", ap=9, hand="quick_cut"), seat("bgs", equipment="exo_frame"))
    assert laid.do("pass", "quick_cut").choice(SMART)[0].mode == "2"


def test_it_pays_nothing_into_a_mirror_or_a_shield():
    scythe = seat("dm_synced", ap=3, hand="quick_cut")
    mirrored = Laid(scythe, seat("dm", traps="mirror")).do("pass", "quick_cut", "mirror")
    shielded = Laid(scythe, seat("dm", equipment="tower_shield")).do("pass", "quick_cut")
    assert [laid.choice(SMART)[0].do for laid in (mirrored, shielded)] == ["pass", "pass"]


def test_it_feints_out_of_a_mirror():
    laid = Laid(seat("bgs", hand="heavy_blow shackle"), seat("dm", traps="mirror"))
    assert laid.do("pass", "heavy_blow", "mirror").choice(SMART)[0].do == "feint"


def test_it_keeps_its_limiter_for_the_burst():
    def answer(*deeds):
        laid = Laid(seat("dm_synced", hand="quick_cut"), seat("dm", traps="limiter"))
        return laid.do("pass", "quick_cut", *deeds).choice(SMART)[0].do

    assert (answer("pass"), answer("sky_rend")) == ("pass", "limiter")


def test_it_dispels_a_lethal_spell():
    laid = Laid(seat("dm", hand="soul_bolt"), seat("dm", hp=2, traps="dispel")).do("soul_bolt")
    assert laid.choice(SMART)[0].do == "dispel"


@pytest.mark.parametrize(("ap", "deed"), [(1, "pressure"), (6, "pass")])
def test_it_drains_when_that_undoes_a_sync(ap, deed):
    laid = Laid(seat("str_synced", ap=ap), seat("bgs_synced", hand="mend whet"), start="turn")
    assert laid.choice(SMART)[0].do == deed


def test_brs_keeps_magic_and_wards_rather_than_spend_a_trap():
    assert len(after_turn(seat("brs", hand="surge shackle"), seat("dm")).player(1).hand) == 2
    laid = Laid(seat("dm", hand="quick_cut"), seat("brs", hand="whet", traps="afterimage"))
    assert laid.do("pass", "quick_cut").choice(SMART)[0].do == "pass"
    assert laid.do("pass").choice(SMART)[0].do == "ward"


@pytest.mark.parametrize(
    "me",
    [
        seat("dm", hand="quick_cut mend"),
        seat("bgs", hand="quick_cut quick_cut sunder mirror scope"),
        seat("bgs", hand="heavy_blow dispel"),
        seat("bgs", hand="quick_cut quick_cut quick_cut quick_cut", equipment="twin_drive"),
        seat("str", hp=2, hand="tower_shield", equipment="scope scope"),
    ],
)
def test_it_finds_its_sync(me):
    assert after_turn(me, seat("bgs"), seat("bgs")).player(1).synced


def test_it_uses_every_skill_and_card_and_reaches_every_form():
    fired = Counter()
    setup = SOUL_SYNC.settle(4, {"characters": "brs,dm,bgs,str"}, None)
    for number in range(120):
        _, events = play_out(SOUL_SYNC, setup, simulation_seed(1, number), [SMART] * 4, strict=True)
        fired.update(id for event in events for id in SOUL_SYNC.fired(event))

    skills = [skill for form in FORMS.values() for skill in form.skills]
    forms = [form.id for form in SYNCED_FORMS.values()]
    assert set(fired) == {*skills, *forms, *standard_deck(), "further_attack"}


@pytest.mark.parametrize(("against", "share"), [("basic", 0.58), ("random", 0.85)])
def test_it_beats_the_weaker_bots(against, share):
    setup, other = SOUL_SYNC.settle(4, {}, None), policy_for("soul_sync", against)
    won = sum(play_paired(SOUL_SYNC, setup, 1, number, SMART, other).won for number in range(60))
    assert won / 60 >= share


def test_every_hint_is_the_bots_own_answer_with_a_reason_in_both_languages():
    setup, reasons = SOUL_SYNC.settle(5, {}, None), set()
    for number in range(15):
        seed = simulation_seed(2, number)
        play = Play(SOUL_SYNC, setup, seed, strict=True)
        while prompts := play.flow.prompts:
            bot = SeatedBot(SMART, SOUL_SYNC, setup, seed, prompts[0].seat)
            answer, reason = bot.advise([], play.table, prompts[0])
            assert answer == bot.decide([], play.table, prompts[0])
            for language in LANGUAGES:
                assert "None" not in render(reason, TEXTS, language, str)
            reasons.add(reason.key)
            play.answer(prompts[0].seat, answer)
    assert len(reasons) >= 25
