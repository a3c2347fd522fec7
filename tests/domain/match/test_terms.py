"""Tables with an organiser, invited players or a start time."""

import pytest

from domain.match import lobby
from domain.match.allowances import BOTS
from domain.match.clocks import Outage
from domain.match.errors import Refused
from domain.match.header import Terms
from domain.match.times import DAY
from tests.support.tables import START, Table


def test_an_organiser_hosts_without_a_seat_and_the_table_outlasts_its_last_guest():
    table = Table(2, seats=3, terms=Terms(organiser="p1", invited=("friend",)))
    assert [member.player for member in table.room.members] == ["p2"]
    assert table.view("p1")["room"].invite and not table.view("p2")["room"].hosting
    for stranger, code in (("p2", "not_host"), ("nobody", "not_seated")):
        with pytest.raises(Refused) as raised:
            table.do(lobby.add_bots, stranger, 1, None)
        assert raised.value.code == code
    table.do(lobby.leave, "p2")
    table.do(lobby.join, "friend", "friend", None, preset=False)
    table.do(lobby.add_bots, "p1", None, None)
    assert (table.room.status, table.view("p1")["you"]) == ("playing", None)


def test_an_organiser_has_an_allowance_of_bots_too():
    table = Table(1, seats=3, terms=Terms(organiser="p1"))
    for _ in range(BOTS.most):
        table.do(lobby.add_bots, "p1", 1, None)
        table.do(lobby.remove, "p1", table.room.arrivals)
    with pytest.raises(Refused, match="limit of 200"):
        table.do(lobby.add_bots, "p1", 1, None)


@pytest.mark.parametrize(
    ("people", "status", "rated"),
    [(1, "cancelled", True), (3, "playing", False), (4, "playing", True)],
)
def test_a_table_starts_at_its_time_with_whoever_came(people, status, rated):
    starts_at = START + 30 * DAY
    table = Table(people, seats=3, clock=(30,), terms=Terms(organiser="p1", starts_at=starts_at))
    table.do(lobby.log_key, "00" * 32)
    table.outages.append(Outage(START + DAY, START + 2 * DAY))
    assert (table.room.status, table.head.due_at) == ("open", starts_at)
    assert table.wait(30 * DAY - 1) == []
    table.wait(1)
    assert (table.room.status, table.room.rated) == (status, rated)


def test_a_table_of_people_can_be_unrated():
    assert Table(2).view()["room"].rated
    assert not Table(2, terms=Terms(unrated=True)).view()["room"].rated
