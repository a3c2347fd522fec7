"""Where a fork came from, as it is shown."""

from collections.abc import Sequence

from msgspec import Struct

from domain.kernel.events import Event, Forked
from domain.match.header import Header


class Origin(Struct, frozen=True):
    parent: str
    """The id of the match that was forked, on the server where that was done."""
    digest: str
    """The parent's last."""
    at: int
    """The parent's event from which play was to go on."""
    shuffled: bool
    inherited: int
    """The fork's events up to this `seq` are copies of the parent's."""
    begins: int | None
    """The `seq` of the fork's own `forked`. Null until the match is over."""


def origin_of(header: Header, log: Sequence[Event] = ()) -> Origin | None:
    """None for a match that is no fork."""
    if (fork := header.fork) is None:
        return None
    own = (index + 1 for index in range(fork.events, len(log)) if type(log[index]) is Forked)
    return Origin(fork.parent, fork.digest, fork.at, fork.shuffled, fork.events, next(own, None))
