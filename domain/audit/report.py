"""What an audit finds."""

from typing import Literal, TypeAlias

from msgspec import Struct

from domain.kernel.cards import Seat
from domain.kernel.events import Author

Check: TypeAlias = Literal["chain", "seed", "randomness", "rules", "room", "receipts"]
Verdict: TypeAlias = Literal["passed", "failed", "partial", "skipped"]


class Problem(Struct, frozen=True):
    check: Check
    seq: int | None
    """The first event that fails the check; null if the fault is in no event."""
    message: str
    line: int | None = None
    """Where it is, if a file was checked."""

    def __str__(self) -> str:
        places = (("line", self.line), ("event", self.seq))
        where = ", ".join(f"{unit} {number}" for unit, number in places if number is not None)
        return f"{where}: {self.message}" if where else self.message


class Caveat(Struct, frozen=True):
    """A stretch that the rules could not be re-run over. Every other check still covers it."""

    code: Literal["old_rules", "newer_rules", "abandoned"]
    seq: int
    until: int
    message: str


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


class Report(Struct, frozen=True, kw_only=True):
    ok: bool
    problems: list[Problem]
    """At most one for each check, but for `receipts`; the earliest event first."""
    caveats: list[Caveat]
    checks: dict[Check, Verdict]
    game: str | None
    players: list[str]
    """Names in seat order."""
    events: int
    commitment: str
    seed: str
    digest: str
    """The last value of the chain."""
    receipts: int
    """How many of the given receipts match the log."""
    vouched_until: int
    """The last event that a matching receipt covers; 0 without one."""
    decisions: list[Decision]

    @property
    def is_intact(self) -> bool:
        """Nothing in the log was shown to be wrong, though some of it may be unconfirmed."""
        return all(state != "failed" for check, state in self.checks.items() if check != "receipts")


class Failed(Exception):
    """Ends one check at the first event that fails it."""

    def __init__(self, seq: int | None, message: str) -> None:
        super().__init__(message if seq is None else f"event {seq}: {message}")
        self.seq = seq
        self.message = message
