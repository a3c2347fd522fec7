"""A match that goes on from a moment of another."""

import json
from dataclasses import replace as changed
from functools import cache
from pathlib import Path

import pytest
from msgspec.structs import replace

from domain.audit.audit import audit, verify
from domain.bots.kinds import DEFAULT_KIND, policy_for
from domain.bots.seated import SeatedBot
from domain.bots.selfplay import play_out
from domain.games import GAMES
from domain.kernel.cards import OMNISCIENT
from domain.kernel.errors import BadInput, PromptClosed
from domain.kernel.events import Answered, Asked, Forked, Randomized
from domain.kernel.packs import MissingPack
from domain.kernel.play import fold
from domain.kernel.prompts import first_pick
from domain.kernel.randomness import simulation_seed
from domain.match import actions, lobby
from domain.match.chain import canonical
from domain.match.errors import NotNow
from domain.match.events import Timed, is_room_event
from domain.match.head import notices_between
from domain.match.match import Match
from domain.match.recap import recap_for
from domain.replay import inheritance
from domain.replay.film import film_of
from domain.replay.inheritance import CannotFork
from domain.replay.reader import read_replay
from domain.replay.record import open_record
from domain.replay.transcript import transcript
from domain.replay.why import explain
from domain.replay.writer import write_replay
from domain.sanguosha.state.events import CardsMoved
from domain.soul_sync.packaged import packaged_text
from tests.support.forks import ForkedTable
from tests.support.records import bodies_of, bot_game, rechained, sealed_match, seqs_of
from tests.support.tables import START, Table

FIXTURES = Path(__file__).parents[2] / "fixtures"


@cache
def parent_of(game="identity"):
    return open_record(sealed_match(bot_game(game, 3, kind="basic")))


def answers_in(record):
    return [seq for seq, event in record.played if type(event) is Answered]


def before_answer(record, share):
    """The `seq` just before an answer, and that answer."""
    seqs = answers_in(record)
    seq = seqs[int(share * (len(seqs) - 1))]
    return seq - 1, record.events[seq - 1]


def state_at(record, seq):
    return fold(record.game, record.setup, [event for n, event in record.played if n <= seq])


def released(name):
    return open_record(read_replay((FIXTURES / f"{name}.jsonl.gz").read_bytes()).sealed)


def verified(fork):
    """From its file alone."""
    replay = read_replay(write_replay(fork.sealed()))
    report = verify(replay)
    assert (report.problems, report.caveats, replay.first_line.version) == ([], [], 8)
    return report


@cache
def finished_fork():
    at, answer = before_answer(parent_of(), 0.5)
    return ForkedTable(parent_of(), at, answer.seat, shuffled=True).play_out()


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("eighth", range(9))
def test_a_fork_stands_as_its_parent_did_and_then_plays_and_audits_alone(game, eighth):
    parent, shuffled = parent_of(game), eighth % 2 == 1
    at, answer = before_answer(parent, eighth / 8)
    table, flow = state_at(parent, at)

    fork = ForkedTable(parent, at, answer.seat, shuffled=shuffled, seed=eighth + 1)

    _, _, own_table, own_flow = fork.match.state
    assert (replace(own_table, deck=table.deck), own_flow.prompts) == (table, flow.prompts)
    assert set(own_table.deck) == set(table.deck)
    assert (own_table.deck != table.deck) == (shuffled and len(table.deck) > 1)
    assert fork.view("p1")["prompt"]["id"] == answer.answer.prompt
    # As after a restart.
    fork.match = fork.rebuilt()
    report = verified(fork.play_out())
    origin = report.fork
    assert (origin.parent, origin.digest, origin.at) == ("m1", parent.digest, at)
    assert type(fork.match.events[origin.begins - 1]) is Forked
    assert min(decision.seq for decision in report.decisions) > origin.begins


def test_any_event_leads_to_the_next_decision_or_else_to_the_last():
    parent = parent_of()
    first, second, *_, last = answers_in(parent)
    cases = {1: first, first - 1: first, first: second, last: last, len(parent.events): last}
    for at, answer in cases.items():
        copied = ForkedTable(parent, at, friends=[2]).match.played
        assert copied == [event for seq, event in parent.played if seq < answer]
    for at in (0, len(parent.events) + 1):
        with pytest.raises(BadInput, match="at must be from 1 to"):
            ForkedTable(parent, at)


