"""The whole audit, of a stored match or of a replay file."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Final

import msgspec
from msgspec.structs import replace

from domain.audit import evidence
from domain.audit.chain import check_chain, check_randomness, check_seed, recomputed
from domain.audit.evidence import NOTHING_KEPT, Kept
from domain.audit.protections import protections_of
from domain.audit.report import CHECKS_OF_THE_LOG, Caveat, Check, Failed, Problem, Report, Verdict
from domain.audit.room import check_room, decisions, substitutions
from domain.audit.rules import Rerun
from domain.kernel.causes import Cause, because
from domain.match.origin import origin_of
from domain.replay.reader import Replay
from domain.replay.record import Record, Sealed, decode
from domain.replay.writer import first_line

_DOUBTS: Final[dict[str, Callable[[Cause], Cause]]] = {
    "newer_rules": lambda cause: because("upgrade_to_check", cause=cause),
    "abandoned": lambda cause: because("failure_not_repeated", cause=cause),
}


class _Findings:
    def __init__(self) -> None:
        self.problems: list[Problem] = []
        self.caveats: list[Caveat] = []
        self.checks: dict[Check, Verdict] = dict.fromkeys(
            (*CHECKS_OF_THE_LOG, "receipts"), "skipped"
        )

    def run(self, check: Check, test: Callable[[], None]) -> Failed | None:
        try:
            test()
        except Failed as failed:
            self.fail(check, failed)
            return failed
        self.checks[check] = "passed"
        return None

    def fail(self, check: Check, failed: Failed) -> None:
        self.checks[check] = "failed"
        self.problems.append(Problem.of(check, failed.seq, failed.cause))

    def note(self, check: Check, problems: Iterable[Problem]) -> None:
        found = list(problems)
        self.checks[check] = "failed" if found else "passed"
        self.problems += found


def audit(
    sealed: Sealed,
    receipts: Iterable[str] = (),
    match_id: str | None = None,
    kept: Kept = NOTHING_KEPT,
) -> Report:
    """Takes any damage. `match_id` is what the match is stored under, which its header repeats."""
    given, kept = evidence.read_receipts(receipts), evidence.clean_kept(kept)
    found = _Findings()
    digests = list(recomputed(sealed))
    found.run("chain", lambda: check_chain(sealed, digests))

    record, players = None, []
    try:
        record, unreadable = decode(sealed)
    except Failed as failed:
        found.fail("rules", failed)
    else:
        _check_play(found, record, unreadable)
        if match_id not in (None, record.header.id) and found.checks["chain"] == "passed":
            found.fail("chain", Failed(None, because("another_match")))
        # The checks are done, and the rest is for show.
        record = record.without_names_of(sealed.deleted)
        with suppress(Failed):
            players = [seat.name for seat in record.seats]

    commitment = "" if record is None else record.header.commitment
    had = protections_of(record)
    seqs = (
        {digest.hex(): seq for seq, digest in enumerate(digests, 1)} if given or kept.seen else {}
    )
    vouched = {seqs[each.digest] for each in given if each.digest in seqs}
    signed_for = match_id or ("" if record is None else record.header.id)
    keys = [key for key in dict.fromkeys((had.key, kept.key)) if key is not None]
    signatures = evidence.signatures_of(given, signed_for, keys, seqs)
    if given:
        found.note("receipts", evidence.receipt_problems(given, signatures, seqs))
    if signatures or kept.key:
        found.note("signatures", evidence.signature_problems(signatures, kept.key, had.key))
    if kept.commitment or kept.seen or kept.share:
        found.note("deal", evidence.deal_problems(kept, commitment, had.shares, seqs))

    problems = sorted(found.problems, key=_earliest_first) or _unconfirmed(found.caveats)[:1]
    return Report(
        ok=not problems,
        problems=problems,
        caveats=found.caveats,
        checks=found.checks,
        game=None if record is None else record.game.id,
        players=players,
        events=len(sealed.entries),
        commitment=commitment,
        seed=sealed.seed.hex(),
        digest=sealed.entries[-1].digest.hex() if sealed.entries else "",
        receipts=len(vouched),
        vouched_until=max(vouched, default=0),
        shares=had.shares,
        missed_shares=had.missed_shares,
        unseen_shares=evidence.unseen_shares(kept, had.shares, seqs),
        key=had.key,
        signed_from=had.signed_from,
        signatures=signatures,
        substitutions=[] if record is None else substitutions(record),
        dissolved=None if record is None else record.dissolved,
        fork=None if record is None else origin_of(record.header, record.events),
        decisions=[] if record is None else decisions(record, len(digests)),
    )


def _check_play(found: _Findings, record: Record, unreadable: Failed | None) -> None:
    found.run("seed", lambda: check_seed(record))
    found.run("room", lambda: check_room(record))
    rerun = Rerun(record)

    def check_rules() -> None:
        try:
            rerun.check()
        except Failed as failed:
            if unreadable is None or failed.seq != unreadable.seq:
                raise
        if unreadable is not None:
            raise unreadable

    failed = found.run("rules", check_rules)
    found.caveats = rerun.caveats
    if failed is None and rerun.caveats:
        found.checks["rules"] = "partial"
    # Past a failure of the rules a forged log could ask for any number of shuffles, of any size.
    until = len(record.events) if failed is None or failed.seq is None else failed.seq
    if found.run("randomness", lambda: check_randomness(record, until)) is None and failed:
        found.checks["randomness"] = "partial"


def _unconfirmed(caveats: list[Caveat]) -> list[Problem]:
    """Any forger can claim these, so the match does not hold. Retired rules are a known fact,
    and the header, which every player could read, says that an operator's pack was in play."""
    return [
        Problem.of("rules", caveat.seq, _DOUBTS[caveat.code](caveat.cause))
        for caveat in caveats
        if caveat.code in _DOUBTS
    ]


