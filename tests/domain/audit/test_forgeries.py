"""A forger who has the seed can recompute the chain. What does the audit still catch?"""

import dataclasses
import json
from random import Random

import pytest

from domain.audit.audit import audit
from domain.bots.random_bot import RandomBot
from domain.games import GAMES
from domain.kernel.errors import BadInput
from domain.kernel.events import Abandoned, Answered
from domain.kernel.play import Play
from domain.match.chain import canonical
from infra.players import Player
from tests.support.records import FIRST_GAME, bodies_of, bot_game, rechained, sealed_match, seqs_of

PEOPLE = [Player("a", "Ann", True), Player("b", "阿青", True)]
every_game = pytest.mark.parametrize("game_id", GAMES)


def first_problem(sealed, receipts=()):
    report = audit(sealed, receipts)
    assert not report.ok
    assert report.checks["chain"] == "passed"
    return report.problems[0]


def play_on(game, setup, seed, events, *, strict=True, answers=10**6, **options):
    """The log after random play from `events` on."""
    play, rng = Play(game, setup, seed, events, strict=strict, **options), Random(1)
    events = [*events, *play.take_events()]
    while play.flow.prompts and (answers := answers - 1) >= 0:
        prompt = play.flow.prompts[0]
        play.answer(prompt.seat, RandomBot().decide(None, None, prompt, rng), "bot")
        events += play.take_events()
    return events


@every_game
@pytest.mark.parametrize("seats", [2, 5])
def test_an_honest_match_passes_every_check(game_id, seats):
    sealed = sealed_match(bot_game(game_id, seats), PEOPLE)
    report = audit(sealed)
    assert (report.problems, report.caveats) == ([], [])
    assert set(report.checks.values()) == {"passed", "skipped"}
    assert report.players[:2] == ["Ann", "阿青"]
    assert [decision.seq for decision in report.decisions] == seqs_of(sealed, "answered")
    assert all(each.by == ("player" if each.seat <= 2 else "bot") for each in report.decisions)


@every_game
def test_the_rerun_names_any_event_that_was_dropped_doubled_or_swapped(game_id):
    sealed = sealed_match(bot_game(game_id, 2))
    honest, rng = bodies_of(sealed), Random(6)
    first = seqs_of(sealed, "checkpoint")[0]
    for index in [*rng.sample(range(first, len(honest) - 1), 12), len(honest) - 2]:
        this, following, after = honest[index], honest[index + 1], honest[index + 2 :]
        # Seats that are asked at once may answer in any order.
        if this == following or this["type"] == following["type"] == "answered":
            continue
        for middle, bad_seq in (
            ([following], index + 1),
            ([this, this, following], index + 2),
            ([following, this], index + 1),
        ):
            forged = rechained(sealed, [*honest[:index], *middle, *after])
            assert first_problem(forged).seq == bad_seq, (this, following)


@every_game
def test_another_winner_is_caught(game_id):
    sealed = sealed_match(bot_game(game_id))
    bodies = bodies_of(sealed)
    bodies[-1]["winners"] = [1, 2, 3][: GAMES[game_id].max_seats]
    problem = first_problem(rechained(sealed, bodies))
    assert (problem.check, problem.seq) == ("rules", len(bodies))


@every_game
def test_a_log_that_stops_early_is_caught(game_id):
    sealed = sealed_match(bot_game(game_id))
    for length in (0, 4, seqs_of(sealed, "answered")[3] - 1, sealed.length - 1):
        problem = first_problem(rechained(sealed, bodies_of(sealed)[:length]))
        assert problem.seq == length + 1
        assert "missing" in problem.message


@every_game
def test_an_illegal_answer_is_caught(game_id):
    sealed = sealed_match(bot_game(game_id))
    bodies, seq = bodies_of(sealed), seqs_of(sealed, "answered")[5]
    bodies[seq - 1]["answer"]["cards"] = [99_999]
    problem = first_problem(rechained(sealed, bodies))
    assert problem.seq == seq
    assert "not legal" in problem.message


@every_game
def test_a_stacked_deck_is_caught(game_id):
    sealed = sealed_match(bot_game(game_id))
    bodies, seq = bodies_of(sealed), seqs_of(sealed, "randomized")[0]
    bodies[seq - 1]["order"].reverse()
    report = audit(rechained(sealed, bodies))
    assert {(each.check, each.seq) for each in report.problems} == {
        ("randomness", seq),
        ("rules", seq),
    }


def test_a_match_replayed_under_another_seed_breaks_the_commitment():
    honest, other = sealed_match(bot_game()), sealed_match(bot_game(number=1))
    report = audit(rechained(other, header=honest.header))
    assert [problem.check for problem in report.problems] == ["seed"]


@pytest.mark.parametrize(
    ("kind", "change", "cause"),
    [
        ("started", lambda body: body["seating"].reverse(), "seating"),
        ("joined", lambda body: body.update(member=7), "no such place"),
        ("answered", lambda body: body.update(by="clock"), "before its time"),
    ],
)
def test_the_room_is_checked(kind, change, cause):
    sealed = sealed_match(bot_game(seats=2), PEOPLE)
    bodies, seq = bodies_of(sealed), seqs_of(sealed, kind)[0]
    change(bodies[seq - 1])
    problem = first_problem(rechained(sealed, bodies))
    assert (problem.check, problem.seq) == ("room", seq)
    assert cause in problem.message


def test_a_bots_answer_cannot_pass_for_a_persons():
    sealed = sealed_match(bot_game())
    bodies, seq = bodies_of(sealed), seqs_of(sealed, "answered")[0]
    bodies[seq - 1]["by"] = "player"
    assert first_problem(rechained(sealed, bodies)).seq == seq


