"""What an audit finds."""

from typing import Final, Literal, Self, TypeAlias

from msgspec import Struct

from domain.kernel.cards import Seat
from domain.kernel.causes import Cause, because
from domain.kernel.events import Author
from domain.match.origin import Origin

Check: TypeAlias = Literal[
    "chain", "seed", "randomness", "rules", "room", "receipts", "signatures", "deal"
]
Verdict: TypeAlias = Literal["passed", "failed", "partial", "skipped"]
CaveatCode: TypeAlias = Literal["old_rules", "newer_rules", "abandoned", "missing_pack"]

CHECKS_OF_THE_LOG: Final[tuple[Check, ...]] = ("chain", "seed", "randomness", "rules", "room")
"""The others hold the log against what a client kept."""


class Problem(Struct, frozen=True):
    check: Check
    seq: int | None
    """The first event that fails the check; null if the fault is in no event."""
    message: str
    cause: Cause
    """What `message` was made from."""
    line: int | None = None
    """Where it is, if a file was checked."""

    @classmethod
    def of(cls, check: Check, seq: int | None, cause: Cause) -> Self:
        return cls(check, seq, str(cause), cause)

    @property
    def located(self) -> Cause:
        return _located(self.cause, self.line, self.seq)

    def __str__(self) -> str:
        return str(self.located)


class Caveat(Struct, frozen=True):
    """A stretch that the rules could not be re-run over. Every other check still covers it."""

    code: CaveatCode
    seq: int
    until: int
    message: str
    cause: Cause
    """What `message` was made from."""


class Decision(Struct, frozen=True):
    seq: int
    at: str
    seat: Seat
    by: Author
    kind: str
    """The kind of prompt."""
    do: str
    """What the chosen option does: a card, a skill or an action such as `pass`."""
    skill: str | None
    targets: tuple[Seat, ...]
    mode: str | None = None
    """Which of several such options, as the general picked. Its text is `mode.<do>.<mode>`."""
    about: str | None = None
    """The card or skill that the prompt was about."""
    characters: tuple[str, ...] = ()
    """Those that the option lines up, in order."""
    name: str = ""
    """Who had the seat then."""


class Substitution(Struct, frozen=True):
    seq: int
    seat: Seat
    name: str
    replaces: str


class Share(Struct, frozen=True):
    """One person's randomness."""

    seq: int
    seat: Seat | None
    """Null if the person left before the start. The share counts all the same."""
    name: str
    share: str


class Signature(Struct, frozen=True):
    """What became of a signed receipt."""

    receipt: str
    signed_by: str | None
    """The key, logged or given, that signed it for this match; null if neither did."""
    seq: int | None
    """Its event; null if the log lacks it."""


class Report(Struct, frozen=True, kw_only=True):
    ok: bool
    problems: list[Problem]
    """At most one for each check of the log itself; the earliest event first."""
    caveats: list[Caveat]
    checks: dict[Check, Verdict]
    """`signatures` and `deal` are there only if something was given for them to check."""
    game: str | None
    players: list[str]
    """Names in seat order, of those who had the seats last."""
    events: int
    commitment: str
    seed: str
    digest: str
    """The last value of the chain."""
    receipts: int
    """How many of the given receipts match the log."""
    vouched_until: int
    """The last event that a matching receipt covers; 0 without one."""
    shares: list[Share]
    """In the order logged. With none, the operator could have tried seeds until one suited."""
    missed_shares: list[Seat]
    """Seats whose client announced a share that the deal then went without."""
    unseen_shares: int | None
    """How many other shares were not yet fixed by `seen`; null without that and `share`."""
    key: str | None
    """The server's public key as logged with the match; null if the match was not signed."""
    signed_from: int | None
    """The event that logs the key."""
    signatures: list[Signature]
    """One for each signed receipt that was given."""
    substitutions: list[Substitution]
    dissolved: Literal["vote", "operator"] | None
    """Who called the match off, if the rules did not end it."""
    fork: Origin | None
    """Its inherited events follow the rules, but nothing here vouches for their shuffles."""
    decisions: list[Decision]
    """Without those that a fork has inherited."""

    @property
    def is_intact(self) -> bool:
        """Nothing in the log was shown to be wrong, though some of it may be unconfirmed."""
        return all(self.checks[check] != "failed" for check in CHECKS_OF_THE_LOG)


class Failed(Exception):
    """Ends one check at the first event that fails it."""

    def __init__(self, seq: int | None, cause: Cause) -> None:
        super().__init__(str(_located(cause, None, seq)))
        self.seq = seq
        self.cause = cause


def _located(cause: Cause, line: int | None, seq: int | None) -> Cause:
    if line is None:
        return cause if seq is None else because("at_event", seq=seq, cause=cause)
    if seq is None:
        return because("at_line", line=line, cause=cause)
    return because("at_line_and_event", line=line, seq=seq, cause=cause)
