"""A match in memory, stored in a list and moved by the same decisions as the service's."""

from random import Random

from domain.bots.kinds import DEFAULT_KIND
from domain.bots.random_bot import RandomBot
from domain.games import GAMES, game_named
from domain.kernel.prompts import timeout_answer
from domain.kernel.randomness import commitment, simulation_seed
from domain.match import actions, lobby, resting, substitutes, upkeep
from domain.match.draft import Draft
from domain.match.head import head_of
from domain.match.header import Clock, Header
from domain.match.hints import advise
from domain.match.log import encode_header
from domain.match.match import Match
from domain.match.showing import view_of
from domain.match.times import iso, moment
from domain.replay.record import Sealed
from services.players.zones import hours_in_utc

START = 1_900_000_000_000
ONE_OF_EACH_FAMILY = list({game.family: game.id for game in reversed(GAMES.values())}.values())
"""For tests that are slow, or that count on a table of any size."""


def seats_for(game, wanted):
    """The nearest number that the game is played with."""
    return min(max(wanted, game_named(game).min_seats), game_named(game).max_seats)


def finish(steps):
    """What a generator returns."""
    while True:
        try:
            next(steps)
        except StopIteration as end:
            return end.value


def hint(match, prompt, kind=DEFAULT_KIND):
    return finish(advise(match, prompt, kind))


class Table:
    """Its people are called p1, p2 and so on, which are their ids too."""

    def __init__(
        self,
        people=3,
        bots=0,
        *,
        seats=None,
        game="identity",
        seed=1,
        clock=(),
        options=None,
        kind="basic",
        preset=False,
        sends_randomness=False,
        pairs_with=None,
        id="ab",
        **header,
    ):
        self.seed = simulation_seed(seed)
        self.now = START
        self.outages = []
        self.entries = []
        self.header = encode_header(
            Header(
                id=id,
                setup=game_named(game).settle(seats or people + bots, options or {}, None),
                commitment=commitment(self.seed),
                created_at=iso(START),
                clock=Clock(*clock),
                **header,
            )
        )
        self.match = Match(self.header, self.seed)
        terms = {"preset": preset, "sends_randomness": sends_randomness}
        self.do(lobby.set_up, "p1", "p1", bots=bots, kind=kind, pairs_with=pairs_with, **terms)
        for number in range(2, people + 1):
            self.join(f"p{number}", **terms)

    @classmethod
    def fitted(cls, people, bots=0, *, game, **terms):
        """Bots are added or left out, and then people, until the game can be played."""
        seats = seats_for(game, people + bots)
        return cls(min(people, seats), max(0, seats - people), game=game, **terms)

    def do(self, decide, *arguments, **keywords):
        """Returns the events that this adds."""
        draft = Draft(self.match, self.now, self.outages)
        decide(draft, *arguments, **keywords)
        entries = draft.seal()
        assert not draft.faults, draft.faults
        if entries:
            self.entries += entries
            draft.commit(entries)
        return draft.events

    def join(self, player, preset=False, **terms):
        return self.do(
            lobby.join, player, player, lobby.invite_code(self.seed), preset=preset, **terms
        )

    def sealed(self):
        return Sealed(self.header, self.seed, self.entries, len(self.entries))

    def rebuilt(self):
        match = Match(self.header, self.seed)
        match.absorb(self.entries)
        return match

    @property
    def room(self):
        return self.match.room

    @property
    def head(self):
        return head_of(self.match.state, self.match.times[-1], self.outages)

    @property
    def prompts(self):
        """Those that wait for a person."""
        return self.match.state.prompts_for("ask")

    def player(self, seat):
        return self.room.at(seat).player

    def view(self, player=None):
        return view_of(self.match, player, self.outages)

    def feed(self, player=None):
        return self.match.feed(self.room.viewer(player)).page(0, 10**6)

    def answer(self, prompt, answer=None):
        """Passively, by default."""
        return self.do(actions.answer, self.player(prompt.seat), answer or timeout_answer(prompt))

    def run_bots(self):
        while self.match.state.prompts_for("bot"):
            self.do(upkeep.run_bots)

    def wait(self, milliseconds):
        self.now += milliseconds
        return self.do(upkeep.run_clocks, self.now)

    def time_out(self):
        return self.wait(max(0, self.head.due_at - self.now))

    def play_until(self, wanted, seed=0):
        """Answers at random, up to the first prompt for a person that `wanted` accepts."""
        rng = Random(seed)
        while True:
            self.run_bots()
            if self.match.is_over:
                return None
            for prompt in self.prompts:
                if wanted(prompt):
                    return prompt
            self.answer(self.prompts[0], RandomBot().decide(None, None, self.prompts[0], rng))

    def first_turn(self):
        return self.play_until(lambda prompt: prompt.kind == "play")

    def rest(self, player, quiet=None, zone="UTC", vacation_until=0):
        """`quiet` is two hours of the day."""
        minutes = quiet and tuple(60 * hour for hour in quiet)
        wishes = resting.Wishes(hours_in_utc(zone, minutes, moment(self.now)), vacation_until)
        return self.do(resting.follow, player, wishes)

    def invite_for(self, seat, by=None):
        by = by or self.player(seat)
        self.do(substitutes.offer, by, seat)
        return next(each.invite for each in self.view(by)["room"].offer if each.seat == seat)

    def substitute(self, seat, player, by=None):
        return self.do(lobby.join, player, player, self.invite_for(seat, by), preset=False)
