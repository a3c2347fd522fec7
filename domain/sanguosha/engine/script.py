"""The match from one checkpoint to the next. Where it stands is read from the table alone."""

from collections.abc import Sequence
from typing import NoReturn

from domain.kernel.cards import Seat
from domain.kernel.script import GameOver
from domain.sanguosha.engine.dealing import set_up
from domain.sanguosha.engine.death import bury, check_victory
from domain.sanguosha.engine.entering import fill_seats
from domain.sanguosha.engine.health import rescue
from domain.sanguosha.engine.marks import expire
from domain.sanguosha.engine.phases import continue_play, run_phase
from domain.sanguosha.engine.referee import Referee
from domain.sanguosha.engine.skips import note_leap
from domain.sanguosha.engine.timings import PHASES
from domain.sanguosha.engine.turns import begin_turn, close_turn, end_turn
from domain.sanguosha.state.events import CardsMoved, DeckLaid, RolesRevealed, TurnCut
from domain.sanguosha.state.places import DECK, DISCARD, PROCESSING


class SanguoshaScript(Referee):
    async def advance(self) -> None:
        # No checkpoint is written until someone has answered, so there is no need to return.
        asked, until = self.flow.asked, self.until
        while self.flow.asked is asked:
            table = self.table
            turn = table.turn
            if not table.dealt:
                await set_up(self)
            elif turn.phase == "play" and turn.current in self.in_force.powers:
                await continue_play(self)
            elif not turn.agenda:
                await begin_turn(self)
            elif (step := turn.agenda[0]) == "end":
                await end_turn(self)
            elif step == "close":
                close_turn(self)
            elif step == "settle":
                await self._settle()
            elif turn.current in self.in_force.powers:
                await run_phase(self, step)
            else:
                self.emit(TurnCut(("end",)))
                expire(self, "phase")
            if self.trace is not None:
                note_leap(self)
            while self.vacated:
                await self._replace_the_dead()
            if until is not None and until(self.table):
                raise GameOver

    async def _replace_the_dead(self) -> None:
        turn = self.table.turn
        if turn.current in self.vacated and (turn.phase or set(turn.agenda) & set(PHASES)):
            self.emit(TurnCut(("end",)))
            expire(self, "phase")
        await fill_seats(self)

    def abandon(self) -> None:
        self.dying.clear()
        self.departing.clear()
        self.vacated.clear()
        self.piercing.clear()
        self.reached = None
        if not self.table.dealt:
            return
        if self.table.processing:
            self.emit(CardsMoved(self.table.processing, PROCESSING, DISCARD, "done"))
        for place, cards in self.table.piles.items():
            if place.zone == "look":
                self.emit(CardsMoved(cards, place, DECK, "put"))
        self.emit(TurnCut(("settle",)))

    def shuffle_pile(self, places: Sequence[int]) -> None:
        if deck := self.table.deck:
            self.emit(DeckLaid(len(deck), self.shuffled_at(deck, places)))

    async def _settle(self) -> None:
        """After a fault the dying still get their rescue, and the dead their due."""
        for player in self.table.players:
            if not player.alive:
                check_victory(self)
                await bury(self, player.seat)
                self.vacated += [player.seat] * bool(player.reserves)
        for seat in self.living():
            if self[seat].alive:
                await rescue(self, seat, None)
        close_turn(self)

    def finish(self, winners: Sequence[Seat]) -> NoReturn:
        self.emit(RolesRevealed(tuple(player.role for player in self.table.players)))
        super().finish(winners)
