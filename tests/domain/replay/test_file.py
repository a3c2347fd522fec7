import codecs
import gzip
import hashlib
import hmac
import json
from random import Random

import pytest
import rfc8785

from domain.audit.audit import verify
from domain.games import GAMES
from domain.kernel.errors import BadInput
from domain.replay.reader import read_replay
from domain.replay.record import open_record
from domain.replay.simulated import replay_of
from domain.replay.transcript import transcript
from domain.replay.writer import write_replay
from infra.players import Player
from tests.support.records import bodies_of, bot_game, rechained, sealed_match
from tests.support.tables import ONE_OF_EACH_FAMILY

PEOPLE = [Player("a", 'A "[[\u2028😀', True), Player("b", "阿青", True)]


@pytest.fixture(scope="module")
def file():
    return write_replay(sealed_match(bot_game(seats=2), PEOPLE))


def edited(file, number, **fields):
    lines = file.splitlines()
    lines[number - 1] = json.dumps(json.loads(lines[number - 1]) | fields).encode()
    return b"\n".join(lines)


def reordered(file):
    def backwards(pairs):
        return dict(reversed(pairs))

    lines = (json.loads(line, object_pairs_hook=backwards) for line in file.splitlines())
    return "\n".join(map(json.dumps, lines)).encode()


def test_a_verifier_written_from_the_docs_gets_the_same_chain(file):
    header, *events = map(json.loads, file.splitlines())
    seed = bytes.fromhex(header["seed"])
    assert hashlib.sha256(seed).hexdigest() == header["commitment"]
    digest = hmac.digest(seed, rfc8785.dumps(header["match"]), "sha256")
    for event in events:
        seq, at, claimed = event.pop("seq"), event.pop("at"), event.pop("digest")
        link = rfc8785.dumps({"at": at, "event": event, "seq": seq})
        digest = hmac.digest(seed, digest + link, "sha256")
        assert digest.hex() == claimed
    assert (header["digest"], header["events"]) == (digest.hex(), len(events))
    assert header["players"][1] == {"seat": 2, "name": "阿青", "bot": None}


@pytest.mark.parametrize(
    "save",
    [
        pytest.param(lambda file: file, id="clean"),
        pytest.param(lambda file: codecs.BOM_UTF8 + file, id="bom"),
        pytest.param(lambda file: file.replace(b"\n", b"\r\n"), id="crlf"),
        pytest.param(lambda file: file.replace(b"\n", b"\r"), id="cr"),
        pytest.param(lambda file: b"\n" + file.replace(b"\n", b" \n\t\n"), id="blank lines"),
        pytest.param(bytes.rstrip, id="no final newline"),
        pytest.param(reordered, id="reordered keys and escapes"),
        pytest.param(gzip.compress, id="gzip"),
        pytest.param(lambda file: gzip.compress(codecs.BOM_UTF8 + file), id="bom in gzip"),
        pytest.param(lambda file: file.decode().encode("utf-16"), id="utf-16"),
        pytest.param(lambda file: file.decode().encode("utf-32"), id="utf-32"),
        pytest.param(lambda file: file.decode().encode("gb18030"), id="gbk"),
        pytest.param(lambda file: gzip.compress(file.decode().encode("gb18030")), id="gbk in gzip"),
    ],
)
def test_however_it_was_saved_it_verifies_and_is_written_back_clean(file, save):
    replay = read_replay(save(file))
    assert verify(replay).ok
    assert write_replay(replay.sealed) == file


@pytest.mark.parametrize(
    ("tamper", "line", "cause"),
    [
        (lambda lines: [*lines[:30], *lines[31:]], 31, "missing or out of order"),
        (lambda lines: [*lines[:30], lines[31], lines[30], *lines[32:]], 31, "out of order"),
        (lambda lines: [*lines[:31], *lines[30:]], 32, "out of order"),
        (lambda lines: lines[:30], 31, "cut off"),
        (lambda lines: lines[:1], 2, "cut off"),
        (lambda lines: [lines[0], b"", *lines[1:30], *lines[31:]], 32, "out of order"),
    ],
)
def test_dropped_swapped_and_added_lines_are_named(file, tamper, line, cause):
    problem = verify(read_replay(b"\n".join(tamper(file.splitlines())))).problems[0]
    assert (problem.check, problem.line) == ("chain", line)
    assert cause in problem.message


@pytest.mark.parametrize(
    "fields", [{"at": "2030-01-01T00:00:00.001Z"}, {"type": "x"}, {"x": 1}, {"digest": "0" * 64}]
)
def test_any_change_to_an_event_is_named(file, fields):
    problem = verify(read_replay(edited(file, 31, **fields))).problems[0]
    assert str(problem) == "line 31, event 30: the digest does not match: the event was altered"


