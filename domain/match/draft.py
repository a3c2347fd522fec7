"""Events that are decided but not yet stored. Dropping a draft leaves its match as it was."""

from typing import Final

from msgspec.structs import replace

from domain.bots.seated import SeatedBot
from domain.kernel.cards import Seat
from domain.kernel.errors import PromptClosed
from domain.kernel.events import Author, Event, Finished
from domain.kernel.flow import evolve_flow
from domain.kernel.packs import MissingPack
from domain.kernel.prompts import Answer, check_answer
from domain.match import clocks
from domain.match.clocks import Outages
from domain.match.events import (
    ClockChanged,
    Dissolved,
    Dissolver,
    GraceEnded,
    OrdersSet,
    PackMissed,
    PackReturned,
    Paused,
    ProposalLapsed,
    SeemedAway,
    TakenOver,
    Timed,
    TimeGivenBack,
    TimeSetBack,
    Voted,
)
from domain.match.header import Clock
from domain.match.lapsing import lapses
from domain.match.log import Entry, seal
from domain.match.match import Match
from domain.match.result import judged
from domain.match.room import Room
from domain.match.room_reducer import evolve_room
from domain.match.runner import Progress, Runner
from domain.match.state import State
from domain.match.times import Millis

MISSES_BEFORE_TAKEOVER: Final = 2


