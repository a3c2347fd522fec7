"""What a scenario's trace says was skipped, by what, and at what cost."""

import pytest

from domain.games import GAMES
from domain.kernel.cards import SPECTATOR
from domain.replay.timeline import first_differences
from domain.scenarios.explanation import explanation, teller_of, timeline
from domain.scenarios.runner import run_scenario
from tests.domain.scenarios.playing import read

PROFILES = ("intuitive", "tenth", "ol")
LAST_SEAT_FACE_DOWN = (
    'start = "turn"',
    "stop_at = 1",
    'steps = [{seat = 3, do = "jiewei", cards = ["dodge"]}]',
    'seats = [{hand = ["peach"]}, {general = "zhoushan"},'
    ' {general = "caoren", face_down = true, hand = ["dodge"]}]',
)


def played(*lines):
    scenario = read(*lines)
    outcome = run_scenario(scenario)
    assert not outcome.failures
    return scenario, outcome


def under(profile):
    return f'options = {{timing = "{profile}"}}'


def told(kind, *lines):
    """Each line of this kind, with the moment at which it stands."""
    turns = timeline(*played(*lines), "en")
    stops = [stop for turn in turns for stop in turn.stops]
    return [(stop.id, line.text) for stop in stops for line in stop.lines if line.kind == kind]


def skipped(*lines):
    turns = timeline(*played(*lines), "en")
    return [stop.id for turn in turns for stop in turn.stops if stop.skipped]


def test_a_face_down_last_seat_swallows_the_round_end_under_tenth():
    run = played(under("tenth"), *LAST_SEAT_FACE_DOWN)
    english, chinese = explanation(*run, "en"), explanation(*run, "zh")
    at = english.index("Seat 2 (Zhou Shan)'s Smuggle loses its chance at the round end.")
    assert english[at - 1] == (
        "The round end is skipped too: this table's timing puts it at the exit from the turn (E7)."
    )
    assert "“每轮结束时”也随之被跳过" in chinese[at - 1]
    assert chinese[at] == "2号位周善的【密运】失去了在“每轮结束时”发动的机会。"
    turn = timeline(*run, "en")[2]
    assert [stop.id for stop in turn.stops if not stop.skipped] == ["S1", "S2", "S3", "S4", "S5"]
    assert not any(stop.in_turn for stop in turn.stops) and not turn.quiet
    assert turn.stops[5].lines[0].text.endswith("because Seat 3 (Cao Ren) was face down.")


@pytest.mark.parametrize("profile", ["intuitive", "ol"])
def test_the_other_profiles_lose_only_what_hangs_within_the_turn(profile):
    assert told("lost", under(profile), *LAST_SEAT_FACE_DOWN) == [
        (
            "finish.start",
            "Seat 3 (Cao Ren)'s Hold Fast loses its chance at the start of the finish phase.",
        )
    ]


def test_a_skill_that_could_not_have_fired_loses_nothing():
    seats = 'seats = [{}, {general = "zhoushan"}, {face_down = true}]'
    lines = (under("tenth"), "stop_at = 1", 'steps = [{seat = 2, do = "pass"}]', seats)
    assert any("round end is skipped" in text for _, text in told("skipped", *lines))
    assert told("lost", *lines) == []


def test_only_its_owner_learns_that_a_skill_lost_its_chance():
    scenario, outcome = played(under("tenth"), *LAST_SEAT_FACE_DOWN)

    def notes(kind, viewer):
        lines = teller_of(scenario, "en", viewer).lines(outcome.trace)
        return [line.seat for line in lines if line.note == kind]

    assert [notes("lost", viewer) for viewer in (SPECTATOR, 1, 2, 3)] == [[], [], [2], [3]]
    assert notes("skipped", SPECTATOR) == notes("skipped", 3) != []


def test_the_profiles_part_at_the_round_end_and_not_at_the_round_start():
    timelines = [timeline(*played(under(x), *LAST_SEAT_FACE_DOWN), "en") for x in PROFILES]
    places = first_differences(timelines, 0)
    stops = [timelines[n][turn].stops[stop] for n, (turn, stop, _) in enumerate(places)]
    assert [stop.id for stop in stops] == ["E8", "E7", "S1_before_count"]
    assert [[timing.id for timing in stop.timings] for stop in stops] == [["round_end"]] * 3
    assert stops[1].lines[places[1][2]].kind == "lost"


def test_profiles_that_play_alike_do_not_differ():
    seats = 'seats = [{general = "zhoushan"}, {general = "fengfangnv", face_down = true}, {}]'
    lines = ("stop_at = 1", 'steps = [{seat = 3, do = "pass"}]', seats)
    timelines = [timeline(*played(under(x), *lines), "en") for x in PROFILES]
    assert first_differences(timelines, 1) == [None] * 3


def test_a_phase_is_skipped_by_a_named_card_and_a_skill_is_judged_as_the_table_stands_then():
    lines = (
        'start = "turn"',
        'deck = ["slash spade 7"]',
        "stop_at = 2",
        'seats = [{general = "zhanghe", judging = ["indulgence"]}, {}]',
    )
    assert skipped(*lines) == ["play.before", "play.start", "play.body", "play.end"]
    assert told("skipped", *lines) == [
        ("play.before", "The play phase is skipped, because of Indulgence.")
    ]
    # He had no card to pay with when the judgement fell.
    assert [moment for moment, _ in told("lost", *lines)] == ["play.before"]


