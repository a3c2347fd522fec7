"""Timelines of whole matches, and where two timelines part."""

from itertools import groupby

import pytest

from domain.bots.kinds import policy_for
from domain.bots.selfplay import play_out
from domain.games import GAMES
from domain.kernel.cards import SPECTATOR
from domain.kernel.events import Asked, Checkpoint, Event, Forked
from domain.kernel.notes import Barred, Skip
from domain.kernel.play import Play, inherited_shuffles
from domain.kernel.prompts import first_pick
from domain.kernel.randomness import simulation_seed
from domain.replay.record import open_record
from domain.replay.seat_names import SeatNames
from domain.replay.timeline import Line, Stop, TracedTurn, first_differences, timeline_of
from domain.replay.trace import Teller
from domain.replay.why import explain
from tests.support.records import sealed_match, seqs_of

GENERALS_THAT_SKIP = ["standard", "maneuvering", "timing", "wind", "mountain"]
TABLES = [
    *(
        ("identity", 8, {"packs": GENERALS_THAT_SKIP, "timing": timing})
        for timing in ("intuitive", "tenth", "ol")
    ),
    ("one_on_one", 2, {}),
    ("soul_sync", 4, {}),
]


def traced(game_id, seats, options, number):
    """The events of a match without a trace, and the trace of the same answers."""
    game, seed = GAMES[game_id], simulation_seed(number)
    setup = game.settle(seats, options, None)
    events = play_out(game, setup, seed, [policy_for(game_id, "random")] * seats, strict=True)[1]
    trace = []
    play = Play(game, setup, seed, strict=True, trace=trace)
    for event in events:
        play.repeat(event)
    return game, setup, list(events), trace


def teller(game, setup, language="en", **manner):
    names = SeatNames(game, game.empty_table(setup), lambda seat, _: f"[{seat}]")
    return Teller(game, game.catalog(setup).texts, language, names, **manner)


def check_timeline(game, setup, events, trace):
    assert [entry for entry in trace if isinstance(entry, Event)] == events
    setting_up, *turns = timeline_of(trace, teller(game, setup))
    assert setting_up.current is None and setting_up.stops[0].lines
    usual = [moment.id for moment in game.course.moments if moment.usual]
    for turn in turns[:-1]:
        had = [stop.id for stop in turn.stops if stop.id in usual]
        if any("gets an extra play" in x.text for stop in turn.stops for x in stop.lines):
            assert set(had) == set(usual)
        else:
            assert had == usual
        for skipped, run in groupby(turn.stops, lambda stop: stop.skipped):
            told = [line.text for line in next(run).lines]
            assert any("is skipped, because" in text for text in told) == skipped
    for language in ("zh", "en"):
        assert not any("{" in line.text for line in teller(game, setup, language).lines(trace))


@pytest.mark.parametrize("table", TABLES, ids=lambda table: table[2].get("timing", table[0]))
def test_every_moment_comes_or_is_skipped_for_a_cause_and_no_event_changes(table):
    played = [traced(*table, number) for number in range(3)]
    for each in played:
        check_timeline(*each)
    assert any(isinstance(entry, Skip) for *_, trace in played for entry in trace)


def test_why_names_the_cause_of_a_skip_that_was_settled_before_the_last_checkpoint():
    _, setup, events, trace = traced(*TABLES[0], 0)
    record = open_record(sealed_match((setup, simulation_seed(0), events)))
    seqs, causes, checked = iter(seq for seq, _ in record.played), 0, 0
    for entry in trace:
        if isinstance(entry, Event):
            seq = next(seqs)
        causes = 0 if isinstance(entry, Checkpoint) else causes + isinstance(entry, Barred)
        if isinstance(entry, Skip) and entry.cause is None and not causes:
            lines = explain(record, seq, "en", SPECTATOR).lines
            skips = [line.text for line in lines if "phase is skipped" in line.text]
            assert skips and all(", because of " in text for text in skips)
            checked += 1
    assert checked


def test_why_is_traced_before_across_and_after_a_fork():
    game, setup, events, _ = traced(*TABLES[0], 0)
    asked = [index for index, event in enumerate(events) if isinstance(event, Asked)]
    inherited, seed = events[: asked[60] + 1], simulation_seed(1)
    shuffles = inherited_shuffles([*inherited, Forked()])
    play = Play(game, setup, seed, inherited, strict=True, shuffles=shuffles)
    play.fork(range(20))
    while play.flow.end is None:
        prompt = play.flow.prompts[0]
        play.answer(prompt.seat, first_pick(prompt, 0))
    record = open_record(sealed_match((setup, seed, (*inherited, *play.take_events()))))
    (fork,) = seqs_of(record, "forked")
    for seq in (*seqs_of(record, "randomized")[:4], fork, fork + 50):
        assert explain(record, seq, "en").traced
    assert fork in [line.seq for line in explain(record, fork, "en", 1).lines]


def timeline(*turns):
    """Each turn is its stops, between bars. A word is a line: ?reason, !lost, -skipped or event."""
    kinds = {"?": "reason", "!": "lost", "-": "skipped"}

    def stop(words):
        lines = [Line(kinds.get(word[0], "event"), word) for word in words.split()]
        return Stop("", "", in_turn=True, skipped=False, lines=lines)

    return [TracedTurn(1, 1, "", [stop(words) for words in turn.split("|")]) for turn in turns]


@pytest.mark.parametrize(
    "other",
    [("| | a ?x b", "c"), ("?x a | b", "c"), ("a b", "?x c"), ("a ?x -gone b", "c")],
)
def test_where_a_moment_lies_is_no_difference(other):
    assert first_differences([timeline("a | ?x b", "c"), timeline(*other)], 0) == [None, None]


@pytest.mark.parametrize(
    ("other", "places"),
    [
        (("a ?x z", "c"), [(0, 1, 1), (0, 0, 2)]),
        (("a ?x", "b c"), [(0, 1, 1), (1, 0, 0)]),
        (("a ?y b", "c"), [(0, 1, 0), (0, 0, 1)]),
        (("a ?x b | !y", "c"), [(1, 0, 0), (0, 1, 0)]),
        (("a ?x b",), [(1, 0, 0), (0, 0, 2)]),
    ],
)
def test_another_deed_turn_reason_or_lost_chance_is_one(other, places):
    assert first_differences([timeline("a | ?x b", "c"), timeline(*other)], 0) == places


def test_the_own_timeline_has_its_earliest_difference():
    timelines = [timeline("a b z"), timeline("a b c"), timeline("a z c")]
    assert first_differences(timelines, 1) == [(0, 0, 2), (0, 0, 1), (0, 0, 1)]
