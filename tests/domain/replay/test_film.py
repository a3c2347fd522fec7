from dataclasses import replace

import msgspec
import pytest

from domain.games import GAMES
from domain.kernel.cards import OMNISCIENT
from domain.kernel.events import Finished
from domain.kernel.play import fold
from domain.kernel.secrets import see
from domain.replay.film import beliefs_of, film_of, odds_of
from domain.replay.inheritance import inheritance
from tests.support.replays import record_of


def as_json(value):
    return msgspec.json.decode(msgspec.json.encode(value))


def patched(old, patch):
    if isinstance(patch, list):
        return patch[0]
    new = old.copy()
    for key, inner in patch.items():
        at = int(key) if isinstance(old, list) else key
        new[at] = patched(old[at], inner)
    return new


@pytest.mark.parametrize("game_id", GAMES)
def test_each_viewer_gets_exactly_its_own_view_and_sentences(game_id):
    record = record_of(game_id)
    game, viewers = record.game, range(OMNISCIENT, record.setup.seats + 1)
    steps = as_json(film_of(record, viewers))["steps"]
    played = dict(record.played)
    for viewer in viewers:
        view, state, folded, told = None, None, 0, []
        for step in (step for step in steps if viewer in step["viewers"]):
            since = [played[seq] for seq in range(folded + 1, step["seq"] + 1) if seq in played]
            state, folded = fold(game, record.setup, since, state), step["seq"]
            view = patched(view, step["patch"])
            assert view == as_json(game.view(state[0], viewer))
            told += [event["say"] for event in step["events"] if "say" in event]
        visible = filter(None, (see(game, event, viewer) for event in played.values()))
        assert told == as_json(list(filter(None, map(game.narrate, visible))))
        assert folded == len(record.events)


def test_beliefs_start_from_the_lord_alone_and_end_with_the_dead_known():
    record = record_of("identity")
    beliefs = beliefs_of(record)
    table, _ = fold(record.game, record.setup, [event for _, event in record.played])
    seats = record.game.view(table, OMNISCIENT).seats

    first = beliefs.bots[1][0]
    assert [round(first[seat]["rebel"], -1) for seat in (2, 3, 4, 5)] == [50] * 4
    survivor = next(seat.seat for seat in seats if seat.alive)
    assert len(beliefs.bots[survivor]) == len(beliefs.seqs)
    for dead in (seat for seat in seats if not seat.alive):
        assert beliefs.bots[survivor][-1][dead.seat][dead.role] == 100
        assert len(beliefs.bots[dead.seat]) < len(beliefs.seqs)


@pytest.mark.parametrize("game_id", GAMES)
def test_its_decisions_are_where_a_fork_from_each_step_resumes(game_id):
    record = record_of(game_id)
    film = film_of(record, [OMNISCIENT])
    for step in (*film.steps[:: len(film.steps) // 8], film.steps[-1]):
        shown = next((seq for seq in film.decisions if seq >= step.seq), film.decisions[-1])
        for at in (step.seq, shown):
            copied = inheritance(record, "ab", at, shuffled=False).fork.events
            assert record.played[copied - 1][0] == shown


@pytest.mark.parametrize("game_id", GAMES)
def test_odds_are_offered_where_the_bots_have_an_estimate(game_id):
    record, expected = record_of(game_id), GAMES[game_id].family == "sanguosha"
    assert film_of(record, []).has_odds == bool(odds_of(record).swings) == expected


def test_the_odds_of_a_match_that_is_cut_short_end_where_it_last_stood_still():
    record = record_of("identity")
    whole = odds_of(record)
    swing = whole.swings[-1]
    cut = odds_of(
        replace(record, events=[*record.events[: swing.seq + 1], Finished((), "aborted")])
    )
    assert cut.seqs == [seq for seq in whole.seqs if seq < swing.seq]
    assert cut.sides[swing.side].chances[-1] == swing.before
    assert odds_of(replace(record, events=[Finished((), "aborted")])).seqs == []