def _earliest_first(problem: Problem) -> tuple[bool, int]:
    return problem.check not in CHECKS_OF_THE_LOG, problem.seq or 0


def verify(replay: Replay, receipts: Iterable[str] = (), kept: Kept = NOTHING_KEPT) -> Report:
    """The audit of a file, with each problem's line. The first line must agree with the log."""
    report = audit(replay.sealed, receipts, kept=kept)
    if not replay.is_whole:
        report = _as_far_as_read(report)
    problems, checks = report.problems, report.checks
    if report.is_intact and (field := _altered_field(replay)):
        cause = because("header_altered", field=field)
        problems, checks = (
            [Problem.of("chain", None, cause), *problems],
            checks | {"chain": "failed"},
        )

    def located(problem: Problem) -> Problem:
        if problem.check not in CHECKS_OF_THE_LOG:
            return problem
        index = problem.seq or 0
        line = replay.lines[index] if index < len(replay.lines) else replay.lines[-1] + 1
        return replace(problem, line=line)

    return replace(report, ok=not problems, problems=list(map(located, problems)), checks=checks)


def _as_far_as_read(report: Report) -> Report:
    """The reader stopped after a line that fails. What it left unread is not missing."""
    problems = [
        problem
        for problem in report.problems
        if problem.check in CHECKS_OF_THE_LOG and (problem.seq or 0) <= report.events
    ]
    failed = {problem.check for problem in problems}
    checks: dict[Check, Verdict] = {
        check: verdict if check in failed or verdict == "skipped" else "partial"
        for check, verdict in report.checks.items()
    }
    return replace(report, problems=problems, checks=checks)


def _altered_field(replay: Replay) -> str | None:
    claimed, true = replay.first_line, first_line(replay.sealed)
    hex_fields = {name: getattr(claimed, name).lower() for name in ("seed", "commitment", "digest")}
    claimed = replace(claimed, **hex_fields)

    def as_json(value: object) -> bytes:
        # Unlike `==`, this tells true from 1.
        return msgspec.json.encode(value, order="sorted")

    fields = true.__struct_fields__
    return next(
        (f for f in fields if as_json(getattr(claimed, f)) != as_json(getattr(true, f))), None
    )
