import pytest

from domain.kernel.errors import BadInput
from domain.kernel.events import Answered
from domain.kernel.prompts import timeout_answer
from domain.match import actions, clocks, upkeep
from domain.match.clocks import MAX_PLAYBACK, Outage, extended
from domain.match.errors import NotNow
from domain.match.events import Paused, TimeGivenBack, TimeSetBack
from domain.match.head import notices_between
from domain.match.header import Clock, checked_clock
from domain.match.orders import Guess
from domain.match.timer import Timer
from domain.match.times import DAY, SECOND, iso
from tests.support.staging import asked, table_at
from tests.support.tables import Table

HOUR = 3600 * SECOND


def at_first_turn(people=3, clock=(3600,)):
    table = Table(people, clock=clock)
    prompt = table.first_turn()
    return table, prompt, table.player(prompt.seat)


def deadline(table, player):
    return table.view(player)["prompt"]["deadline"]


def authors(events):
    return [event.by for event in events if type(event) is Answered]


def agree(table, clock):
    table.do(actions.propose, "p1", clock)
    for seat in table.view()["room"].proposal.waiting:
        table.do(actions.vote, table.player(seat), agree=True)


@pytest.mark.parametrize("clock", [(9, None), (14 * 86400 + 1, None), (60, 61), (60, 0)])
def test_clocks_out_of_bounds_are_refused(clock):
    with pytest.raises(BadInput):
        checked_clock(*clock)


def test_a_timeout_gives_the_passive_answer_at_the_deadline_and_not_before():
    table, prompt, player = at_first_turn()
    assert deadline(table, player) == iso(table.now + HOUR)
    assert table.wait(HOUR - 1) == []
    assert table.wait(1)[0] == Answered(prompt.seat, timeout_answer(prompt), "clock")