def test_a_match_that_was_called_off_goes_on_from_where_it_stopped():
    table = Table(2)
    prompt = table.first_turn()
    table.do(actions.dissolve)
    parent = open_record(table.sealed())

    fork = ForkedTable(parent, len(parent.events), prompt.seat)

    assert fork.prompts == [prompt]


def test_a_dead_seat_can_be_taken():
    parent = parent_of()
    at, _ = before_answer(parent, 1)
    dead = next(each.seat for each in state_at(parent, at)[0].players if not each.alive)

    assert verified(ForkedTable(parent, at, dead).play_out()).players[dead - 1] == "p1"


@pytest.mark.parametrize("name", ["v1/identity", "v1/soul_sync", "v5/expansions", "v7/away"])
def test_a_released_replay_can_be_forked(name):
    parent = released(name)
    at, answer = before_answer(parent, 0.7)

    fork = ForkedTable(parent, at, answer.seat, shuffled=True).play_out()

    verified(fork)
    file = write_replay(fork.sealed()).decode()
    assert not [seat.name for seat in parent.seats if not seat.bot and seat.name in file]


def test_a_fork_carries_its_parents_own_deck():
    game, seed = GAMES["soul_sync"], simulation_seed(4)
    deck = packaged_text("deck/standard.toml").replace("quick_cut", "house_cut")
    setup = game.settle(2, {}, deck)
    events = play_out(game, setup, seed, [policy_for(game.id, "basic")] * 2)[1]
    parent = open_record(sealed_match((setup, seed, events)))

    fork = ForkedTable(parent, before_answer(parent, 0.3)[0], shuffled=True)

    assert "house_cut" in {card.name for card in fork.match.state.table.deck}
    verified(fork.play_out())


@pytest.mark.parametrize("past_its_start", [-30, -1, 0, 40])
def test_a_fork_can_be_forked(past_its_start):
    parent = open_record(finished_fork().sealed())
    (begins,) = seqs_of(finished_fork().sealed(), "forked")

    fork = ForkedTable(parent, begins + past_its_start, 2, shuffled=True, seed=7).play_out()

    assert verified(fork).fork.parent == "f0"
    assert len(seqs_of(fork.sealed(), "forked")) == (1 if past_its_start < 0 else 2)


def test_what_cannot_be_run_again_is_refused(monkeypatch):
    with pytest.raises(MissingPack):
        ForkedTable(released("v4/example_pack"), 30)
    old = released("v1/identity")
    with pytest.raises(CannotFork, match="revision 1 of the rules"):
        ForkedTable(changed(old, game=changed(old.game, oldest_revision=2)), 30)

    parent = parent_of()
    at, _ = before_answer(parent, 0.5)
    events, asked = list(parent.events), parent.events[at - 1]
    events[at - 1] = Asked(replace(asked.prompt, kind="odd"))
    with pytest.raises(CannotFork, match="do not lead to that step"):
        ForkedTable(changed(parent, events=events), at)
    monkeypatch.setattr(inheritance, "MAX_EVENTS", 100)
    with pytest.raises(BadInput, match="at most 100 events"):
        ForkedTable(parent, at)


def test_cards_that_a_seat_has_put_into_the_pile_stay_there_even_in_a_fork_of_a_fork():
    table = Table(2, options={"free_pick": True})
    for prompt in table.prompts:
        (option,) = (n for n, each in enumerate(prompt.options) if each.mode == "zhugeliang")
        table.answer(prompt, first_pick(prompt, option))
    table.play_until(lambda _: False)
    parent = open_record(table.sealed())
    put = [(n, e) for n, e in parent.played if type(e) is CardsMoved and e.source.zone == "look"]
    at, move = next((n, e) for n, e in put if e.to.zone == "deck_bottom")

    for seed in (5, 6):
        kept = ForkedTable(parent, at).match.state.table.deck
        fork = ForkedTable(parent, at, shuffled=True, seed=seed)
        deck, count = fork.match.state.table.deck, len(move.cards)
        assert deck[-count:] == move.cards
        assert sum(a == b for a, b in zip(deck, kept, strict=True)) < count + 8
        at = fork.match.seq
        verified(fork.play_out())
        parent = open_record(fork.sealed())