class Draft:
    def __init__(self, match: Match, now: Millis, outages: Outages = ()) -> None:
        self.match = match
        self.last_at = match.times[-1] if match.times else now
        # Processes read the clock a little differently, which must not show in a log.
        self.now = max(now, self.last_at)
        self.outages = outages
        self.before = self.state = match.state
        self.seq = match.seq
        self.events: list[Event] = []
        self.faults: list[Exception] = []
        """Failures of the rules or of a bot, which the match has survived."""
        self._digest = match.digest
        self._drafted: list[Event] = []
        """`events` without the room's. The runner knows this draft by it."""
        self._dropped_plans: set[Seat] = set()
        """Those that `state` lacks already, and the log has yet to hear of."""
        if clocks.is_ahead(self.last_at, now) and not match.is_over:
            self.now = self.last_at = now
            self.emit(TimeSetBack())
        # The log comes to agree with this process before anything else is decided.
        if match.lacking is None:
            if self.room.missing_pack is not None:
                self.emit(PackReturned())
        elif self.room.missing_pack is None and not match.is_over:
            self.emit(PackMissed(match.lacking.id))

    @property
    def room(self) -> Room:
        return self.state.room

    def emit(self, event: Event) -> None:
        """Log one of the room's events."""
        self.events.append(event)
        game, room, table, flow = self.state
        self.state = State(game, evolve_room(room, event, self.now), table, flow)

    def played(self) -> list[Event]:
        """The events of the rules so far."""
        return [*self.match.played, *self._drafted]

    def run_rules(self) -> None:
        """Begins or resumes the script."""
        self._add(self._runner.resume(self.room, self._drafted))

    def take_up_inheritance(self, *, shuffled: bool) -> None:
        """Begins a fork's own play, at the prompts that it has inherited."""
        self._add(self._runner.fork(self.room, self._drafted, shuffled=shuffled))

    def bot(self, seat: Seat, kind: str | None = None) -> SeatedBot:
        """It has observed this draft too."""
        return self._runner.bot(self.room, seat, self._drafted, kind)

    def check(self, seat: Seat, answer: Answer) -> None:
        if self.match.lacking is not None and not self.match.is_over:
            raise MissingPack(self.match.lacking)
        prompt = self.state.flow.prompt_of(seat)
        if prompt is None or prompt.id != answer.prompt:
            # The same for a prompt that is closed, unknown or another seat's.
            raise PromptClosed("that prompt is not open for you")
        check_answer(prompt, answer)

    def answer(self, seat: Seat, answer: Answer, by: Author) -> None:
        """If resuming has to abandon the resolution, that is logged in the answer's place."""
        self.check(seat, answer)
        asked = self.state.flow.prompt_of(seat)
        self.run_rules()
        if self.state.flow.prompt_of(seat) != asked:
            return
        asked_at = self.state
        self._add(self._runner.answer(self.room, self._drafted, seat, answer, by))
        if self.room.status == "playing":
            self._note_absence(seat, in_public=asked is not None and not asked.secret)
            for lapse in lapses(asked_at, self.state, seat if by != "order" else None):
                self._lapse(lapse)

    def follow_orders(self) -> None:
        """Orders may feed each other, but the rules bound every chain of responses."""
        while self.room.missing_pack is None:
            for prompt in self.state.flow.prompts:
                if isinstance(answer := self.state.handling(prompt), Answer):
                    self.answer(prompt.seat, answer, "order")
                    break
            else:
                return

    def dissolve(self, by: Dissolver) -> None:
        """No rule runs, so it also ends a match whose rules cannot."""
        self.emit(Dissolved(by))
        end = Finished((), "aborted")
        self._add(Progress([end], self.state.table, evolve_flow(self.state.flow, end), []))

    def playback(self) -> Millis:
        """How long a client needs to show what has happened so far."""
        until = self.match.played_back_at()
        for event in self.events:
            until = clocks.played_back(self.state.game, until, event, self.now)
        return max(0, until - self.now)

    def give_time_back(self) -> None:
        for seat, member in enumerate(self.room.members, 1):
            if member.timer is not None:
                timer = clocks.extended(member.timer, self.outages)
                if owed := timer.deadline - member.timer.deadline:
                    self.emit(TimeGivenBack(seat, owed, timer.since))

    def seal(self) -> list[Entry]:
        """Draws the consequences of what was decided, and returns all that is to be stored."""
        if not self.events:
            return []
        self.follow_orders()
        self._log_dropped_plans()
        if self.room.grace is not None and not self.state.is_deserted():
            self.emit(GraceEnded())
        self._settle_proposal()
        self._start_timers()
        return seal(self.match.seed, self.seq, self._digest, self.now, self.events)

    def commit(self, entries: list[Entry]) -> None:
        """Call once `entries` are stored."""
        self.match.commit(entries, self.events, self._drafted, self.state)

    @property
    def _runner(self) -> Runner:
        assert self.seq == self.match.seq, "the match has moved on since this draft began"
        return self.match.runner

    def _add(self, progress: Progress) -> None:
        events, table, flow, faults = progress
        if not events:
            return
        game, room, now = self.state.game, self.room, self.now
        if flow.end is not None:
            self._log_dropped_plans()
            log = [*self.match.events, *self.events, *events]
            events[-1] = end = judged(game, self.match.header.setup, log, flow.end)
            flow = replace(flow, end=end)
        for event in events:
            room = evolve_room(room, event, now)
        self.events += events
        self._drafted += events
        self.state = State(game, room, table, flow)
        self.faults += faults

    def _note_absence(self, seat: Seat, *, in_public: bool) -> None:
        member = self.room.at(seat)
        if not member.is_playing_person:
            return
        if member.missed >= MISSES_BEFORE_TAKEOVER and not member.away:
            self.emit(TakenOver(seat))
        if member.autopilot and in_public and not member.seems_on_autopilot:
            self.emit(SeemedAway(seat, away=True, chosen=True))
        elif member.missed_in_public >= MISSES_BEFORE_TAKEOVER and not member.seems_away:
            self.emit(SeemedAway(seat, away=True))

    def _lapse(self, event: OrdersSet) -> None:
        if event.orders.rules != self.room.at(event.seat).orders.rules:
            self.emit(event)
        else:
            # Logged here, its place in the seat's feed would show where another was asked.
            self.state = self.state._replace(room=evolve_room(self.room, event, self.now))
            self._dropped_plans.add(event.seat)

    def _log_dropped_plans(self) -> None:
        for seat in sorted(self._dropped_plans):
            self.emit(OrdersSet(seat, self.room.at(seat).orders))
        self._dropped_plans.clear()

    def _settle_proposal(self) -> None:
        proposal = self.room.proposal
        if proposal is None:
            return
        proposer = self.room.at(proposal.seat)
        if proposer.conceded or not (proposal.end or proposal.seat in self.state.living_people()):
            self.emit(ProposalLapsed(proposal.seat))
            return
        undecided = self.state.undecided_voters()
        if self.room.lacks_a_second():
            if not undecided:
                self.emit(ProposalLapsed(proposal.seat))
            return
        voters = map(self.room.at, undecided)
        if not all(each.away and not (proposal.end and each.autopilot) for each in voters):
            return
        # A takeover that others must not learn of looks like a vote in favour.
        for seat in undecided:
            self.emit(Voted(seat, agree=True))
        if proposal.end:
            self.dissolve("vote")
        elif proposal.clock is None:
            self.give_time_back()
            self.emit(Paused())
        else:
            self.emit(ClockChanged(proposal.clock))

    def _start_timers(self) -> None:
        clock = self.room.clock
        if clock == Clock() or self.room.grace is not None or self.room.missing_pack is not None:
            return
        for prompt in self.state.flow.prompts:
            member = self.room.at(prompt.seat)
            # Others see a public prompt's deadline, whoever will really answer it.
            is_seen = member.seems_present and not prompt.secret
            if member.timer is None and (is_seen or self.state.handling(prompt) == "ask"):
                allowed = clocks.limit(clock, outside_turn=self.state.is_outside_turn(prompt.seat))
                if allowed is not None:
                    playback = self.playback() if allowed <= clocks.LIVE_LIMIT else 0
                    if self.before.room.missing_pack is not None:
                        # Nobody sits ready at a table that has stood still.
                        allowed = max(allowed, clocks.SHORTEST_GRACE)
                    self.emit(Timed(prompt.seat, allowed + playback))
