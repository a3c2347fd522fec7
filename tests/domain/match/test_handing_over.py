"""Autopilot, substitutes, and calling a match off."""

import pytest

from domain.audit.audit import audit, verify
from domain.games import GAMES
from domain.kernel.events import Answered
from domain.match import actions, lobby, substitutes, upkeep
from domain.match.errors import Refused
from domain.match.events import GraceBegan
from domain.match.header import Clock, Terms
from domain.match.orders import NO_ORDERS, PRESET
from domain.match.recap import recap_for
from domain.match.times import iso
from domain.replay.film import film_of
from domain.replay.reader import read_replay
from domain.replay.record import open_record
from domain.replay.transcript import transcript
from domain.replay.writer import write_replay
from projections.summary import summarize
from tests.support.records import bodies_of, rechained
from tests.support.staging import table_at
from tests.support.tables import Table


def code_of(act, *arguments, **keywords):
    with pytest.raises(Refused) as raised:
        act(*arguments, **keywords)
    return raised.value.code


def shown(table, seat, to=None):
    return table.view(to)["room"].members[seat - 1]


def play_out(table):
    for member in table.room.members:
        if member.is_playing_person:
            table.do(actions.start_autopilot, member.player)
    table.run_bots()
    assert table.match.is_over


def verified(table):
    report = verify(read_replay(write_replay(table.sealed())))
    assert (report.problems, report.caveats) == ([], [])
    return report


def forgery(table, change):
    bodies = bodies_of(table.sealed())
    bodies = [each for body in bodies if (each := change(body)) is not None]
    return [problem.cause.code for problem in audit(rechained(table.sealed(), bodies)).problems]


def test_autopilot_plays_until_its_owner_returns_and_outlasts_a_vote():
    table = Table(3, clock=(30,))
    seat = table.first_turn().seat
    player = table.player(seat)
    table.do(actions.start_autopilot, player)
    assert (shown(table, seat).away, shown(table, seat).autopilot) == (True, True)
    assert table.do(actions.start_autopilot, player) == []
    assert next(e.by for e in table.do(upkeep.run_bots) if type(e) is Answered) == "bot"
    table.do(actions.propose, player, None)
    assert table.room.at(seat).autopilot
    table.do(actions.come_back, player)
    assert (shown(table, seat).away, shown(table, seat, player).autopilot) == (False, False)


def test_autopilot_that_is_turned_on_at_a_secret_prompt_shows_only_at_a_public_one():
    table, _ = table_at("identity/slashed", lambda prompt: prompt.secret, people=3)
    (prompt,) = table.prompts
    before = table.view(), table.feed()
    table.do(actions.start_autopilot, table.player(prompt.seat))
    assert (table.view(), table.feed()) == before
    seen_from = table.match.seq
    table.play_until(lambda _: shown(table, prompt.seat).autopilot)
    own = [
        e for e in table.match.events[seen_from:] if type(e) is Answered and e.seat == prompt.seat
    ]
    assert own[0].secret and not all(each.secret for each in own)


def test_bots_keep_to_the_pace_of_playback_only_for_someone_who_watches():
    table, _ = table_at("identity/five_seats", people=1, clock=(30,))
    table.now += 60_000
    table.do(actions.start_autopilot, "p1")
    assert table.do(upkeep.run_bots, None) == []
    while events := table.do(upkeep.run_bots, ["p1"]):
        assert GraceBegan not in map(type, events)
    assert not table.match.is_over
    table.now = table.match.played_back_at()
    assert table.do(upkeep.run_bots, ["p1"])
    table.run_bots()
    assert table.match.is_over