@pytest.mark.parametrize("game", GAMES)
def test_a_seat_and_its_bot_know_just_what_that_seat_had_seen(game):
    sealed, parent = sealed_match(bot_game(game, 3, kind="basic")), parent_of(game)
    at, _ = before_answer(parent, 0.6)
    then = Match(sealed.header, sealed.seed)
    then.absorb(sealed.entries[:at])
    fork = ForkedTable(parent, at, shuffled=True, kind=None).match

    def seen(match, viewer):
        feed = match.feed(viewer)
        return [e for e in map(feed.visible, feed.positions()) if not is_room_event(e)]

    for viewer in range(parent.setup.seats + 1):
        *past, forked, shuffle = seen(fork, viewer)
        assert (past, forked) == (seen(then, viewer), Forked())
        assert shuffle == type(shuffle)(len(fork.state.table.deck))
    for prompt in fork.state.flow.prompts:
        policy = policy_for(game, DEFAULT_KIND)
        native = SeatedBot(policy, fork.game, parent.setup, fork.seed, prompt.seat)
        bot = fork.runner.bot(fork.room, prompt.seat)
        assert bot.advise((), fork.state.table, prompt) == native.advise(
            then.played, then.state.table, prompt
        )
        assert policy.beliefs(bot.memory) == policy.beliefs(native.memory)


def test_inherited_answers_are_not_this_rooms_and_its_open_prompts_are_new():
    table = Table(2, clock=(30,))
    table.first_turn()
    for _ in range(4):
        table.time_out()
    table.play_until(lambda _: False)
    parent = open_record(table.sealed())
    timeouts = [n for n, e in parent.played if type(e) is Answered and e.by == "clock"]
    seat = parent.events[next(n for n in answers_in(parent) if n > timeouts[-1]) - 1].seat

    fork = ForkedTable(parent, timeouts[-1], seat, clock=(30,), friends=[3 - seat])
    waiting = fork.match.state
    assert (fork.head.waiting, fork.head.needs_bot, fork.prompts) == ([], False, [])
    started = fork.join("p2")

    assert [(m.missed, m.away, m.seems_away) for m in fork.room.members] == [(0, False, False)] * 2
    assert Timed(seat, 30_000) in started
    told = {(x.player, x.kind) for x in notices_between(waiting, fork.match.state, START)}
    assert told == {("p1", "started"), ("p2", "started"), ("p1", "waiting"), ("p1", "reminder")}
    recap = recap_for(fork.match, "p1")
    assert (recap.events, recap.turns, recap.last_move, recap.story) == (0, 0, None, [])
    old = next(e for e in fork.match.played if type(e) is Answered and e.seat == seat)
    assert old.by == "player" and fork.match.receipt(seat, old.answer) is None
    with pytest.raises(PromptClosed):
        fork.do(actions.answer, "p1", old.answer)
    fork.time_out()
    assert [each.by for each in recap_for(fork.match, "p1").answered_for_you] == ["clock"]


def test_friends_choose_their_seats_and_see_nothing_of_the_past_before_the_start():
    parent = parent_of("doubles")
    fork = ForkedTable(parent, before_answer(parent, 0.3)[0], 3, friends=[1, 2, 4])
    with pytest.raises(NotNow, match="someone else has that seat"):
        fork.join("p2", wanted_seat=3)
    fork.join("p2", wanted_seat=4)
    fork.join("p3")
    with pytest.raises(BadInput, match="the seats decide"):
        fork.do(lobby.choose_partner, "p1", 2)
    seats = fork.view("p1")["room"].fork.seats
    assert [(x.member, x.open) for x in seats] == [(3, False), (None, True), (1, False), (2, False)]
    assert all(x.character for x in seats)
    lobby_feed = fork.feed("p1")
    assert [json.loads(line)["type"] for line in lobby_feed] == ["joined"] * 3

    # A restart that takes the log in one event at a time.
    fork.match = Match(fork.header, fork.seed)
    for entry in fork.entries:
        fork.match.absorb([entry])
    fork.do(lobby.start, "p1")

    assert [member.player for member in fork.room.members] == ["p3", None, "p1", "p2"]
    assert fork.feed("p1")[:3] == lobby_feed
    assert fork.rebuilt().state == fork.match.state
    verified(fork.play_out())