def test_a_skill_that_skips_a_phase_ends_the_moment_before_it():
    lines = (
        'start = "turn"',
        "stop_at = 2",
        'steps = [{seat = 1, do = "fangquan"}]',
        'seats = [{hand = ["dodge"], skills = ["fangquan", "qiaobian"]}, {}]',
    )
    assert skipped(*lines) == ["play.start", "play.body", "play.end"]
    assert told("lost", *lines) == [
        (
            "play.before",
            "Seat 1's Adapt loses its chance: Delegate came first, and ended that moment.",
        )
    ]


def test_a_draw_phase_without_a_body():
    lines = (
        'start = "turn"',
        'steps = [{seat = 1, do = "tuxi", targets = [2]}]',
        'seats = [{skills = ["tuxi", "yingzi"]}, {hand = ["dodge"]}]',
    )
    assert told("skipped", *lines) == [
        ("draw.body", "The body of the draw phase is skipped, because of Raid.")
    ]
    assert [text for _, text in told("lost", *lines)] == [
        "Seat 1's Gallantry loses its chance at the body of the draw phase."
    ]


def test_death_skips_the_end_of_the_present_phase_but_not_the_turns():
    lines = (
        'steps = [{seat = 3, do = "xiantu", on = 2}, {seat = 2, do = "kurou"}]',
        'seats = [{}, {general = "huanggai", hp = 1}, {general = "zhangsong"}, {}, {}]',
    )
    moments = skipped(*lines)
    assert (moments[0], moments[-1], len(moments)) == ("play.end", "finish.end", 9)
    assert told("lost", *lines) == [
        (
            "play.end",
            "Seat 3 (Zhang Song)'s Offer the Map loses its chance at the end of the play phase.",
        )
    ]


def test_an_interruption_only_puts_chances_off():
    lines = (
        'start = "turn"',
        'steps = [{seat = 1, do = "wumei", targets = [2]}]',
        'seats = [{skills = ["wumei", "biyue"]}, {}]',
    )
    cut, extra = timeline(*played(*lines), "en")
    assert extra.title == "Round 1: an extra turn for Seat 2, from Waking Dream"
    assert [stop.id for stop in cut.stops if not stop.skipped][-1] == "S9"
    assert "because Waking Dream has cut off the turn of Seat 1" in told("skipped", *lines)[0][1]
    ((_, lost),) = told("lost", *lines)
    assert lost.startswith("Seat 1's Moon's Rival") and lost.endswith("until the turn starts over.")


def test_fog_lasts_through_a_skipped_turn_and_what_it_prevents_is_answered_by_nobody():
    lines = (
        'start = "turn"',
        'steps = [{seat = 2, do = "slash", targets = [3]}]',
        'seats = [{general = "shenzhugeliang", face_down = true}, {hand = ["slash"]},'
        ' {general = "caocao", marks = {dawu = 1}}]',
    )
    assert told("lasting", *lines) == [
        ("S6", "Fog lasts on for Seat 3 (Cao Cao): it would have ended at the entry into the turn.")
    ]
    assert [text for _, text in told("lost", *lines)] == [
        "Seat 3 (Cao Cao)'s Villain's Gain loses its chance: Fog has prevented the damage."
    ]


def test_a_way_to_respond_that_is_closed_is_explained_only_where_it_would_have_served():
    lines = (
        'steps = [{seat = 1, do = "duel", targets = [2]}, {seat = 1, do = "slash", targets = [2]}]',
        'seats = [{hand = ["duel", "slash"], equipment = ["qinggang_sword"]},'
        ' {equipment = ["eight_trigrams"]}]',
    )
    ((_, reason),) = told("reason", *lines)
    assert reason.endswith("does not fire: their armour is being ignored.")


def test_soul_sync_names_the_skill_that_cost_the_battle():
    lines = (
        'game = "soul_sync"',
        'start = "turn"',
        "stop_at = 2",
        'steps = [{seat = 1, do = "rest"}]',
        'seats = [{character = "brs", hp = 1}, {}]',
    )
    ((moment, text),) = told("skipped", *lines)
    assert skipped(*lines) == [moment] == ["battle"]
    assert text.endswith("gave it up for Rest.")


def test_a_trace_that_begins_in_mid_turn_has_all_of_that_turns_moments():
    (turn,) = timeline(*played("seats = [{}, {}]"), "en")
    usual = [moment.id for moment in GAMES["identity"].course.moments if moment.usual]
    assert [stop.id for stop in turn.stops] == usual
    assert [stop.id for stop in turn.stops if stop.lines] == ["play.body"]
    assert [stop.id for stop in turn.stops if stop.in_turn] == usual[5:-1]
    assert not turn.stops[0].traced and not turn.stops[-1].traced and turn.quiet


def test_an_answer_names_its_cards_but_a_blind_pick_is_not_told_to_the_picker():
    scenario, outcome = played(
        'steps = [{seat = 1, do = "dismantle", targets = [2], cards = ["dismantle"]}]',
        'seats = [{hand = ["dismantle spade 3"]}, {hand = ["peach heart 4", "dodge"]}]',
    )

    def answers(*viewer):
        lines = teller_of(scenario, "en", *viewer).lines(outcome.trace)
        return [line.text for line in lines if line.kind == "answered"]

    used = "Seat 1 chooses Dismantle, with Dismantle ♠3, aimed at Seat 2."
    assert answers() == [used, "Seat 1 picks Peach ♥4."]
    assert answers(1) == [used, "Seat 1 picks an unseen card."]
    assert answers(2) == []