@pytest.mark.parametrize("game", GAMES)
def test_a_substitute_gets_the_seat_and_a_fresh_clock_and_the_first_player_only_watches(game):
    table = Table.fitted(2, 2, game=game, clock=(3600,))
    table.run_bots()
    seat = table.prompts[0].seat
    first = table.player(seat)
    table.do(actions.set_orders, first, PRESET)
    hand = table.view(first)["seats"][seat - 1]
    table.now += 1000_000
    table.substitute(seat, "sub")
    assert table.view("sub")["seats"][seat - 1] == hand | {"name": "sub"}
    assert table.view("sub")["prompt"]["deadline"] == iso(table.now + 3600_000)
    assert table.room.at(seat).orders == NO_ORDERS
    assert (table.view(first), table.feed(first)) == (table.view(), table.feed())
    assert b'"player"' not in table.feed()[-1] and shown(table, seat).formerly == [first]
    assert code_of(table.do, actions.come_back, first) == "not_seated"
    recalled = recap_for(table.match, "sub").view
    assert (recalled["you"], recalled["room"].hosting) == (seat, table.view("sub")["room"].hosting)

    table.answer(table.prompts[0] if table.prompts[0].seat == seat else table.prompts[-1])
    play_out(table)
    report = verified(table)
    assert [(each.seat, each.name, each.replaces) for each in report.substitutions] == [
        (seat, "sub", first)
    ]
    assert [each.name for each in report.decisions if each.seat == seat][-1] == "sub"
    assert forgery(table, lambda b: None if b["type"] == "seat_offered" else b) == [
        "substitute_not_allowed"
    ]


def test_nobody_who_has_held_another_seat_can_take_one():
    table = Table(3)
    one, two = table.room.viewer("p1"), table.room.viewer("p2")
    assert code_of(table.substitute, one, "p2") == "seen_other_seat"
    table.substitute(two, "sub")
    assert code_of(table.substitute, one, "p2") == "seen_other_seat"
    table.substitute(two, "p2")
    assert shown(table, two).formerly == ["p2", "sub"]
    for number in range(substitutes.MOST_SUBSTITUTES - 2):
        table.substitute(two, f"sub{number}")
    assert code_of(table.invite_for, two) == "too_many_substitutes"
    table.substitute(one, "new")
    play_out(table)
    verified(table)
    cheat = lambda body: body | {"player": "p2"} if body.get("player") == "new" else body  # noqa: E731
    assert forgery(table, cheat) == ["substitute_not_allowed"]


def test_an_invitation_works_once_and_not_after_it_is_withdrawn_or_the_owner_is_back():
    table = Table(3, terms=Terms(unrated=True))
    seat = table.room.viewer("p3")

    def refused(invite):
        return code_of(table.do, lobby.join, "late", "late", invite, preset=False)

    assert code_of(table.invite_for, seat, "p1") == "seat_not_left"
    table.do(actions.start_autopilot, "p3")
    assert code_of(table.invite_for, seat, "p2") == "not_your_seat"
    assert [shown(table, seat, to).replaceable for to in ("p1", "p2", "p3", None)] == [1, 0, 1, 0]
    hosts, own = table.invite_for(seat, "p1"), table.invite_for(seat)
    assert own == table.invite_for(seat) != hosts
    table.do(actions.come_back, "p3")
    assert refused(hosts) == "wrong_invite"
    table.do(substitutes.withdraw, "p3", seat)
    assert refused(own) == "wrong_invite"
    again = table.invite_for(seat)
    for expected in (1, 0):
        assert len(table.do(lobby.join, "sub", "sub", again, preset=False)) == expected
    assert refused(again) == "wrong_invite"


def test_the_host_cannot_tell_a_takeover_that_only_secret_prompts_caused():
    table, _ = table_at("identity/slashed", lambda prompt: prompt.secret, people=3)
    seat = table.prompts[0].seat
    table.do(actions.start_autopilot, table.player(seat))
    assert code_of(table.do, substitutes.offer, "boss", seat, organises=True) == "seat_not_left"


