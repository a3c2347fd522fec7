"""People's randomness and signed receipts, against an operator who can recompute everything."""

import hashlib
import hmac
import json
from functools import cache

import jsonschema
import pytest
from nacl.signing import VerifyKey

from domain.audit.audit import audit, verify
from domain.audit.evidence import Kept
from domain.audit.report import Signature
from domain.games import GAMES
from domain.kernel.errors import BadInput
from domain.match import actions, lobby
from domain.match.clocks import RANDOMNESS_WAIT
from domain.match.signatures import Signer
from domain.replay.reader import read_replay
from domain.replay.record import MAX_SHARES, open_record
from domain.replay.schema import replay_schema
from domain.replay.why import explain
from domain.replay.writer import write_replay
from tests.support.records import bodies_of, bot_game, rechained, sealed_match, seqs_of
from tests.support.tables import Table

SERVER, OTHER = Signer(b"s" * 32), Signer(b"o" * 32)
A, B, C = "a" * 64, "b" * 64, "c" * 64


@cache
def played(first=B, second=A, *, game="identity", seed=1, signer=SERVER, ban=()):
    """The match, and what each person kept. A share of None never arrives."""
    options = {"banned": list(ban)} if ban else None
    table = Table.fitted(2, 1, game=game, seed=seed, options=options, sends_randomness=True)
    table.do(lobby.log_key, signer.key)
    kept = []
    for player, share in (("p1", first), ("p2", second)):
        room = table.view(player)["room"]
        kept.append(Kept(room.commitment, room.digest, share, signer.key))
        if share:
            table.do(lobby.add_randomness, player, share)
    table.wait(RANDOMNESS_WAIT)
    table.first_turn()
    for player in ("p1", "p2"):
        table.do(actions.concede, player)
    table.run_bots()
    return table.sealed(), kept


def signed(sealed, seq, signer=SERVER, match_id="ab"):
    receipt = sealed.entries[seq - 1].digest.hex()
    return f"{receipt}.{signer.sign(match_id, receipt)}"


def failed(report):
    return {check for check, state in report.checks.items() if state == "failed"}


@pytest.mark.parametrize("game", GAMES)
def test_an_honest_match_passes_and_names_its_protections(game):
    sealed, kept = played(game=game)
    answer = seqs_of(sealed, "answered")[0]
    reports = [audit(sealed, [signed(sealed, answer)], kept=each) for each in kept]
    for report in reports:
        assert set(report.checks.values()) == {"passed"}
        assert {"deal", "signatures"} < set(report.checks)
        assert [
            (report.players[each.seat - 1], each.name, each.share) for each in report.shares
        ] == [
            ("p1", "p1", B),
            ("p2", "p2", A),
        ]
        assert (report.key, [report.signed_from]) == (SERVER.key, seqs_of(sealed, "key_logged"))
        assert [(each.signed_by, each.seq) for each in report.signatures] == [(SERVER.key, answer)]
    assert [report.unseen_shares for report in reports] == [1, 0]
    assert explain(open_record(sealed), seqs_of(sealed, "randomized")[0], "en").traced


def test_a_copy_of_a_share_counts_as_unseen_since_it_can_move_the_seats():
    def duel(copied):
        table = Table(1, seats=2)
        table.join("p2", sends_randomness=True)
        kept = Kept(seen=table.view("p2")["room"].digest, share=A)
        for player in ("p1", "p2") if copied else ("p2",):
            table.do(lobby.add_randomness, player, A)
        for player in ("p1", "p2"):
            table.do(actions.concede, player)
        table.run_bots()
        return audit(table.sealed(), kept=kept)

    fair, picked = duel(copied=False), duel(copied=True)
    assert fair.players == picked.players[::-1]
    assert (fair.unseen_shares, picked.unseen_shares) == (0, 1)


def test_a_match_without_them_passes_as_version_1_and_says_so():
    sealed = sealed_match(bot_game("soul_sync"))
    report = audit(sealed)
    assert (report.ok, report.shares, report.key, report.unseen_shares) == (True, [], None, None)
    assert list(report.checks) == ["chain", "seed", "randomness", "rules", "room", "receipts"]
    assert read_replay(write_replay(sealed)).first_line.version == 1


def test_an_outsider_can_follow_the_docs():
    sealed, _ = played()
    header, *events = map(json.loads, write_replay(sealed).splitlines())
    shares = {e["member"]: e["share"] for e in events if e["type"] == "randomness_added"}
    text = "deal:" + ",".join(sorted(set(shares.values())))
    deal = hmac.digest(bytes.fromhex(header["seed"]), text.encode(), hashlib.sha256)

    def order(counter, size):
        return sorted(
            range(size), key=lambda i: hmac.digest(deal, b"shuffle:%d:%d" % (counter, i), "sha256")
        )

    shuffles = [event for event in events if event["type"] == "randomized"]
    assert shuffles and all(e["order"] == order(e["counter"], len(e["order"])) for e in shuffles)
    listed = [*sorted(shares, key=shares.get), 2]
    (started,) = (event for event in events if event["type"] == "started")
    assert started["seating"] == [listed[index] for index in order(-1, 3)]

    (key,) = (event["key"] for event in events if event["type"] == "key_logged")
    receipt, signature = signed(sealed, 9).split(".")
    text = f"shiguan-receipt-v1:{header['match']['id']}:{receipt}"
    VerifyKey(bytes.fromhex(key)).verify(text.encode(), bytes.fromhex(signature))


