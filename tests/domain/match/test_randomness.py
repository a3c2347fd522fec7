"""A deal depends on every share, and on as little else as can be."""

import pytest

from domain.bots.kinds import DEFAULT_KIND, policy_for
from domain.bots.selfplay import play_out
from domain.games import GAMES
from domain.kernel.errors import BadInput
from domain.kernel.events import Randomized
from domain.kernel.randomness import deal_seed
from domain.match import actions, lobby
from domain.match.clocks import RANDOMNESS_WAIT, Outage
from domain.match.errors import NotAllowed, NotNow
from domain.match.events import RandomnessMissed
from tests.support.tables import START, Table

A, B, C = "a" * 64, "b" * 64, "c" * 64


def shuffles(table):
    return [event.order for event in table.match.events if type(event) is Randomized]


def dealt(*shares, game="identity", **settings):
    table = Table.fitted(len(shares), 5 - len(shares), game=game, sends_randomness=True, **settings)
    for number, share in enumerate(shares, 1):
        assert table.room.status == "open"
        table.do(lobby.add_randomness, f"p{number}", share)
    assert table.room.status == "playing"
    return table


def sit(table, player, share):
    table.join(player, sends_randomness=True)
    table.do(lobby.add_randomness, player, share)


@pytest.mark.parametrize("game", GAMES)
def test_the_seed_and_each_share_change_the_deal(game):
    given = ((A, B), (C, B), (A, C), (A,), (A, B, C))
    tables = [dealt(*each, game=game) for each in given if len(each) <= GAMES[game].max_seats]
    tables += [dealt(A, B, game=game, seed=2), Table.fitted(2, 3, game=game)]
    for table in tables:
        table.first_turn()
    decks = [max(shuffles(table), key=len) for table in tables]
    assert len(set(decks)) == len(decks)


def test_a_share_moves_the_seats():
    assert len({dealt(f"{n:064x}").room.viewer("p1") for n in range(20)}) == 5


@pytest.mark.parametrize("seed", range(4))
def test_arrivals_bots_times_and_the_id_change_nothing(seed):
    plain = dealt(A, B, seed=seed)
    stirred = Table(1, 1, seats=5, seed=seed, id="cd", sends_randomness=True)
    stirred.do(lobby.add_bots, "p1", 2, "basic")
    stirred.do(lobby.remove, "p1", 2)
    stirred.now += 999
    sit(stirred, "q", A)
    stirred.do(lobby.add_bots, "p1", 1, "basic")
    stirred.do(lobby.add_randomness, "p1", B)
    assert shuffles(stirred) == shuffles(plain)
    assert [m.share for m in stirred.room.members] == [m.share for m in plain.room.members]


def test_sending_someone_away_does_not_take_their_share_out():
    table = Table(1, seats=5, sends_randomness=True)
    table.do(lobby.add_randomness, "p1", A)
    sit(table, "p2", B)
    table.do(lobby.remove, "p1", 2)
    table.do(lobby.add_bots, "p1", None, "basic")
    assert shuffles(table) == shuffles(dealt(A, B))


def test_a_match_resumes_on_the_same_dice_in_another_process():
    warm, cold = dealt(A, B), dealt(A, B)
    for _ in range(12):
        for table in (warm, cold):
            table.run_bots()
            table.answer(table.prompts[0])
        cold.match = cold.rebuilt()
    assert cold.entries == warm.entries


def test_the_bots_dice_depend_on_the_shares_too():
    table = dealt(A, kind="random")
    table.do(actions.concede, "p1")
    table.run_bots()
    game, setup = table.match.game, table.match.header.setup
    policies = [policy_for(game.id, each.bot or DEFAULT_KIND) for each in table.room.members]
    _, events = play_out(game, setup, deal_seed(table.seed, [A]), policies)
    assert table.match.played[:300] == events[:300]


def test_a_share_that_never_comes_is_logged_as_missed_and_outages_do_not_count():
    table, plain = Table(2, 1, sends_randomness=True), Table(2, 1)
    table.outages.append(Outage(START + 1, START + 5001))
    assert table.head.due_at == START + RANDOMNESS_WAIT + 5000
    assert table.wait(RANDOMNESS_WAIT + 4999) == []
    assert table.wait(1)[:2] == [RandomnessMissed(1), RandomnessMissed(3)]
    assert shuffles(table) == shuffles(plain)
    assert {m.randomness for m in table.view()["room"].members if not m.bot} == {"missed"}
    with pytest.raises(NotNow, match="already started"):
        table.do(lobby.add_randomness, "p1", A)


def test_a_table_with_room_stays_open_after_a_miss_and_takes_a_late_share():
    table = Table(1, seats=5, sends_randomness=True)
    assert table.time_out() == [RandomnessMissed(1)]
    assert table.head.due_at > table.now + 100 * RANDOMNESS_WAIT
    table.do(lobby.add_randomness, "p1", A)
    table.do(lobby.add_bots, "p1", None, "basic")
    assert shuffles(table) == shuffles(dealt(A))


def test_the_host_cannot_start_ahead_of_a_share():
    table = Table(2, hold=True, sends_randomness=True)
    table.do(lobby.add_randomness, "p1", A)
    with pytest.raises(NotNow, match="on its way"):
        table.do(lobby.start, "p1")
    table.do(lobby.add_randomness, "p2", B)
    assert table.room.status == "open"
    table.do(lobby.start, "p1")
    assert table.room.status == "playing"


def test_each_person_gives_one_share():
    table = Table(2, sends_randomness=True)
    table.do(lobby.add_randomness, "p1", A)
    assert table.do(lobby.add_randomness, "p1", A.upper()) == []
    with pytest.raises(NotNow, match="already added"):
        table.do(lobby.add_randomness, "p1", B)
    with pytest.raises(NotAllowed):
        table.do(lobby.add_randomness, "stranger", B)
    with pytest.raises(BadInput, match="64 hexadecimal"):
        table.do(lobby.add_randomness, "p2", "1234")


def test_play_shows_no_share_no_digest_and_not_when_the_key_came():
    table = dealt(A, B)

    def shown():
        return [(table.view(each), table.feed(each)) for each in (None, "p1", "p2")]

    before = shown()
    assert table.do(lobby.log_key, C)
    assert shown() == before
    assert A not in str(before) and table.view("p1")["room"].digest is None