def test_the_next_person_stands_in_for_a_host_who_has_left_and_the_seat_can_win_again():
    results = set()
    for seed in range(6):
        table = Table(3, 1, game="doubles", seed=seed)
        seat = table.room.viewer("p1")
        table.do(actions.concede, "p1")
        table.substitute(seat, "sub", by="p2")
        play_out(table)
        verified(table)
        assert table.room.at(seat).formerly[0].conceded
        assert (seat in table.room.winners) == (5 - seat in table.room.winners)
        results.add(seat in table.room.winners)
    assert results == {True, False}


def test_ending_needs_the_dead_and_those_on_autopilot_too():
    table, _ = table_at("identity/second_seat_dead", people=3, clock=(30,))
    table.do(actions.start_autopilot, "p3")
    table.do(actions.propose, "p1", None, end=True)
    assert (table.view()["room"].proposal.kind, table.view()["room"].proposal.waiting) == (
        "end",
        (2, 3),
    )
    table.do(actions.vote, "p2", agree=False)
    table.do(actions.propose, "p2", None, end=True)
    table.do(actions.vote, "p1", agree=True)
    assert not table.match.is_over
    table.do(actions.vote, "p3", agree=True)
    view = table.view()
    assert (view["result"], view["room"].dissolved, view["room"].rated) == (
        "aborted",
        "vote",
        False,
    )


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("answers", [0, 1, 2, 12])
@pytest.mark.parametrize("conceding", [False, True])
def test_a_match_can_be_called_off_at_any_point_and_keeps_its_records(game, answers, conceding):
    table = Table.fitted(4, game=game, terms=Terms(unrated=conceding))
    count = iter(range(answers + 1))
    table.play_until(lambda _: next(count) == answers)
    first, *others = [member.player for member in table.room.members]
    if conceding:
        table.do(actions.concede, others.pop())
    table.do(actions.propose, first, None, end=True)
    for other in others:
        table.do(actions.vote, other, agree=True)
    is_won = bool(table.room.winners)
    assert table.room.result == ("victory" if is_won else "aborted") and is_won <= conceding
    assert is_won or others
    assert table.rebuilt().room == table.room and not table.head.waiting
    assert verified(table).dissolved == "vote"
    record = open_record(table.sealed())
    assert film_of(record, [1]) and transcript(record, "zh")
    assert not summarize(record, "ab").rated
    if not is_won:
        assert forgery(table, lambda b: None if b["type"] == "voted" else b) == ["end_not_agreed"]
        won = {"winners": [1], "result": "victory"}
        assert forgery(table, lambda b: b | won if b["type"] == "finished" else b) == [
            "event_differs"
        ]


@pytest.mark.parametrize(
    "terms", [Terms(), Terms(unrated=True, season="s")], ids=["rated", "season"]
)
def test_where_the_result_counts_nobody_gives_away_an_autopilot_or_ends_the_match_alone(terms):
    table = Table(2, clock=(30,), terms=terms)
    seat = table.room.viewer("p2")
    table.do(actions.propose, "p1", None, end=True)
    while not table.room.at(seat).seems_away:
        (prompt, *_) = table.prompts
        table.time_out() if prompt.seat == seat else table.answer(prompt)
        table.run_bots()
    assert (table.room.status, table.room.proposal) == ("playing", None)
    assert code_of(table.do, actions.propose, "p1", None, end=True) == "nobody_to_ask"

    invite = table.invite_for(seat, "p1")
    table.do(actions.come_back, "p2")
    table.do(actions.start_autopilot, "p2")
    assert code_of(table.do, lobby.join, "x", "x", invite, preset=False) == "wrong_invite"
    assert code_of(table.invite_for, seat, "p1") == "seat_not_left"


def test_a_seasons_table_has_no_host_and_keeps_its_clock():
    table = Table(1, 1, clock=(3600,), terms=Terms(season="s"))
    assert not table.view("p1")["room"].hosting
    for clock in (None, Clock()):
        assert code_of(table.do, actions.propose, "p1", clock) == "season_clock"