def test_nobody_concedes_after_the_end():
    sealed = sealed_match(bot_game(), PEOPLE)
    forged = rechained(sealed, [*bodies_of(sealed), {"type": "conceded", "seat": 1}])
    assert first_problem(forged).seq == sealed.length + 1


@pytest.mark.parametrize("change", [{"seats": 10**9}, {"game": "go"}, {"options": {"x": 1}}])
def test_a_header_that_no_match_could_have_is_caught(change):
    sealed = sealed_match(bot_game())
    header = json.loads(sealed.header)
    header["setup"] |= change
    assert first_problem(rechained(sealed, header=canonical(header))).seq is None


@every_game
def test_a_legal_rewrite_is_caught_only_by_a_receipt_from_after_it(game_id):
    setup, seed, events = played = bot_game(game_id)
    answers = [index for index, event in enumerate(events) if type(event) is Answered]
    rewritten = play_on(GAMES[game_id], setup, seed, events[: answers[len(answers) // 2]])
    honest, forged = sealed_match(played, PEOPLE), sealed_match((setup, seed, rewritten), PEOPLE)
    fork = next(a.seq for a, b in zip(honest.entries, forged.entries, strict=False) if a != b)
    receipts = {seq: honest.entries[seq - 1].digest.hex() for seq in seqs_of(honest, "answered")}
    earlier = [seq for seq in receipts if seq < fork]

    assert audit(honest, receipts.values()).receipts == len(receipts)
    assert audit(forged).ok
    unseen = audit(forged, [receipts[seq] for seq in earlier])
    assert (unseen.ok, unseen.vouched_until) == (True, earlier[-1])
    for seq in (fork, max(receipts)):
        assert first_problem(forged, [receipts[seq]]).check == "receipts"


def test_a_receipt_is_read_as_people_paste_it():
    sealed = sealed_match(bot_game())
    receipt = sealed.entries[20].digest.hex()
    assert audit(sealed, [f' "{receipt.upper()}"\n']).vouched_until == 21
    with pytest.raises(BadInput, match="64 hexadecimal digits"):
        audit(sealed, [receipt[:-1]])


@pytest.mark.parametrize(
    ("known", "code"),
    [((100, 101), "old_rules"), ((1, 98), "newer_rules")],
)
def test_rules_that_cannot_be_run_are_named_and_the_rest_is_checked(monkeypatch, known, code):
    game = dataclasses.replace(GAMES[FIRST_GAME], revision=99)
    setup, seed, _ = bot_game()
    sealed = sealed_match((setup, seed, play_on(game, setup, seed, [])))
    release = dataclasses.replace(game, oldest_revision=known[0], revision=known[1])
    monkeypatch.setitem(GAMES, game.id, release)

    report = audit(sealed)
    assert (report.ok, report.checks["rules"], report.checks["randomness"]) == (
        code == "old_rules",
        "partial",
        "passed",
    )
    assert [(each.code, each.until) for each in report.caveats] == [(code, sealed.length)]

    for kind, change in (
        ("randomized", lambda body: body["order"].reverse()),
        ("answered", lambda body: body["answer"].update(option=99)),
    ):
        bodies, seq = bodies_of(sealed), seqs_of(sealed, kind)[0]
        change(bodies[seq - 1])
        assert first_problem(rechained(sealed, bodies)).seq == seq


def test_a_match_that_spans_an_upgrade_is_rerun_from_where_it_can_be(monkeypatch):
    old = GAMES[FIRST_GAME]
    new = dataclasses.replace(old, revision=old.revision + 1)
    setup, seed, _ = bot_game()
    events = play_on(new, setup, seed, play_on(old, setup, seed, [], answers=10))
    sealed = sealed_match((setup, seed, events))
    monkeypatch.setitem(GAMES, old.id, new)
    assert audit(sealed).checks["rules"] == "passed"

    monkeypatch.setitem(GAMES, old.id, dataclasses.replace(new, oldest_revision=new.revision))
    (caveat,) = audit(sealed).caveats
    bodies = bodies_of(sealed)
    assert bodies[caveat.until] == {"type": "checkpoint", "revision": new.revision}
    bodies[-1]["winners"] = [1, 2, 3]
    assert first_problem(rechained(sealed, bodies)).seq == sealed.length


@every_game
def test_a_resolution_given_up_to_a_fault_since_mended_is_not_confirmed(game_id):
    game, calls = GAMES[game_id], iter(range(10**6))

    def faulty(*arguments):
        script = game.script(*arguments)
        sound = script.advance

        async def advance():
            if next(calls) == 12:
                raise RuntimeError("a fault in the rules")
            await sound()

        script.advance = advance
        return script

    setup, seed, _ = bot_game(game_id)
    events = play_on(dataclasses.replace(game, script=faulty), setup, seed, [], strict=False)
    assert Abandoned("raised") in events
    sealed = sealed_match((setup, seed, events))
    report = audit(sealed)
    (abandoned,) = seqs_of(sealed, "abandoned")
    assert (report.ok, report.is_intact, report.checks["rules"]) == (False, True, "partial")
    assert [(each.check, each.seq) for each in report.problems] == [("rules", abandoned)]
    assert [(each.code, each.until) for each in report.caveats] == [("abandoned", abandoned)]

    victory = {"type": "finished", "winners": [1], "result": "victory"}
    forged = rechained(sealed, [*bodies_of(sealed)[:abandoned], victory])
    assert first_problem(forged).seq == abandoned + 1
