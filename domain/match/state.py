"""A match at one point of its log, and whom it waits for."""

from typing import Any, Literal, NamedTuple

from domain.kernel.cards import SPECTATOR, Seat
from domain.kernel.flow import Flow
from domain.kernel.game import Game
from domain.kernel.prompts import Prompt
from domain.match.orders import NO_ORDERS, Ruling, ruling
from domain.match.room import Room


class State(NamedTuple):
    game: Game[Any]
    room: Room
    table: Any
    flow: Flow

    def is_outside_turn(self, seat: Seat) -> bool:
        return self.game.turn(self.table).current not in (None, seat)

    def handling(self, prompt: Prompt) -> Ruling:
        """The answer that a standing order gives, or who must give one."""
        member = self.room.at(prompt.seat)
        if not member.is_playing_person:
            return "bot"
        decided: Ruling = "ask"
        # Whoever began an action finishes it.
        if member.orders != NO_ORDERS and not (prompt.follows and member.answered_in_person):
            decided = ruling(member.orders, prompt, outside_turn=self.is_outside_turn(prompt.seat))
        return "bot" if decided == "ask" and member.away else decided

    def prompts_for(self, who: Literal["ask", "bot"]) -> list[Prompt]:
        return [prompt for prompt in self.flow.prompts if self.handling(prompt) == who]

    def undecided_voters(self) -> tuple[Seat, ...]:
        """Those who are dead or known to be gone hold up no agreement."""
        proposal = self.room.proposal
        if proposal is None:
            return ()
        view: Any = self.game.view(self.table, SPECTATOR)
        living = [each.seat for each in view.seats if each.alive]
        return tuple(
            seat
            for seat in living
            if self.room.at(seat).seems_present and seat not in proposal.agreed
        )
