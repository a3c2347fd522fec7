"""What a wait for a pack does to a pause, to the bots' wait for people, and to notices."""

import pytest

from domain.audit.audit import audit
from domain.match import actions, upkeep
from domain.match.clocks import MAX_IDLE, SHORTEST_GRACE
from domain.match.events import GraceEnded, PackMissed, PackReturned
from domain.match.head import notices_between
from domain.match.times import SECOND
from infra.packs import load_packs
from tests.support.pack_folders import WITH_EXAMPLE, installed, packs_folder
from tests.support.tables import Table


@pytest.fixture
def folder(tmp_path):
    with installed(packs_folder(tmp_path)):
        yield tmp_path


def restart(table, folder):
    """Gives the events that the new process logs first."""
    load_packs(folder)
    table.match = table.rebuilt()
    return table.wait(0)


def test_a_pause_outlasts_the_wait_and_a_concession_during_it_counts(folder):
    table = Table(2, 1, clock=(3600,), options=WITH_EXAMPLE)
    table.first_turn()
    table.do(actions.propose, "p1", None)
    table.do(actions.vote, "p2", agree=True)
    assert restart(table, "") == [PackMissed("example")]
    assert table.wait(2 * MAX_IDLE) == table.do(upkeep.run_bots) == []
    table.do(actions.concede, "p2")
    assert restart(table, folder)[0] == PackReturned()
    assert table.wait(MAX_IDLE - 1) == [] and table.room.paused_at is not None
    table.do(actions.resume, "p1")
    table.do(actions.concede, "p1")
    table.run_bots()
    assert audit(table.sealed()).problems == []


def test_people_who_were_away_get_their_whole_time_to_return(folder):
    table = Table(1, 2, clock=(30,), options=WITH_EXAMPLE)
    while table.room.grace is None:
        table.time_out()
        while table.match.state.prompts_for("bot"):
            table.do(upkeep.run_bots, ["p1"])
    table.wait(SHORTEST_GRACE - SECOND)
    restart(table, "")
    assert table.wait(MAX_IDLE) == [] and table.view("p1")["room"].grace is None
    assert restart(table, folder) == [PackReturned()]
    assert table.wait(SHORTEST_GRACE - 1) == []
    assert table.wait(1) == [GraceEnded()]


def test_nobody_is_called_during_the_wait_and_whoever_is_asked_is_called_after_it(folder):
    table = Table(2, clock=(3600,), options=WITH_EXAMPLE)
    prompt = table.first_turn()
    restart(table, "")
    waiting = table.match.state
    assert (table.head.waiting, table.head.needs_bot) == ([], False)
    restart(table, folder)
    notice = next(notices_between(waiting, table.match.state, table.now))
    assert (notice.kind, notice.prompt) == ("waiting", prompt.id)
    assert notice.deadline == table.now + 3600 * SECOND