def test_a_prompt_keeps_its_id_and_deadline_while_others_answer():
    table = Table(4, clock=(3600,))
    table.play_until(lambda _: len(table.prompts) > 1)
    first, *_, last = table.prompts
    before = table.view(table.player(last.seat))["prompt"]
    table.wait(HOUR // 2)
    table.answer(first)
    assert table.view(table.player(last.seat))["prompt"] == before


def test_responses_out_of_turn_can_have_a_shorter_clock():
    table, prompt = table_at("identity/slashed", asked("respond"), clock=(86400, 3600))
    assert deadline(table, table.player(prompt.seat)) == iso(table.now + HOUR)
    table, _, player = at_first_turn(clock=(86400, 3600))
    assert deadline(table, player) == iso(table.now + DAY)


def test_a_live_clock_allows_for_playback_up_to_a_limit():
    table = Table(1, 7, clock=(30,))
    allowances = []
    while not table.match.is_over and len(allowances) < 40:
        table.run_bots()
        for prompt in table.prompts:
            allowances.append(table.room.at(prompt.seat).timer.deadline - table.now - 30 * SECOND)
            table.now += 25 * SECOND
            table.answer(prompt)
    assert max(allowances) == clocks.MAX_PLAYBACK
    assert 0 <= min(allowances) < 5 * SECOND


def test_a_bot_takes_over_after_two_timeouts_in_a_row_until_the_owner_returns():
    table, prompt, player = at_first_turn()
    table.time_out()
    table.answer(table.play_until(lambda p: p.seat == prompt.seat))
    for expected in (False, True):
        table.play_until(lambda p: p.seat == prompt.seat and len(table.prompts) == 1)
        table.time_out()
        assert table.view(player)["room"].members[prompt.seat - 1].away is expected
    table.play_until(lambda _: authors(table.match.events).count("bot") > 0)
    table.do(actions.come_back, player)
    assert not any(member.away for member in table.view()["room"].members)
    assert table.play_until(lambda p: p.seat == prompt.seat)


@pytest.mark.parametrize("clock", [(10,), ()])
def test_a_match_that_everyone_has_left_is_played_out_by_bots(clock):
    table = Table(3, clock=clock)
    for _ in range(7):
        table.run_bots()
        if not table.match.is_over:
            table.time_out()
    assert table.room.status == "finished"


def test_a_match_without_a_clock_waits_thirty_days():
    table, _, player = at_first_turn(clock=())
    assert deadline(table, player) is None
    assert table.wait(30 * DAY) == []


@pytest.mark.parametrize(
    ("outages", "expected"),
    [
        ([(0, 100), (200, 300)], 200),
        ([(50, 130)], 230),
        ([(150, 5000)], 5050),
        ([(110, 120), (205, 300), (400, 500)], 305),
    ],
)
def test_only_the_part_of_an_outage_during_which_a_clock_ran_is_given_back(outages, expected):
    outages = [Outage(*each) for each in outages]
    timer = extended(Timer(100, 200), outages)
    assert timer.deadline == expected
    assert extended(timer, outages) == timer


def test_an_outage_times_nobody_out():
    table, prompt, player = at_first_turn()
    down_at = table.now + HOUR - 5 * SECOND
    table.now += 3 * DAY
    assert table.do(upkeep.run_clocks, down_at) == []
    table.outages = [Outage(down_at, table.now)]
    assert deadline(table, player) == iso(table.now + 5 * SECOND)
    assert table.wait(0) == [TimeGivenBack(prompt.seat, table.now - down_at, table.now)]
    assert table.wait(5 * SECOND - 1) == []
    assert authors(table.wait(1)) == ["clock"]


def test_a_pause_needs_everyone_and_keeps_the_time_that_was_left():
    table, _, player = at_first_turn()
    table.do(actions.propose, "p1", None)
    with pytest.raises(NotNow):
        table.do(actions.propose, "p2", Clock(60))
    table.do(actions.vote, "p2", agree=True)
    table.do(actions.vote, "p3", agree=False)
    assert (table.view()["room"].paused, table.view()["room"].proposal) == (False, None)

    table.wait(HOUR - SECOND)
    agree(table, None)
    assert deadline(table, player) is None and table.head.waiting == []
    table.outages = [Outage(table.now + DAY, table.now + 2 * DAY)]
    assert table.wait(5 * DAY) == []
    table.do(actions.resume, "p3")
    assert deadline(table, player) == iso(table.now + SECOND)


def test_a_prompt_asked_during_a_pause_gets_its_whole_clock_and_a_pause_runs_out():
    table, prompt, _ = at_first_turn()
    agree(table, None)
    table.wait(DAY)
    table.answer(prompt)
    table.wait(29 * DAY)
    assert deadline(table, table.player(table.prompts[0].seat)) == iso(table.now + HOUR)


def test_a_new_clock_times_open_prompts_afresh():
    table, _, player = at_first_turn()
    table.wait(HOUR - 1)
    agree(table, Clock(86400))
    assert deadline(table, player) == iso(table.now + DAY)
    agree(table, Clock())
    assert deadline(table, player) is None


def test_someone_who_concedes_holds_up_no_agreement():
    table, _, _ = at_first_turn(2)
    table.do(actions.propose, "p1", None)
    assert Paused() in table.do(actions.concede, "p2")


def test_notices_say_who_is_waited_for_and_remind_at_four_fifths():
    table = Table(1, seats=2, clock=(3600,))
    before = table.match.state
    table.join("p2")
    notices = [
        (notice.kind, notice.player, notice.due_at - table.now)
        for notice in notices_between(before, table.match.state, table.now)
    ]
    waited_for = [table.player(prompt.seat) for prompt in table.prompts]
    assert sorted(notices) == sorted(
        [("started", "p1", 0), ("started", "p2", 0)]
        + [("waiting", player, 0) for player in waited_for]
        + [("reminder", player, HOUR * 4 // 5) for player in waited_for]
    )
    before = table.match.state
    table.do(actions.propose, "p1", None)
    assert list(notices_between(before, table.match.state, table.now)) == []


def test_after_a_step_back_a_clock_that_began_in_the_future_begins_again():
    table, prompt, player = at_first_turn(clock=(10,))
    allowed = table.room.at(prompt.seat).timer.deadline - table.now
    assert table.wait(-SECOND) == []
    assert table.wait(-HOUR) == [TimeSetBack()]
    assert deadline(table, player) == iso(table.now + allowed)
    assert table.rebuilt().state == table.match.state

    table.answer(prompt)
    assert 10 * SECOND <= table.head.due_at - table.now <= 10 * SECOND + MAX_PLAYBACK


def test_a_step_back_leaves_an_earlier_clock_alone_and_a_paused_one_its_time():
    table, _, player = at_first_turn()
    before = deadline(table, player)
    table.now += HOUR // 2
    table.do(actions.guess, player, [Guess(1, "lord")])
    assert table.wait(-HOUR // 4) == [TimeSetBack()]
    assert deadline(table, player) == before

    agree(table, None)
    table.now -= DAY
    table.do(actions.resume, "p1")
    assert deadline(table, player) == iso(table.now + HOUR * 3 // 4)
