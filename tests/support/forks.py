"""A fork in memory, made as the service makes one."""

from domain.kernel.randomness import commitment, simulation_seed
from domain.match import lobby
from domain.match.header import Clock, Header, Terms
from domain.match.log import chained, encode_header
from domain.match.match import Match
from domain.match.times import iso
from domain.replay.inheritance import inheritance
from tests.support.tables import START, Table


class ForkedTable(Table):
    """`parent` is a record. The fork's maker is p1."""

    def __init__(self, parent, at, seat=1, *, shuffled=False, seed=99, clock=(), **seating):
        setup, fork, bodies = inheritance(parent, parent.header.id, at, shuffled=shuffled)
        self.seed, self.now, self.outages = simulation_seed(seed), START, []
        self.header = encode_header(
            Header(
                id="f0",
                setup=setup,
                commitment=commitment(self.seed),
                created_at=iso(START),
                clock=Clock(*clock),
                terms=Terms(unrated=True),
                fork=fork,
            )
        )
        self.match = Match(self.header, self.seed)
        self.entries = list(chained(self.seed, 0, self.match.digest, START, bodies))
        self.match.absorb(self.entries)
        self.do(lobby.set_up_fork, "p1", "p1", seat=seat, **{"kind": "basic", **seating})

    def play_out(self):
        self.play_until(lambda _: False)
        return self
