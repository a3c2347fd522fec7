import pytest

from domain.games import GAMES
from domain.kernel.errors import BadInput
from domain.match import actions, lobby
from domain.match.errors import Refused
from domain.match.header import Terms
from domain.match.orders import NO_ORDERS, PRESET
from domain.match.times import DAY
from tests.support.tables import START, Table


def refusal(table, *call, **keywords):
    with pytest.raises(Refused) as caught:
        table.do(*call, **keywords)
    return caught.value.code


def test_the_largest_table_of_bots_has_a_name_for_each_and_no_number():
    seats = max(game.max_seats for game in GAMES.values())
    names = {seat["name"] for seat in Table(1, seats - 1).view()["seats"]} - {"p1"}
    assert len(names) == seats - 1 and len(set(lobby.BOT_NAMES)) >= seats
    assert not any(letter.isdigit() for name in names for letter in name)


def test_a_table_starts_when_it_is_full():
    table = Table(2, 1, seats=4)
    view = table.view("p2")
    assert (view["status"], view["you"], view["prompt"]) == ("open", 3, None)
    assert [seat["name"] for seat in view["seats"]] == ["p1", "松 Pine", "p2"]
    table.join("p3")
    assert table.view()["status"] == "playing"
    assert table.join("p3") == []


def test_the_seed_decides_who_has_the_first_seat():
    assert {Table(3, seed=seed).player(1) for seed in range(12)} == {"p1", "p2", "p3"}


def test_the_creator_stays_out_when_bots_fill_every_seat():
    table = Table(0, 3)
    table.run_bots()
    assert (table.view("p1")["you"], table.view()["status"]) == (None, "finished")


def test_a_game_may_add_bots_of_its_own():
    table = Table(1, game="soul_sync")
    assert table.room.status == "playing"
    assert sorted(member.house for member in table.room.members) == [False, True, True]
    assert not table.room.rated and Table(2).room.rated


def test_only_a_public_table_needs_no_invitation():
    for invite in (None, "", "0" * 24, "邀请"):
        code = refusal(Table(1, seats=3), lobby.join, "x", "x", invite, preset=False)
        assert code == "wrong_invite"
    assert Table(1, seats=3, public=True).do(lobby.join, "x", "x", None, preset=False)


def test_only_members_of_an_open_table_are_shown_its_invitation():
    table = Table(1, seats=2)
    assert table.view("p1")["room"].invite == lobby.invite_code(table.seed)
    assert table.view("stranger")["room"].invite is None


def test_a_held_table_waits_until_all_are_ready_or_the_host_starts_it():
    table = Table(2, 1, hold=True)
    table.do(lobby.set_ready, "p1", ready=True)
    assert table.room.status == "open"
    invite = lobby.invite_code(table.seed)
    assert refusal(table, lobby.join, "x", "x", invite, preset=False) == "table_full"
    table.do(lobby.set_ready, "p2", ready=True)
    assert table.room.status == "playing"

    table = Table(2, hold=True)
    assert refusal(table, lobby.start, "p2") == "not_host"
    table.do(lobby.start, "p1")
    assert refusal(table, lobby.leave, "p2") == "already_started"
    assert refusal(Table(1, seats=2), lobby.start, "p1") == "table_not_full"


def test_the_host_fills_seats_with_bots_of_a_chosen_level():
    table = Table(2, seats=5)
    assert refusal(table, lobby.add_bots, "p2", None, None) == "not_host"
    for count, kind in ((4, None), (0, None), (1, "genius")):
        with pytest.raises(BadInput):
            table.do(lobby.add_bots, "p1", count, kind)
    table.do(lobby.add_bots, "p1", 1, "Random")
    table.do(lobby.add_bots, "p1", None, "basic")
    assert table.room.status == "playing"
    assert sorted(m.bot for m in table.room.members if m.bot) == ["basic", "basic", "random"]


def test_someone_removed_stays_out_but_someone_who_left_may_return():
    table = Table(3, seats=5)
    table.do(lobby.remove, "p1", 2)
    table.do(lobby.leave, "p3")
    with pytest.raises(Refused, match="removed"):
        table.join("p2")
    table.join("p3")
    assert [member.name for member in table.room.members] == ["p1", "p3"]


def test_the_next_person_becomes_host_and_the_last_to_leave_closes_the_table():
    table = Table(2, 1, seats=5)
    table.do(lobby.leave, "p1")
    assert table.room.host.name == "p2"
    table.do(lobby.leave, "p2")
    assert (table.view()["status"], table.view()["result"]) == ("finished", "cancelled")
    assert table.head.due_at is None


@pytest.mark.parametrize(("clock", "days"), [((30,), 1), ((86400,), 14), ((), 14)])
def test_a_lobby_that_never_fills_expires(clock, days):
    table = Table(1, seats=3, clock=clock)
    assert table.wait(days * DAY - 1) == []
    table.wait(1)
    assert table.view()["result"] == "expired"
    with pytest.raises(Refused, match="closed"):
        table.join("p2")


def test_the_preset_is_taken_when_joining_and_told_to_nobody():
    table = Table(1, seats=2)
    assert refusal(table, actions.set_orders, "p1", PRESET) == "not_started"
    table.join("p2", preset=True)
    assert table.view("p2")["room"].orders == PRESET
    assert table.view("p1")["room"].orders == NO_ORDERS
    assert not any(b"preset" in line or b"orders" in line for line in table.feed("p1"))


@pytest.mark.parametrize(("bots", "kind"), [(0, "smart"), (1, "random")])
def test_at_a_set_time_the_empty_seats_get_bots_like_those_at_the_table(bots, kind):
    table = Table(1, bots, seats=4, kind="random", terms=Terms(starts_at=START + 1000))
    table.wait(1000)
    assert [member.bot for member in table.room.members if member.bot] == [kind] * 3