def test_a_forks_record_says_where_it_begins_and_explains_both_sides_of_that():
    record = open_record(finished_fork().sealed())
    (begins,) = seqs_of(finished_fork().sealed(), "forked")
    text = transcript(record, "en")

    assert f"fork of match m1 at its event {record.header.fork.at}." in text
    assert f"{begins}  A fork begins here, with the draw pile's unseen cards shuffled" in text
    assert film_of(record, [OMNISCIENT]).fork.begins == begins
    shuffles = [seq for seq, event in record.played if type(event) is Randomized]
    assert all(explain(record, seq, "en").traced for seq in (*shuffles, begins))


def faults_of(sealed, bodies=None, header=lambda _: None):
    fields = json.loads(sealed.header)
    header(fields)
    report = audit(rechained(sealed, bodies, header=canonical(fields)))
    assert not report.ok
    return {problem.check: problem.cause.code for problem in report.problems}


def test_the_header_must_announce_a_fork_and_just_as_it_is():
    sealed = finished_fork().sealed()
    events = json.loads(sealed.header)["fork"]["events"]

    def with_fork(**fields):
        return faults_of(sealed, header=lambda x: x["fork"].update(fields))

    assert faults_of(sealed, header=lambda x: x.pop("fork")) == {
        "room": "before_the_start",
        "randomness": "shuffle_not_from_seed",
        "rules": "event_differs",
    }
    assert with_fork(events=len(sealed.entries))["room"] == "not_inheritable"
    assert with_fork(events=events - 1)["room"] == "before_the_start"
    assert with_fork(shuffled=False) == {"rules": "event_differs"}
    assert with_fork(parent="../x") == {"rules": "header_unreadable"}
    for terms in ({}, {"unrated": True, "season": "s1"}, {"unrated": True, "club": "c1"}):
        assert faults_of(sealed, header=lambda x, t=terms: x.update(terms=t)) == {
            "room": "fork_counts"
        }


def test_forked_excuses_no_shuffle_where_the_header_does_not_put_it():
    for sealed in (sealed_match(bot_game(seats=3, kind="basic")), finished_fork().sealed()):
        bodies, last = bodies_of(sealed), seqs_of(sealed, "answered")[-1]
        bodies.insert(last - 1, {"type": "forked"})
        assert faults_of(sealed, bodies)["room"] == "fork_not_announced"

        bodies[seqs_of(sealed, "randomized")[-1] - 1]["order"].reverse()
        assert faults_of(sealed, bodies)["randomness"] == "shuffle_not_from_seed"


def test_both_parts_of_a_fork_must_follow_the_rules():
    sealed = finished_fork().sealed()
    (begins,), (started,) = seqs_of(sealed, "forked"), seqs_of(sealed, "started")

    def edited(seq, edit):
        bodies = bodies_of(sealed)
        edit(bodies[seq - 1])
        return faults_of(sealed, bodies)

    inherited_deal = seqs_of(sealed, "deck_laid")[0] - 1
    assert edited(inherited_deal, lambda x: x["order"].reverse()) == {"rules": "event_differs"}
    assert edited(seqs_of(sealed, "damaged")[0], lambda x: x.update(amount=2)).keys() == {"rules"}
    assert edited(begins, lambda x: x["unseen"].pop(0)) == {"rules": "event_differs"}
    assert edited(started, lambda x: x["seating"].reverse()) == {"room": "seating_not_from_seed"}
    assert edited(started - 1, lambda x: x.pop("seat")) == {"room": "seat_not_free"}
    without = [body for body in bodies_of(sealed) if body["type"] != "forked"]
    assert faults_of(sealed, without)["room"] == "fork_not_marked"
