"""One running clock."""

from msgspec import Struct

from domain.match.rest import NO_REST, Rest
from domain.match.times import Millis


class Timer(Struct, frozen=True, omit_defaults=True, gc=False):
    since: Millis
    """Outages before this are settled."""
    deadline: Millis
    rest: Rest = NO_REST
    """With the quiet hours under which it began: a change of them moves no deadline."""

    @classmethod
    def of(cls, since: Millis, allowed: Millis, rest: Rest) -> "Timer":
        return cls(since, since + allowed if rest is NO_REST else rest.after(since, allowed), rest)

    def left_at(self, at: Millis) -> Millis:
        return self.rest.running(at, self.deadline)

    def carried(self, stopped_at: Millis, to: Millis) -> "Timer":
        """It goes on at `to` with the time that it had left."""
        return Timer.of(to, self.left_at(stopped_at), self.rest)