@pytest.mark.parametrize(
    "fields",
    [
        {"game": "go"},
        {"options": {}},
        {"players": [{"seat": 1, "name": "Mallory"}, {"seat": 2, "name": "阿青"}]},
        {"commitment": "0" * 64},
        {"digest": "0" * 64},
        {"seed": "0" * 64},
    ],
)
def test_any_change_to_the_header_is_named(file, fields):
    problem = verify(read_replay(edited(file, 1, **fields))).problems[0]
    assert problem.line == 1
    assert next(iter(fields)) in problem.message


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda file: b"", "line 1: the file is empty"),
        (lambda file: b"name,score\n1,2\n", "line 1: not a Shiguan replay"),
        (lambda file: file.split(b"\n", 1)[1], "line 1: not a Shiguan replay"),
        (lambda file: edited(file, 1, version=9, new=1), "line 1: .*version 9, newer.*upgrade"),
        (lambda file: edited(file, 1, version="1"), "line 1: .*version"),
        (lambda file: edited(file, 1, seed="zz"), "line 1: seed must be 64"),
        (lambda file: edited(file, 1, winner=1), "line 1: .*unknown field `winner`"),
        (lambda file: b"\n".join(file.splitlines()[:9])[:-20], "line 9: the file is cut off"),
        (lambda file: file.splitlines()[0] + b'\n{"a":[{}],"b":"}', "line 2: the file is cut off"),
        (lambda file: file.splitlines()[0] + b'\n{"a":"{",}', "line 2: expected one JSON object"),
        (lambda file: gzip.compress(file)[:-200], r"line \d+: the gzip file is cut off"),
        (lambda file: file.replace("阿".encode(), "阿".encode("gbk")), "line 1: not valid UTF-8"),
        (lambda file: file.replace(b'"seq":4,', b'"seq":4,"\xfcr":1,'), "line 5: not valid UTF-8"),
        (lambda file: file.decode().encode("utf-16")[:-1], "damaged or cut-off UTF-16"),
        (lambda file: edited(file, 5, amount=1.5), "line 5: 1.5 is not a whole number"),
        (lambda file: edited(file, 5, seq="4"), "line 5: .*seq"),
        (lambda file: edited(file, 5, at="0001-01-01T00:00:00+08:00"), "line 5: at must be"),
        (lambda file: file + b"[1]", r"line \d+: expected a JSON object"),
        (lambda file: b"[" * 500_000, "line 1: nested deeper than the limit of 32"),
        (lambda file: b"1" * (2**20 + 1), "line 1: longer than the limit"),
        (lambda file: b"\n" * 200_001, "limit of 200,000 lines"),
        (lambda file: gzip.compress(bytes(2**20)) * 1000, "line 1: longer than the limit"),
    ],
)
def test_an_unreadable_file_gets_its_line_and_cause(file, damage, message):
    with pytest.raises(BadInput, match=message):
        read_replay(damage(file))


def test_brackets_in_text_are_not_nesting():
    sealed = sealed_match(bot_game(seats=2), [Player("a", '\\"' + "[" * 40, True)])
    assert verify(read_replay(write_replay(sealed))).ok


def test_a_field_from_a_later_release_is_carried_along():
    sealed = sealed_match(bot_game(seats=2))
    bodies = bodies_of(sealed)
    bodies[0]["avatar"] = {"z": 1, "a": [None]}
    file = write_replay(rechained(sealed, bodies))
    assert verify(read_replay(file)).ok
    assert write_replay(read_replay(file).sealed) == file


@pytest.mark.parametrize(("game_id", "seats"), [(g.id, g.min_seats) for g in GAMES.values()])
def test_a_simulated_game_has_a_replay_that_verifies(game_id, seats):
    setup, seed, events = bot_game(game_id, seats)
    report = verify(read_replay(replay_of(GAMES[game_id], setup, seed, events, ["random"] * 9)))
    assert report.problems == []
    assert report.players == [f"random {seat}" for seat in range(1, setup.seats + 1)]


def test_fuzzed_bytes_are_refused_or_mean_the_same(file):
    rng, short = Random(9), b"\n".join(file.splitlines()[:40])
    pieces = [b"", b"\0", b"\xff", b'"', b"\\ud800", b"{", b"]", b"\n", b"1e999", b"-", b"9" * 5000]
    refused = 0
    for attempt in range(400):
        data = gzip.compress(short) if attempt % 10 == 0 else short
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(data))
            piece = rng.choice([*pieces, rng.randbytes(2), data[rng.randrange(len(data)) :][:30]])
            data = data[:at] + piece + data[at + rng.choice((0, 1, 1, 8)) :]
        try:
            replay = read_replay(data)
        except BadInput:
            refused += 1
        else:
            assert not verify(replay).ok
    assert 100 < refused < 400


def leaves(value):
    for key, item in enumerate(value) if isinstance(value, list) else value.items():
        yield value, key
        if isinstance(item, list | dict):
            yield from leaves(item)


@pytest.mark.parametrize("game_id", GAMES)
def test_fuzzed_values_under_a_sound_chain_fail_cleanly_or_can_be_shown(game_id):
    sealed, rng = sealed_match(bot_game(game_id, 2), PEOPLE), Random(3)
    values = [None, True, -1, 0, 99, 2**53 - 1, "", "\0", "abandoned", [], [0], [[]], {}]
    failed, rounds = 0, 60 if game_id in ONE_OF_EACH_FAMILY else 15
    for _ in range(rounds):
        header, bodies = json.loads(sealed.header), bodies_of(sealed)
        holder, key = rng.choice(list(leaves(rng.choice([header, *bodies[:30]]))))
        holder[key] = rng.choice(values)
        forged = rechained(sealed, bodies, header=rfc8785.dumps(header))
        replay = read_replay(write_replay(forged))
        if verify(replay).ok:
            assert transcript(open_record(replay.sealed), "en")
        else:
            failed += 1
    assert failed > rounds * 2 / 3
