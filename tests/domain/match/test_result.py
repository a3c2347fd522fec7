"""What conceding does to a result, and that everything which shows one agrees."""

import json

import pytest

from domain.audit.audit import audit
from domain.games import GAMES
from domain.kernel.events import Finished
from domain.match import actions
from domain.match.events import Conceded
from domain.match.match import Match
from domain.match.result import judged
from domain.match.showing import view_of
from domain.replay.film import film_of
from domain.replay.record import open_record
from domain.replay.transcript import transcript
from domain.replay.why import explain
from domain.replay.writer import write_replay
from domain.sanguosha.state.events import RolesDealt
from projections.summary import summarize
from tests.support.records import bodies_of, bot_game, rechained, sealed_match
from tests.support.tables import Table

ROLES = ("lord", "loyalist", "rebel", "rebel", "renegade")
LORD, LOYALIST, REBEL, OTHER_REBEL, RENEGADE = range(1, 6)
DRAW, ABORTED = Finished((), "draw"), Finished((), "aborted")


def won(*seats):
    return Finished(seats, "victory")


REBELS_WON = won(REBEL, OTHER_REBEL)


@pytest.mark.parametrize(
    ("conceders", "by_the_rules", "result"),
    [
        ([], REBELS_WON, REBELS_WON),
        ([LORD], REBELS_WON, REBELS_WON),
        ([REBEL], REBELS_WON, won(OTHER_REBEL)),
        ([REBEL, OTHER_REBEL], REBELS_WON, won()),
        ([REBEL, OTHER_REBEL, RENEGADE], REBELS_WON, won(LORD, LOYALIST)),
        ([LOYALIST, REBEL, OTHER_REBEL, RENEGADE], REBELS_WON, won(LORD)),
        ([REBEL, OTHER_REBEL, RENEGADE, LOYALIST, LORD], REBELS_WON, won(LORD, LOYALIST)),
        ([LORD, LOYALIST, REBEL, OTHER_REBEL, RENEGADE], REBELS_WON, won(RENEGADE)),
        ([LORD, LOYALIST], won(RENEGADE), won(RENEGADE)),
        ([LORD], DRAW, DRAW),
        ([LORD], ABORTED, ABORTED),
        ([LORD, LOYALIST, RENEGADE], DRAW, REBELS_WON),
        ([LORD, LOYALIST, RENEGADE], ABORTED, REBELS_WON),
    ],
)
def test_who_has_won(conceders, by_the_rules, result):
    game = GAMES["identity"]
    setup, log = game.settle(5, {}, None), [RolesDealt(ROLES), *map(Conceded, conceders)]
    assert judged(game, setup, log, by_the_rules) == result
    assert judged(game, setup, log, result) == result


def check_that_all_name(winner, sealed):
    record, match = open_record(sealed), Match(sealed.header, sealed.seed)
    match.absorb(sealed.entries)
    summary, film = summarize(record, "id"), film_of(record, [0])
    last_in_feed = json.loads(match.feed(0).page(0, 10**6)[-1])
    assert view_of(match, None)["winners"] == summary.winners == film.winners == (winner,)
    assert last_in_feed["winners"] == list(film.steps[-1].events[-1]["winners"]) == [winner]
    assert [(seat.result, seat.conceded) for seat in summary.seats] == [
        ("win", False) if seat.seat == winner else ("loss", True) for seat in summary.seats
    ]
    last_line = transcript(record, "en").splitlines()[-1]
    assert last_line.startswith("Winners") and last_line.count("[") == 1
    assert last_line.endswith(f"[{winner}]")
    assert explain(record, len(record.events), "en").traced
    assert audit(sealed).problems == []


@pytest.mark.parametrize("game", [id for id, game in GAMES.items() if game.min_seats <= 2])
def test_the_first_to_concede_a_duel_loses_however_the_bots_play_it_out(game):
    # The same bots play both matches alike, so in one of them the first conceder's bot wins.
    for first, second in (("p1", "p2"), ("p2", "p1")):
        table = Table(2, game=game)
        table.do(actions.concede, first)
        assert (table.view()["status"], table.view()["winners"]) == ("playing", None)
        table.do(actions.concede, second)
        table.run_bots()
        winner = table.room.place_of(second)
        sealed = table.sealed()
        assert json.loads(write_replay(sealed).splitlines()[-1])["winners"] == [winner]
        assert table.rebuilt().state == table.match.state
        check_that_all_name(winner, sealed)


def conceded_under_the_first_release():
    """Its last event names the conceder. Returns it, and the seat that stayed."""
    played = bot_game(seats=2)
    (conceder,) = played[2][-1].winners
    return sealed_match(played, conceding=conceder), 3 - conceder


def test_a_log_that_names_a_conceder_is_read_to_the_true_result():
    sealed, stayer = conceded_under_the_first_release()
    assert bodies_of(sealed)[-1]["winners"] != [stayer]
    check_that_all_name(stayer, sealed)


def test_the_audit_catches_a_result_that_the_concessions_do_not_give():
    sealed, stayer = conceded_under_the_first_release()
    *before, end = bodies_of(sealed)
    honest = [*before, end | {"winners": [stayer]}]
    assert audit(rechained(sealed, honest)).problems == []
    for forged in (
        [*before, end | {"winners": [1, 2]}],
        [*before, end | {"winners": []}],
        [*before, end | {"winners": [], "result": "draw"}],
        [body for body in honest if body["type"] != "conceded"],
        # Only the first release, which had no key, logged the conceder as the winner.
        [{"type": "key_logged", "key": "ab" * 32}, *before, end],
    ):
        (problem,) = audit(rechained(sealed, forged)).problems
        assert (problem.check, problem.seq) == ("rules", len(forged))