def test_the_file_has_version_2_and_cannot_claim_less():
    file = write_replay(played(second=None, game="soul_sync")[0])
    replay = read_replay(file)
    assert (replay.first_line.version, verify(replay).ok) == (2, True)
    validator = jsonschema.Draft202012Validator(replay_schema())
    for line in file.splitlines()[:9]:
        validator.validate(json.loads(line))
    older = read_replay(file.replace(b'"version":2', b'"version":1', 1))
    assert "version was altered" in verify(older).problems[0].message


@pytest.mark.parametrize("change", [{"share": C}, {"type": "randomness_missed"}])
def test_a_share_swapped_or_dropped_after_the_deal_is_caught_by_anyone(change):
    sealed, _ = played()
    bodies = bodies_of(sealed)
    bodies[seqs_of(sealed, "randomness_added")[1] - 1] |= change
    assert {"randomness", "rules"} <= failed(audit(rechained(sealed, bodies)))


@pytest.mark.parametrize("instead", [C, None])
def test_a_deal_made_without_a_share_is_caught_by_its_owner(instead):
    (_, (_, kept)), (forged, _) = played(), played(second=instead)
    unaware = audit(forged)
    missed = [unaware.players[seat - 1] for seat in unaware.missed_shares]
    assert (unaware.ok, missed) == (True, [] if instead else ["p2"])
    report = audit(forged, kept=kept)
    assert (failed(report), report.is_intact, report.unseen_shares) == ({"deal"}, True, None)
    assert "your share" in report.problems[0].message


@pytest.mark.parametrize(
    ("forgery", "cause"),
    [({"seed": 2}, "commitment"), ({"first": C}, "table"), ({"ban": ("caocao",)}, "table")],
    ids=["seed", "an earlier share", "options"],
)
def test_what_was_chosen_after_the_last_share_is_caught_by_its_owner(forgery, cause):
    (_, (_, kept)), (forged, _) = played(), played(**forgery)
    assert audit(forged).ok
    (problem,) = audit(forged, kept=kept).problems
    assert problem.check == "deal" and cause in problem.message


def moved(bodies, kind, before):
    event = next(body for body in bodies if body["type"] == kind)
    index = next(index for index, body in enumerate(bodies) if body["type"] == before)
    bodies.insert(index, event)


@pytest.mark.parametrize(
    ("forge", "cause"),
    [
        (lambda b: b.remove({"type": "randomness_missed", "member": 3}), "does not say so"),
        (lambda b: moved(b, "randomness_added", "started"), "only once"),
        (lambda b: moved(b, "randomness_added", "checkpoint"), "after the start"),
        (lambda b: moved(b, "randomness_missed", "started"), "not waiting"),
        (lambda b: moved(b, "key_logged", "started"), "only one key"),
        (lambda b: b[4].update(member=2), "from a person"),
        (lambda b: b[4].update(member=9), "from a person"),
        (lambda b: b[4].pop("share"), "from a person"),
        (lambda b: b[4].update(share=f"{A},{B}"), "cannot read"),
        (lambda b: b[3].update(key="no key"), "cannot read"),
    ],
)
def test_a_log_that_no_table_could_have_made_is_caught(forge, cause):
    sealed, kept = played(second=None)
    bodies = json.loads(json.dumps(bodies_of(sealed)))
    forge(bodies)
    report = audit(rechained(sealed, bodies), [signed(sealed, 5)], kept=kept[0])
    assert not report.is_intact
    assert any(cause in problem.message for problem in report.problems)


def test_a_flood_of_shares_is_not_read_to_its_end():
    sealed, _ = played()
    bodies = bodies_of(sealed)
    report = audit(rechained(sealed, bodies[:4] + [bodies[4]] * (MAX_SHARES + 5)))
    assert (report.is_intact, len(report.shares)) == (False, MAX_SHARES)


def test_a_third_party_tells_a_rewritten_log_from_a_made_up_receipt():
    (honest, _), (forged, _) = played(), played(second=C)
    seq = seqs_of(honest, "answered")[0]
    receipt = honest.entries[seq - 1].digest.hex()

    report = audit(forged, [signed(honest, seq)])
    assert (report.signatures, failed(report)) == (
        [Signature(receipt, SERVER.key, None)],
        {"receipts"},
    )
    assert f"key {SERVER.key} signed" in report.problems[0].message

    for made_up in (
        signed(honest, seq, OTHER),
        signed(honest, seq, match_id="another"),
        f"{receipt}.{signed(honest, seq + 1).split('.')[1]}",
        f"{receipt}.{'0' * 128}",
    ):
        assert audit(forged, [made_up]).signatures == [Signature(receipt, None, None)]
        report = audit(honest, [made_up])
        assert (report.signatures, failed(report)) == (
            [Signature(receipt, None, seq)],
            {"signatures"},
        )


def test_a_swapped_key_hides_nothing_from_someone_who_has_the_published_one():
    (honest, _), (forged, _) = played(), played(signer=OTHER)
    report = audit(forged, [signed(honest, 9)], kept=Kept(key=SERVER.key))
    assert (report.key, report.signatures[0].signed_by) == (OTHER.key, SERVER.key)
    assert failed(report) == {"receipts", "signatures"}


def test_evidence_is_read_as_people_paste_it():
    sealed, (kept, _) = played()
    report = audit(sealed, [f' "{signed(sealed, 9).upper()}"\n'], kept=Kept(share=f" {B.upper()}"))
    assert (report.ok, report.vouched_until, report.checks["deal"]) == (True, 9, "passed")
    with pytest.raises(BadInput, match="a signature is 128"):
        audit(sealed, [signed(sealed, 9)[:-1]])
    with pytest.raises(BadInput, match="a key is 64"):
        audit(sealed, kept=Kept(key=kept.key[:-1]))
