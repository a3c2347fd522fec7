"""The wait for the last people at a table, who has a say, and new names."""

import pytest

from domain.audit.audit import verify
from domain.games import GAMES
from domain.kernel.events import Answered
from domain.kernel.prompts import PASS
from domain.match import actions, upkeep
from domain.match.allowances import RENAMES
from domain.match.clocks import SHORTEST_GRACE, Outage
from domain.match.errors import NotAllowed, NotNow
from domain.match.events import GraceEnded, Renamed
from domain.match.header import Clock
from domain.match.times import DAY, SECOND, iso
from domain.replay.reader import read_replay
from domain.replay.writer import write_replay
from tests.support.staging import table_at
from tests.support.tables import Table


def stay_away(table, *with_table_open):
    """Until the bots wait, or the match is over."""
    while not (table.match.is_over or table.room.grace):
        if table.prompts:
            table.time_out()
        table.do(upkeep.run_bots, with_table_open)


def verified(table):
    replay = read_replay(write_replay(table.sealed()))
    assert verify(replay).problems == []
    return replay.first_line


def with_one_dead(people):
    """The table, its dead player, and the living ones."""
    table, _ = table_at("identity/second_seat_dead", people=people, clock=(30,))
    return table, "p2", [table.player(seat) for seat in table.match.state.living_people()]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("people", "seconds", "wait"), [(1, 30, SHORTEST_GRACE), (2, 86400, DAY)])
def test_the_bots_wait_once_and_then_finish_a_match_that_passes_its_audit(
    game, people, seconds, wait
):
    table = Table.fitted(people, 2, game=game, clock=(seconds,))
    stay_away(table, "p1", "p2")
    assert (table.head.needs_bot, table.head.due_at) == (False, table.now + wait)
    assert table.rebuilt().room == table.room
    assert table.wait(wait - 1) == table.do(upkeep.run_bots, ["p1"]) == []
    assert table.wait(1) == [GraceEnded()]
    stay_away(table, "p1", "p2")
    assert table.match.is_over
    assert verified(table).version == {"soul_sync": 3, "identity": 4}.get(game, 6)


def test_whoever_returns_gets_a_whole_clock_and_another_wait_the_next_time():
    table = Table(1, 2, clock=(30,))
    table.first_turn()
    stay_away(table, "p1")
    table.outages = [Outage(table.now + SECOND, table.now + 61 * SECOND)]
    deadline = table.now + SHORTEST_GRACE + 60 * SECOND
    assert table.view("p1")["room"].grace.deadline == iso(deadline)
    assert [(each.player, each.timer.since) for each in table.head.waiting] == [("p1", table.now)]
    assert table.wait(SHORTEST_GRACE) == []
    assert GraceEnded() in table.do(actions.come_back, "p1")
    table.run_bots()
    assert table.head.due_at >= table.now + 30 * SECOND
    stay_away(table, "p1")
    assert table.room.grace


def test_the_bots_wait_for_a_lone_survivor_and_not_for_the_dead():
    for is_open_to_survivor in (True, False):
        table, dead, [survivor] = with_one_dead(2)
        stay_away(table, survivor if is_open_to_survivor else dead)
        assert table.match.is_over is not is_open_to_survivor


def test_conceding_ends_the_wait():
    table = Table(1, 2, clock=(30,))
    stay_away(table, "p1")
    assert GraceEnded() in table.do(actions.concede, "p1")
    assert table.head.needs_bot


def is_idle(prompt):
    return prompt.secret and prompt.options == (PASS,)


def test_a_lone_player_is_waited_for_at_once_even_after_secret_timeouts():
    table, _ = table_at("identity/asked_in_vain", is_idle, people=1, clock=(30,))
    answered = [type(event) for event in table.match.events].count(Answered)
    stay_away(table, "p1")
    seat = table.room.place_of("p1")
    answers = [event for event in table.match.events if type(event) is Answered][answered:]
    assert [(each.by, each.secret) for each in answers if each.seat == seat] == [
        ("clock", True)
    ] * 2
    assert table.view("p1")["room"].grace == table.view(None)["room"].grace is not None


@pytest.mark.parametrize("seed", range(4))
def test_a_wait_for_several_people_gives_away_no_secret_absence(seed):
    table = Table(2, 3, seed=seed, clock=(30,), options={"asking": "everyone"})
    while not table.match.state.owed_grace():
        if table.prompts:
            table.time_out()
        table.do(upkeep.run_bots, None)
    living = table.match.state.living_people()
    assert [table.room.at(seat).seems_away for seat in living] == [True, True]
    table.do(upkeep.run_bots, ["p1"])
    assert {each.player for each in table.head.waiting} == {"p1", "p2"}


def test_a_wait_ends_a_pause_that_would_keep_it_from_being_pending():
    table = Table(2, 3, seed=1, clock=(30,))
    table.first_turn()
    absent = table.room.place_of("p2")
    while not table.room.at(absent).seems_away:
        table.run_bots()
        table.time_out() if table.prompts[0].seat == absent else table.answer(table.prompts[0])
    table.do(actions.propose, "p1", None)
    assert table.view()["room"].paused
    table.do(actions.concede, "p1")
    table.do(upkeep.run_bots, ["p2"])
    assert table.room.grace and [each.player for each in table.head.waiting] == ["p2"]


def test_a_vote_counts_only_for_the_proposal_that_it_names():
    table = Table(2, clock=(86400,))
    table.do(actions.propose, "p1", None)
    seen = table.view("p2")["room"].proposal.number
    table.do(actions.vote, "p1", agree=False)
    table.do(actions.propose, "p1", Clock(10))
    with pytest.raises(NotNow, match="no longer open"):
        table.do(actions.vote, "p2", agree=True, number=seen)
    table.do(actions.vote, "p2", agree=True, number=seen + 1)
    assert table.room.clock == Clock(10)


def test_the_dead_have_no_say():
    table, dead, [one, other] = with_one_dead(3)
    table.do(actions.propose, one, None)
    with pytest.raises(NotAllowed, match="you are out"):
        table.do(actions.vote, dead, agree=False)
    table.do(actions.vote, other, agree=True)
    for action, *arguments in ((actions.resume,), (actions.propose, None)):
        with pytest.raises(NotAllowed, match="you are out"):
            table.do(action, dead, *arguments)
    assert table.view()["room"].paused


def test_the_view_says_how_a_proposal_failed():
    table = Table(3, clock=(30,))
    for number, (player, by) in enumerate((("p2", "p2"), ("p1", "p1"), ("p1", None)), 1):
        table.do(actions.propose, "p1", None)
        assert table.view()["room"].rejection is None
        if by:
            table.do(actions.vote, player, agree=False)
        else:
            table.do(actions.concede, player)
        room = table.view()["room"]
        assert (room.proposal, room.rejection.number) == (None, number)
        assert room.rejection.by == table.room.place_of(by)


def test_new_names_are_logged_up_to_an_allowance_and_pass_the_audit():
    table = Table(1, 1, seats=3)
    assert table.do(actions.rename, "p1", "Early") == [Renamed(1, "Early")]
    assert table.do(actions.rename, "p1", "Early") == table.do(actions.rename, "p9", "No") == []
    table.join("p2")
    for number in range(1, RENAMES.most + 2):
        table.do(actions.rename, "p2", f"Late{number}")
    table.play_until(lambda _: False)
    assert table.do(actions.rename, "p1", "After") == []
    names = {player.name for player in verified(table).players if not player.bot}
    assert names == {"Early", f"Late{RENAMES.most}"}
